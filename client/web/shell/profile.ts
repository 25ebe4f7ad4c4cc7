import { nameRuleBrokenBy } from "@tictactoe/shared/protocol";
import { nanoid } from "nanoid";
import { Emitter } from "../../api/async.js";
import { type Choices, newNickname, readChoices } from "../../view-models/choices.js";
import type { LinkedPlayer } from "../../view-models/links.js";

const FORMAT = 1;
const TOKEN_LENGTH = 32;

/** A tournament that the visitor organises or has entered. */
interface KeptTournament {
  readonly code: string;
  readonly title: string;
  readonly isWaiting: boolean;
}

/** Why the browser does not hold what it should: it keeps nothing, or held something unreadable or of a later format. */
export type StorageProblem = "blocked" | "damaged" | "newer";

/** Reads or writes what the page can do without. If storage is blocked, the page says so already. */
export function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Who the visitor is and what they last chose, kept in `localStorage` and the same in every tab. */
export class Profile extends Emitter<{ change: undefined }> {
  token: string = nanoid(TOKEN_LENGTH);
  name: string | undefined;
  /** What the visitor is called while they give no name. */
  nickname: string = newNickname();
  choices: Choices = readChoices({});
  /** Those that the visitor organises or has entered, latest first. */
  tournaments: KeptTournament[] = [];
  problem: StorageProblem | undefined;
  readonly #key: string;

  /** `path` is the page's folder. Servers under different paths of one origin get different tokens. */
  constructor(path: string) {
    super();
    this.#key = `tictactoe:${path}`;
    if (!this.#load()) this.#save();
    // Two first tabs may each have made a token. Both then take the one that was stored last.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && this.#load()) this.emit("change", undefined);
    });
  }

  get shownName(): string {
    return this.name ?? this.nickname;
  }

  /** Changes what is kept, and saves it if it can. */
  update(changes: Partial<Pick<Profile, "name" | "choices" | "tournaments">>): void {
    Object.assign(this, changes);
    this.#save();
    this.emit("change", undefined);
  }

  /** Forgets this player, and becomes the one given, or else a new one. The choices stay. */
  become(player?: LinkedPlayer): void {
    this.token = player?.token ?? nanoid(TOKEN_LENGTH);
    this.nickname = newNickname();
    this.update({ name: player?.name, tournaments: [] });
  }

  /** Returns whether there was anything to use. */
  #load(): boolean {
    try {
      const text = localStorage.getItem(this.#key);
      if (text === null) return false;
      const saved: Record<string, unknown> = JSON.parse(text);
      if (typeof saved.version === "number" && saved.version > FORMAT) {
        this.problem = "newer";
        return false;
      }
      // Every new profile has a nickname. The owner of one without it may have games as Guest.
      const { version, token, name, nickname = "Guest", choices, tournaments = [] } = saved;
      const isToken = typeof token === "string" && token.length >= 21 && token.length <= 128;
      const isPlayer = isToken && isName(nickname) && (name === undefined || isName(name));
      const isList = Array.isArray(tournaments) && tournaments.every(isKeptTournament);
      if (version !== FORMAT || !isPlayer || !isList) throw new Error("Not a profile.");
      Object.assign(this, { token, name, nickname, choices: readChoices(Object(choices)), tournaments });
      return true;
    } catch {
      // If storage is blocked instead, saving finds that out.
      this.problem = "damaged";
      return false;
    }
  }

  #save(): void {
    if (this.problem === "newer") return;
    const { token, name, nickname, choices, tournaments } = this;
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version: FORMAT, token, name, nickname, choices, tournaments }));
    } catch {
      this.problem = "blocked";
    }
  }
}

function isName(value: unknown): boolean {
  return typeof value === "string" && !nameRuleBrokenBy(value.trim());
}

function isKeptTournament(value: Partial<KeptTournament> | null): boolean {
  return typeof value?.code === "string" && typeof value.title === "string";
}
