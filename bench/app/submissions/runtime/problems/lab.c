/* lab: each cell of an n by m grid is empty (0), a wall (1) or a virus (2). Build exactly three new
 * walls on empty cells. The viruses then spread up, down, left and right through empty cells.
 * Return the greatest number of empty cells that they do not reach.
 *
 * n and m are at most 8. The cell in a row and a column is cells[row * m + column].
 * Check and time this file with: gridbench try lab FILE */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY, WALL, VIRUS, NEWLY_INFECTED };

static void infect(int32_t *grid, int n, int m, int row, int column);

static void infect_neighbours(int32_t *grid, int n, int m, int row, int column) {
    infect(grid, n, m, row - 1, column);
    infect(grid, n, m, row + 1, column);
    infect(grid, n, m, row, column - 1);
    infect(grid, n, m, row, column + 1);
}

static void infect(int32_t *grid, int n, int m, int row, int column) {
    if (row >= 0 && row < n && column >= 0 && column < m && grid[row * m + column] == EMPTY) {
        grid[row * m + column] = NEWLY_INFECTED;
        infect_neighbours(grid, n, m, row, column);
    }
}

static int64_t count_safe(int32_t *grid, int n, int m) {
    int64_t safe = 0;
    for (int cell = 0; cell < n * m; cell++) {
        if (grid[cell] == VIRUS) {
            infect_neighbours(grid, n, m, cell / m, cell % m);
        }
    }
    for (int cell = 0; cell < n * m; cell++) {
        safe += grid[cell] == EMPTY;
    }
    return safe;
}

int64_t solve(int n, int m, const int32_t *cells) {
    const size_t bytes = (size_t)n * (size_t)m * sizeof(int32_t);
    int32_t *const grid = (int32_t *)malloc(bytes);
    if (!grid) {
        abort();
    }
    int64_t best = 0;
    for (int first = 0; first < n * m; first++) {
        for (int second = first + 1; second < n * m; second++) {
            for (int third = second + 1; third < n * m; third++) {
                if (cells[first] == EMPTY && cells[second] == EMPTY && cells[third] == EMPTY) {
                    memcpy(grid, cells, bytes);
                    grid[first] = grid[second] = grid[third] = WALL;
                    const int64_t safe = count_safe(grid, n, m);
                    best = safe > best ? safe : best;
                }
            }
        }
    }
    free(grid);
    return best;
}
