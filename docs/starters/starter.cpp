// Plays any board. Run it with: g++ -o starter starter.cpp && tictactoe bot --protocol codingame -- ./starter
#include <iostream>
#include <random>
#include <vector>

struct Move { int row, col; };  // counting from 0

int main() {
    std::random_device random;
    Move last;  // the opponent's move, or -1 -1
    int count;
    while (std::cin >> last.row >> last.col >> count) {  // once for each of your turns
        std::vector<Move> validMoves(count);
        for (Move& valid : validMoves) std::cin >> valid.row >> valid.col;
        // Your idea goes here. To look at something: std::cerr << last.row << std::endl;
        Move move = validMoves[random() % count];
        std::cout << move.row << " " << move.col << std::endl;  // endl also flushes
    }
}
