import type { Command } from "commander";

/** Adds `copy`. */
export function addCopyCommand(program: Command): void {
  program.command("copy <from> <to>").description("copy a whole store into an empty one");
}
