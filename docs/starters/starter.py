# Plays any board. Run it with: tictactoe bot -- python3 starter.py
import json
import random
import sys


def choose(turn):
    """Returns [row, col], counting from 0. turn["board"] is a list of rows such as "X.O"."""
    # Your idea goes here. To look at something: print(turn, file=sys.stderr)
    return random.choice(turn["validMoves"])


for line in sys.stdin:  # one line for each of your turns
    row, col = choose(json.loads(line))
    print(json.dumps({"row": row, "col": col}), flush=True)
