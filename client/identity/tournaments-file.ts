import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Client } from "../api/client.js";
import { standingOf } from "../view-models/followed-tournament.js";
import { replaceFile } from "./write-file.js";

const FORMAT = 1;
const MOST_KEPT = 200;

const entrySchema = z.object({
  code: z.string(),
  title: z.string().optional(),
  role: z.string(),
  name: z.string(),
  /** Left out for this computer's. */
  server: z.string().optional(),
  date: z.string(),
});
const fileSchema = z.object({ version: z.int(), tournaments: z.array(entrySchema).catch([]) });

/** A tournament that a player of this computer has organised or entered. */
export type KeptTournament = z.infer<typeof entrySchema>;

/** The tournaments of this computer's players, kept in the data folder. Nothing that is wrong with the file is an error. */
export class TournamentsFile {
  readonly #file: string;

  constructor(home: string) {
    this.#file = path.join(home, "tournaments.json");
  }

  /** Latest first. */
  list(): KeptTournament[] {
    return this.#read().tournaments;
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

  #add(entry: KeptTournament): void {
    const { version, tournaments } = this.#read();
    if (version > FORMAT || tournaments.some(({ code, name }) => code === entry.code && name === entry.name)) return;
    try {
      replaceFile(this.#file, { version: FORMAT, tournaments: [entry, ...tournaments].slice(0, MOST_KEPT) });
    } catch {
      // The folder is read-only or full. The tournament goes on.
    }
  }

  #read(): z.infer<typeof fileSchema> {
    try {
      return fileSchema.parse(JSON.parse(fs.readFileSync(this.#file, "utf8").trim()));
    } catch {
      return { version: FORMAT, tournaments: [] };
    }
  }
}
