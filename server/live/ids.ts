import { customAlphabet } from "nanoid";

// No 0 or O, and no 1, I or L.
const CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH = 6;
const CODE = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);

const randomPart = customAlphabet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 17);

/** A room code, which may be in use already. */
export const newRoomCode: () => string = customAlphabet(CODE_ALPHABET, CODE_LENGTH);

/** A tournament's code, which may be in use already. */
export function newTournamentCode(): string {
  return `T${newRoomCode()}`;
}

/** Whether text has the form of a room code. */
export function isRoomCode(text: string): boolean {
  return CODE.test(text);
}

/** A game's id: the time, so that the archive's index grows at one end, and then 101 random bits. */
export function newGameId(now: number): string {
  return Math.floor(now / 1000).toString(36) + randomPart();
}
