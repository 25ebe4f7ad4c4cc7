import { expect } from "vitest";
import { start } from "./command.js";
import { doc } from "./docs.js";
import { Peer } from "./peer.js";

/** Runs the commands under a heading of a page, as they are written, and checks whether they succeed. */
export async function followDoc(heading, cwd, env, { page = "redis.md", succeeds = true } = {}) {
  const commands = doc(page).split(`## ${heading}\n`)[1].split("```sh\n")[1].split("```")[0];
  const { status, stderr } = await start("sh", ["-c", commands], { cwd, env: { ...process.env, ...env } }).finish();
  expect(status === 0, stderr).toBe(succeeds);
}

/** Leaves Ada with one more finished game, and one more that is running. */
export async function playGames(url) {
  const ada = await Peer.named(url, "Ada");
  await ada.room({ type: "resign", room: (await ada.create()).code });
  await ada.play((await ada.create()).code, 5);
  await ada.close();
}

/** The lobby's rooms, and Ada's finished games and totals. */
export async function storedState(url) {
  const ada = await Peer.named(url, "Ada");
  const [{ rooms }, { games, totals }] = [await ada.ask({ type: "list" }), await ada.ask({ type: "history" })];
  await ada.close();
  return { rooms, games, totals };
}
