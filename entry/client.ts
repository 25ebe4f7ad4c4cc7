export * from "@tictactoe/client";
