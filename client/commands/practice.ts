import type { Command } from "commander";
import { practiseInLines } from "../line/line-practice.js";
import { NEW_PRACTICE } from "../view-models/practice.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";

/** Adds `practice`. */
export function addPracticeCommand(program: Command, environment: Environment): void {
  clientCommand(program, "practice", "try again the positions that you got wrong in your games", ["practice"])
    .alias("practise")
    .action((options: CommonOptions) =>
      runCommand(options, environment, async (context) => {
        const client = await context.connect();
        if (!context.wantsScreen) return practiseInLines(client, context.output, context.input);
        return context.runScreen(client, { type: "practiceStep", step: { practice: NEW_PRACTICE } });
      }),
    );
}
