/* `naive` against players that try every move by the rules, and share no formula with it. */
#include "tests/kernels/solving.h"
#include "tests/unit.h"

static int64_t play_rectangle(const Instance *game) {
    const int32_t side = game->rows;
    int64_t best = INT64_MIN;
    for (uint64_t rows = 0; rows < bit(side); rows++) {
        int64_t second_best = INT64_MIN, first_gets = 0;
        for (uint64_t columns = 0; columns < bit(side); columns++) {
            int64_t scores[2] = {0};
            for (int32_t cell = 0; cell < side * side; cell++) {
                scores[has_bit(rows, cell / side) + has_bit(columns, cell % side) == 1 ? 0 : 1] +=
                    game->values[cell];
            }
            first_gets = scores[1] > second_best ? scores[0] : first_gets;
            second_best = max64(second_best, scores[1]);
        }
        best = max64(best, first_gets);
    }
    return best;
}

static const Cell steps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static int64_t best_walk(const Instance *maze, const int32_t *faces, Cell at, uint64_t visited) {
    const int32_t cell = (int32_t)cell_index(maze, at);
    int64_t rest = cell == instance_cells(maze) - 1 ? 0 : NO_SCORE;
    for (int32_t step = 0; step < 4 && cell != instance_cells(maze) - 1; step++) {
        const Cell next = {at.row + steps[step].row, at.column + steps[step].column};
        if (cell_is_inside(maze, next) && !has_bit(visited, (int32_t)cell_index(maze, next))) {
            rest = max64(rest, best_walk(maze, faces, next, visited | bit(cell)));
        }
    }
    return faces[cell] + rest;
}

static int64_t play_flipmaze(const Instance *maze) {
    int64_t best = INT64_MIN;
    for (uint64_t flips = 0; flips < bit(maze->rows + maze->columns); flips++) {
        int32_t faces[16] = {0};
        for (int32_t cell = 0; cell < instance_cells(maze); cell++) {
            const bool turned = has_bit(flips, cell / maze->columns) !=
                                has_bit(flips, maze->rows + cell % maze->columns);
            faces[cell] = turned ? hidden_values(maze)[cell] : maze->values[cell];
        }
        best = max64(best, best_walk(maze, faces, (Cell){0, 0}, 0) -
                               (int64_t)flip_cost(maze) * __builtin_popcountll(flips));
    }
    return best;
}

static int64_t roll(const Instance *board, Cell at, int64_t ball) {
    int64_t best = cell_index(board, at) == instance_cells(board) - 1 ? ball : INT64_MIN;
    for (int32_t step = 0; step < 2; step++) {
        const Cell next = {at.row + steps[step].row, at.column + steps[step].column};
        if (cell_is_inside(board, next)) {
            const int64_t sum = ball + board->values[cell_index(board, next)];
            best = max64(
                best, roll(board, next, black_cells(board)[cell_index(board, next)] ? -sum : sum));
        }
    }
    return best;
}

static int64_t play_signpath(const Instance *board) {
    return roll(board, (Cell){0, 0}, board->values[0]);
}

static int64_t count_safe(const Instance *lab, uint64_t walls) {
    const int32_t cells = (int32_t)instance_cells(lab);
    int32_t grid[16] = {0};
    for (int32_t cell = 0; cell < cells; cell++) {
        if (has_bit(walls, cell) && lab->values[cell] != 0) {
            return -1;
        }
        grid[cell] = has_bit(walls, cell) ? 1 : lab->values[cell];
    }
    for (int32_t move = 0; move < cells * cells * 4; move++) {
        const int32_t cell = move / 4 % cells;
        const Cell next = {cell / lab->columns + steps[move % 4].row,
                           cell % lab->columns + steps[move % 4].column};
        if (grid[cell] == 2 && cell_is_inside(lab, next) && grid[cell_index(lab, next)] == 0) {
            grid[cell_index(lab, next)] = 2;
        }
    }
    int64_t safe = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        safe += grid[cell] == 0;
    }
    return safe;
}

static int64_t play_lab(const Instance *lab) {
    int64_t best = -1;
    for (uint64_t walls = 0; walls < bit((int32_t)instance_cells(lab)); walls++) {
        best = __builtin_popcountll(walls) == 3 ? max64(best, count_safe(lab, walls)) : best;
    }
    return best;
}

static void check_naive(const char *name, int64_t (*play)(const Instance *), int32_t longest_side) {
    const Problem *const problem = find_problem(name);
    uint64_t random = 1;
    for (int32_t draw = 0; draw < 500; draw++) {
        const int32_t rows = random_between(&random, 1, longest_side);
        const int32_t columns = problem->square ? rows : random_between(&random, 1, longest_side);
        if (problem_check_size(problem, rows, columns)) {
            continue;
        }
        Instance *const instance = problem_generate(
            problem, rows, columns, draw % problem_shape_count(problem), random_word(&random));
        if (play == play_lab) {
            scramble_lab(instance, &random);
        }
        const Solution solution = solve_with(find_build(name, "naive", NULL), instance, 1);
        assert_int_equal(solution.score, play(instance));
        assert_true(problem_confirms(instance, solution));
        assert_false(problem_confirms(instance, (Solution){solution.score + 1, solution.moves}));
        instance_destroy(instance);
    }
}

TEST(rectangle) {
    check_naive("rectangle", play_rectangle, 5);
}

TEST(flipmaze) {
    check_naive("flipmaze", play_flipmaze, 4);
}

TEST(signpath) {
    check_naive("signpath", play_signpath, 7);
}

TEST(lab) {
    check_naive("lab", play_lab, 4);
}

TEST(illegal_moves_score_nothing) {
    for (const Problem *const *problem = problems; *problem; problem++) {
        if (!(*problem)->moves || !(*problem)->moves->cells_name) {
            continue;
        }
        Instance *const instance = problem_generate(*problem, 4, 6, 0, 1);
        Witness witness = {0};
        const Solution solution =
            solve_with(find_build((*problem)->name, "naive", NULL), instance, 1);
        assert_true((*problem)->moves->build(instance, solution, &witness));
        const Cell second = witness.cells[1];
        witness.cells[1] = witness.cells[0];
        assert_int_equal((*problem)->moves->replay(instance, &witness), NO_SCORE);
        witness.cells[1] = (Cell){-1, 0};
        assert_int_equal((*problem)->moves->replay(instance, &witness), NO_SCORE);
        witness.cells[1] = second;
        witness.cell_count--;
        assert_int_equal((*problem)->moves->replay(instance, &witness), NO_SCORE);
        witness_free(&witness);
        instance_destroy(instance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rectangle), cmocka_unit_test(flipmaze),
                                       cmocka_unit_test(signpath), cmocka_unit_test(lab),
                                       cmocka_unit_test(illegal_moves_score_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
