import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Client } from "../api/client.js";
import { standingOf } from "../view-models/followed-tournament.js";

const entrySchema = z.object({
  code: z.string(),
  title: z.string().optional(),
  role: z.string(),
  name: z.string(),
  /** Left out for this computer's. */
  server: z.string().optional(),
  date: z.string(),
});

/** A tournament that a player of this computer has organised or entered. */
export type KeptTournament = z.infer<typeof entrySchema>;

/** The tournaments of this computer's players, kept in the data folder. Nothing that is wrong with the file is an error. */
export class TournamentsFile {
  readonly #file: string;

  constructor(home: string) {
    this.#file = path.join(home, "tournaments.jsonl");
  }

  /** Latest first. */
  list(): KeptTournament[] {
    try {
      return fs.readFileSync(this.#file, "utf8").split("\n").flatMap(entryIn).reverse();
    } catch {
      return [];
    }
  }

  /** From now on, keeps each tournament that a client's player organises or enters. */
  keepThoseOf(client: Client, server: string | undefined): void {
    const kept = new Set<string>();
    client.on("tournament", (tournament) => {
      const { code, title, organiser } = tournament;
      const { id, name } = client.player;
      if (kept.has(code) || (organiser !== id && !standingOf(tournament, id))) return;
      kept.add(code);
      const role = organiser === id ? "organiser" : "entrant";
      this.#add({ code, title, role, name, server, date: new Date().toISOString().slice(0, 10) });
    });
  }

  /** It adds a line, and so loses nothing of what other terminals add at the same time. */
  #add(entry: KeptTournament): void {
    if (this.list().some(({ code, name }) => code === entry.code && name === entry.name)) return;
    try {
      fs.appendFileSync(this.#file, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
    } catch {
      // The folder is read-only or full. The tournament goes on.
    }
  }
}

function entryIn(line: string): KeptTournament[] {
  try {
    return [entrySchema.parse(JSON.parse(line.trim()))];
  } catch {
    return [];
  }
}
