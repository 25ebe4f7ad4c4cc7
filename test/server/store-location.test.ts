import os from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { parseStore } from "../../server/store/open-store.js";

test.each([
  "club.db",
  "/x/club.db",
  "C:\\games\\club.db",
  "./localhost:6379",
  "redis/rooms.db",
  "backup-12:30.db",
  "/x/Ada's club #2.db",
  "ada@club.db",
  "~club.db",
])("%s is a file", (store) => {
  expect(parseStore(store)).toEqual({ kind: "file", store });
});

test.each([
  ["~/club.db", "file", path.join(os.homedir(), "club.db")],
  [" club.db\r", "file", "club.db"],
  [":MEMORY:", "memory", ":memory:"],
  ["rediss://:pa$$@db:6380/2?prefix=a:\r", "redis", "rediss://:pa$$@db:6380/2?prefix=a:"],
])("%j is the store that was meant", (text, kind, store) => {
  expect(parseStore(text)).toEqual({ kind, store });
});

test.each([
  ["redis://HOST:PORT", ["localhost:6379", "db.example.org:6379/0", "[::1]:6379", "10.0.0.5", ":hunter2@db", "valkey"]],
  ["redis://HOST:PORT", ["redis//db", "db:6379,password=hunter2"]],
  ["not a Redis URL", ["redis:6379", "redis:/:hunter2@db", "redis://db # ours"]],
  [":memory:", ["", "memory", ":memory", "sqlite:club.db", "file:club.db", "postgres://ada:hunter2@db/games"]],
  ["quotation mark", ['"/x/club.db', "'/x/club.db'", "“club.db”", '"redis://:hunter2@db"']],
  ["comment", ["/x/club.db # ours", "/x/club.db #ours"]],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a shell's variable
  ["variable", ["$HOME/club.db", "${DATA}/club.db", "/home/$USER/club.db", "%APPDATA%\\club.db"]],
  ["another user", ["~ada/club.db"]],
  ["control character", ["club.db\nTICTACTOE_PORT=1"]],
])("what would make a new file by mistake is refused, saying %j and no password", (cause, texts) => {
  for (const text of texts) {
    expect(() => parseStore(text, "FROM"), text).toThrow(new RegExp(`^FROM (?!.*hunter2).*${cause}`));
  }
});
