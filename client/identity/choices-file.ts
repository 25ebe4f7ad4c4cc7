import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { type Choices, DEFAULT_CHOICES, readChoices } from "../view-models/choices.js";
import { replaceFile } from "./write-file.js";

const FORMAT = 1;

const fileSchema = z.looseObject({ version: z.int() });

/** The home screen's choices, kept in the data folder. Nothing that is wrong with the file is an error. */
export class ChoicesFile {
  readonly #file: string;

  constructor(home: string) {
    this.#file = path.join(home, "choices.json");
  }

  /** The saved choices, with the default for each one that is missing or not offered. */
  load(): Choices {
    const saved = this.#read();
    return saved?.version === FORMAT ? readChoices(saved) : DEFAULT_CHOICES;
  }

  /** Saves them if it can. A file from a newer version is left as it is. */
  save(choices: Choices): void {
    if ((this.#read()?.version ?? FORMAT) > FORMAT) return;
    try {
      replaceFile(this.#file, { version: FORMAT, ...choices });
    } catch {
      // The folder is read-only or full. The game goes on, and the file stays as it was.
    }
  }

  #read(): z.infer<typeof fileSchema> | undefined {
    try {
      // Trimming also removes a byte order mark.
      return fileSchema.parse(JSON.parse(fs.readFileSync(this.#file, "utf8").trim()));
    } catch {
      return undefined;
    }
  }
}
