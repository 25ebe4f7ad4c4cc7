export * from "@tictactoe/shared/protocol";
