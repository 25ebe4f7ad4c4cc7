import fs from "node:fs";
import path from "node:path";
import { LEVELS } from "@tictactoe/shared/protocol";
import * as z from "zod";
import { BOARD_CHOICES, type Choices, CLOCK_CHOICES, DEFAULT_CHOICES, SYMBOL_CHOICES } from "../game/choices.js";
import { replaceIfPossible } from "./write-file.js";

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
    if (saved?.version !== FORMAT) return DEFAULT_CHOICES;
    const pick = <Key extends keyof Choices>(key: Key, offered: readonly Choices[Key][]): Choices[Key] =>
      offered.find((each) => each === saved[key]) ?? DEFAULT_CHOICES[key];
    return {
      level: pick("level", LEVELS),
      board: pick("board", BOARD_CHOICES),
      symbol: pick("symbol", SYMBOL_CHOICES),
      turnSeconds: pick("turnSeconds", CLOCK_CHOICES),
    };
  }

  /** Saves them if it can. A file from a newer version is left as it is. */
  save(choices: Choices): void {
    if ((this.#read()?.version ?? FORMAT) <= FORMAT) replaceIfPossible(this.#file, { version: FORMAT, ...choices });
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
