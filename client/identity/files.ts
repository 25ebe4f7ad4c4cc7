// The small files in the data folder, and writing one safely.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseJson } from "@tictactoe/shared/text";
import * as z from "zod";
import type { Client } from "../api/client.js";
import { type Choices, DEFAULT_CHOICES, readChoices } from "../view-models/choices.js";
import { standingOf } from "../view-models/standings.js";

const CHOICES_FORMAT = 1;

const choicesSchema = z.looseObject({ version: z.int() });

/** The home screen's choices, kept in the data folder. Nothing that is wrong with the file is an error. */
export class ChoicesFile {
  readonly #file: string;

  constructor(home: string) {
    this.#file = path.join(home, "choices.json");
  }

  /** The saved choices, with the default for each one that is missing or not offered. */
  load(): Choices {
    const saved = this.#read();
    return saved?.version === CHOICES_FORMAT ? readChoices(saved) : DEFAULT_CHOICES;
  }

  /** Saves them if it can. A file from a newer version is left as it is. */
  save(choices: Choices): void {
    if ((this.#read()?.version ?? CHOICES_FORMAT) > CHOICES_FORMAT) return;
    try {
      replaceFile(this.#file, { version: CHOICES_FORMAT, ...choices });
    } catch {
      // The folder is read-only or full. The game goes on, and the file stays as it was.
    }
  }

  #read(): z.infer<typeof choicesSchema> | undefined {
    return choicesSchema.safeParse(parseJson(textOf(this.#file))).data;
  }
}

const TOURNAMENTS_FILE = "tournaments.jsonl";
const TOURNAMENTS_FORMAT = 1;

const lineSchema = z.object({
  /** Each line has its own, since several releases may add to one file. */
  version: z.literal(TOURNAMENTS_FORMAT),
  code: z.string(),
  title: z.string().optional(),
  role: z.string(),
  name: z.string(),
  /** Left out for this computer's. */
  server: z.string().optional(),
  date: z.string(),
});

/** The tournaments of this computer's players, latest first. Nothing that is wrong with their file is an error. */
export function keptTournaments(home: string): z.infer<typeof lineSchema>[] {
  const lines = textOf(path.join(home, TOURNAMENTS_FILE)).split("\n").reverse();
  return lines.flatMap((line) => lineSchema.safeParse(parseJson(line)).data ?? []);
}

/** From now on, keeps each tournament that a client's player organises or enters. */
export function keepTournaments(home: string, client: Client, server: string | undefined): void {
  const seen = new Set<string>();
  client.on("tournament", (tournament) => {
    const { code, title, organiser } = tournament;
    const { id, name } = client.player;
    if (seen.has(code) || (organiser !== id && !standingOf(tournament, id))) return;
    seen.add(code);
    if (keptTournaments(home).some((kept) => kept.code === code && kept.name === name)) return;
    const role = organiser === id ? "organiser" : "entrant";
    const date = new Date().toISOString().slice(0, 10);
    const line = JSON.stringify({ version: TOURNAMENTS_FORMAT, code, title, role, name, server, date });
    try {
      // Appending loses nothing of what other terminals add at the same time.
      fs.appendFileSync(path.join(home, TOURNAMENTS_FILE), `${line}\n`, { mode: 0o600 });
    } catch {
      // The folder is read-only or full. The tournament goes on.
    }
  });
}

/** Empty for a file that cannot be read. */
function textOf(file: string): string {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** Writes JSON to a new file beside `file`, that only its owner can read, and gives `place` its path to put it in place. */
export function writeBeside(file: string, contents: object, place: (temporary: string) => void): void {
  const temporary = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    fs.writeFileSync(temporary, `${JSON.stringify(contents, null, 2)}\n`, { mode: 0o600, flush: true });
    place(temporary);
  } finally {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}

/** Replaces a file with JSON, in one step. */
export function replaceFile(file: string, contents: object): void {
  writeBeside(file, contents, (temporary) => fs.renameSync(temporary, file));
}
