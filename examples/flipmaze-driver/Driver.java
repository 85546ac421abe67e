// Gives a flipmaze solution, written as the judge's class Solution, a main() that
// `gridbench judge` can feed:
//
//   javac Driver.java Solution.java
//   gridbench judge flipmaze -- java Driver
import java.io.BufferedInputStream;
import java.util.Scanner;

public class Driver {
    private static int[][] readGrid(Scanner input, int rows, int columns) {
        final int[][] grid = new int[rows][columns];
        for (final int[] row : grid) {
            for (int column = 0; column < columns; column++) {
                row[column] = input.nextInt();
            }
        }
        return grid;
    }

    public static void main(String[] arguments) {
        final Scanner input = new Scanner(new BufferedInputStream(System.in));
        final int rows = input.nextInt(), columns = input.nextInt(), cost = input.nextInt();
        final int[][] visible = readGrid(input, rows, columns);
        final int[][] hidden = readGrid(input, rows, columns);
        System.out.println(new Solution().solution(visible, hidden, cost));
    }
}
