import { styleText } from "node:util";

/** Whether to use colour on stdout: on a terminal, unless `NO_COLOR` is set. */
export function wantsColour(): boolean {
  return process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** Styles text, if colour is wanted. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return wantsColour() ? styleText(style, text, { validateStream: false }) : text;
}
