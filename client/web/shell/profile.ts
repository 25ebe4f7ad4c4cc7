import { nameSchema } from "@tictactoe/shared/protocol";
import { nanoid } from "nanoid";
import * as z from "zod";
import { Emitter } from "../../api/emitter.js";
import { type Choices, newNickname, readChoices } from "../../view-models/choices.js";

const FORMAT = 1;
const TOKEN_LENGTH = 32;

const versionSchema = z.object({ version: z.int() });
const tournamentsSchema = z.array(z.object({ code: z.string(), title: z.string(), isWaiting: z.boolean() }));
const savedSchema = z.object({
  version: z.literal(FORMAT),
  token: z.string().min(21).max(128),
  name: nameSchema.optional(),
  /** Set in every new profile. The owner of one without it may have games as Guest. */
  nickname: nameSchema.default("Guest"),
  choices: z.looseObject({}),
  tournaments: tournamentsSchema.optional(),
});

/** Why the browser does not hold what it should: it keeps nothing, or held something unreadable or of a later format. */
export type StorageProblem = "blocked" | "damaged" | "newer";

/** Where the page in a folder keeps its profile. Servers under different paths of one origin get different tokens. */
export function storageKey(path: string): string {
  return `tictactoe:${path}`;
}

/** A profile as it is stored. */
export function storedText({
  token,
  name,
  nickname,
  choices,
  tournaments,
}: Pick<Profile, "token" | "name" | "nickname" | "choices" | "tournaments">): string {
  return JSON.stringify({ version: FORMAT, token, name, nickname, choices, tournaments });
}

/** Who the visitor is and what they last chose, kept in `localStorage` and the same in every tab. */
export class Profile extends Emitter<{ change: undefined }> {
  token: string = nanoid(TOKEN_LENGTH);
  name: string | undefined;
  /** What the visitor is called while they give no name. */
  nickname: string = newNickname();
  choices: Choices = readChoices({});
  /** Those that the visitor organises or has entered, latest first. */
  tournaments: z.output<typeof tournamentsSchema> = [];
  problem: StorageProblem | undefined;
  readonly #key: string;

  /** `path` is the page's folder. */
  constructor(path: string) {
    super();
    this.#key = storageKey(path);
    if (!this.#load()) this.#save();
    // Two first tabs may each have made a token. Both then take the one that was stored last.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && this.#load()) this.emit("change", undefined);
    });
  }

  /** Changes what is kept, and saves it if it can. */
  update(changes: Partial<Pick<Profile, "name" | "choices" | "tournaments">>): void {
    Object.assign(this, changes);
    this.#save();
    this.emit("change", undefined);
  }

  /** Returns whether there was anything to use. */
  #load(): boolean {
    try {
      const text = localStorage.getItem(this.#key);
      if (text === null) return false;
      const json: unknown = JSON.parse(text);
      if (versionSchema.parse(json).version > FORMAT) {
        this.problem = "newer";
        return false;
      }
      const { token, name, nickname, choices, tournaments = [] } = savedSchema.parse(json);
      Object.assign(this, { token, name, nickname, choices: readChoices(choices), tournaments });
      return true;
    } catch {
      // If storage is blocked instead, saving finds that out.
      this.problem = "damaged";
      return false;
    }
  }

  #save(): void {
    if (this.problem === "newer") return;
    try {
      localStorage.setItem(this.#key, storedText(this));
    } catch {
      this.problem = "blocked";
    }
  }
}
