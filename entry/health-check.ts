// The image's HEALTHCHECK. It finds the port as `serve` does.
import { portVariable } from "@tictactoe/shared/options";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { cleanVariables } from "./variables.js";

cleanVariables(process.env);
const port = process.env[portVariable(process.env)] ?? DEFAULT_PORT;
const reply = await fetch(`http://127.0.0.1:${port}/healthz`).catch(() => undefined);
process.exit(reply?.ok ? 0 : 1);
