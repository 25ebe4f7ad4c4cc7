/** The variable that every command reads its port from. `PORT` is the one that hosting platforms set. */
export function portVariable(env: Readonly<Record<string, string | undefined>>): "PORT" | "TICTACTOE_PORT" {
  return env.PORT && !env.TICTACTOE_PORT ? "PORT" : "TICTACTOE_PORT";
}
