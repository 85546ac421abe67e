/* signpath: a ball starts at the top left of an n by m grid with that cell's value, and moves right
 * or down to the bottom right. On entering a cell it adds the cell's value, and is then negated if
 * the cell is black. Return its greatest final value.
 *
 * n and m are at most 1000. The cell in a row and a column is values[row * m + column], within
 * ±10^9. Check and time this file with: gridbench try signpath FILE */
#include <stdint.h>
#include <stdlib.h>

/* A black cell turns the least value into the greatest, so both are kept. */
typedef struct {
    int64_t least, greatest;
} Range;

int64_t solve(int n, int m, const int32_t *values, const uint8_t *black) {
    Range *const table = (Range *)calloc((size_t)n * (size_t)m, sizeof(Range));
    if (!table) {
        abort();
    }
    table[0].least = table[0].greatest = values[0];
    for (int row = 0; row < n; row++) {
        for (int column = row == 0 ? 1 : 0; column < m; column++) {
            const int cell = row * m + column;
            const Range above = table[row > 0 ? cell - m : cell - 1];
            const Range left = table[column > 0 ? cell - 1 : cell - m];
            const int64_t least =
                (above.least < left.least ? above.least : left.least) + values[cell];
            const int64_t greatest =
                (above.greatest > left.greatest ? above.greatest : left.greatest) + values[cell];
            if (black[cell]) {
                table[cell].least = -greatest;
                table[cell].greatest = -least;
            } else {
                table[cell].least = least;
                table[cell].greatest = greatest;
            }
        }
    }
    const int64_t answer = table[n * m - 1].greatest;
    free(table);
    return answer;
}
