import { styleText } from "node:util";
import type { System } from "./system.js";

/** Wraps text in the escape codes of a style, or returns it unchanged where colour is not wanted. */
export type Colourise = (style: Parameters<typeof styleText>[0], text: string) => string;

/** Whether to use colour on stdout: on a terminal, unless `NO_COLOR` is set. */
export function wantsColour({ stdout, env }: System): boolean {
  return stdout.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}

/** The `Colourise` that suits stdout. */
export function colouriser(system: System): Colourise {
  return (style, text) => (wantsColour(system) ? styleText(style, text, { validateStream: false }) : text);
}
