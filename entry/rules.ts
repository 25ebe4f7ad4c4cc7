export * from "@tictactoe/shared/rules";
