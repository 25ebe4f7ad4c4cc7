// Plays any board. Run it with: tictactoe bot --protocol codingame -- java Starter.java
import java.util.Random;
import java.util.Scanner;

public class Starter {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Random random = new Random();
        while (in.hasNextInt()) { // once for each of your turns; rows and columns count from 0
            int lastRow = in.nextInt(), lastCol = in.nextInt(); // the opponent's move, or -1 -1
            int[][] validMoves = new int[in.nextInt()][];
            for (int i = 0; i < validMoves.length; i++) {
                validMoves[i] = new int[] {in.nextInt(), in.nextInt()};
            }
            // Your idea goes here. To look at something: System.err.println(lastRow);
            int[] move = validMoves[random.nextInt(validMoves.length)];
            System.out.println(move[0] + " " + move[1]);
        }
    }
}
