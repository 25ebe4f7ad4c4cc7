export * from "@tictactoe/server";
