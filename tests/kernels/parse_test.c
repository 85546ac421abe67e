/* Input as people save it, and what is said about input that cannot be read. */
#include "kernels/core/random.h"
#include "tests/kernels/same_reading.h"
#include "tests/unit.h"
#include <stdio.h>

static Instance *parse(const char *problem, const char *text, size_t length, bool strict,
                       Diagnosis *diagnosis) {
    assert_null(dissenting_reader(find_problem(problem), text, length, strict));
    return parse_instance(
        text, length, &(ParseOptions){find_problem(problem), fastest_reader(), strict}, diagnosis);
}

static void assert_reads_as(const char *problem, const char *text, size_t length,
                            const char *clean) {
    Diagnosis diagnosis;
    Instance *const expected = parse(problem, clean, strlen(clean), false, &diagnosis);
    Instance *const actual = parse(problem, text, length, false, &diagnosis);
    if (!expected || !same_instance(expected, actual)) {
        fail_msg("misread: %s (%s)", text, diagnosis.message);
    }
    instance_destroy(expected);
    instance_destroy(actual);
}

static const char square[] = "2\n1 100\n-3 4\n";

TEST(messy_text_reads_as_clean) {
    static const char maze[] = "2 2 5\n1 2\n3 4\n5 6\n7 8\n", lab[] = "2 3\n0 0 1\n2 0 0\n";
    static const char *const cases[][3] = {
        {"rectangle", "2\r\n1 100\r\n-3 4\r\n", square},
        {"rectangle", "2\r1 100\r-3 4", square},
        {"rectangle",
         "\xEF\xBB\xBF"
         "2\n1 100\n-3 4\n",
         square},
        {"rectangle", "\n\n 2 \n\n1\t100  \n\n-3   4\n\n", square},
        {"rectangle", "2\n1\u00A0100\n\u22123\u00A04\n", square},
        {"rectangle", "+2\n+1 +100\n-3 +4\n", square},
        {"rectangle", "2\n1,100\n-3,4\n", square},
        {"rectangle", "2,\n1,100\n-3,4\n", square},
        {"rectangle", "2;;;\n1;100;;\n-3;4;;\n;;;\n", square},
        {"rectangle", "\"2\",\"\"\n\"1\",\"100\"\n\"-3\",\"4\"\n", square},
        {"rectangle", "Sample input 1\n2\n1 100\n-3 4\n", square},
        {"rectangle", "# 3 by 3, no\n2 # N\n1 100\n# 5 6\n-3 4 #7\n", square},
        {"rectangle", "2\n1,100 2\n3 4\n", "2 1100 2 3 4"},
        {"rectangle", "2\n1E+00 1.000000000000000000e+02\n-3.0e0 40e-1\n", square},
        {"rectangle", "1\n1E+09", "1 1000000000"},
        {"rectangle", "1\n7.654321010000000000e+08", "1 765432101"},
        {"rectangle", "My grid\nfrom lesson 3\n2\n1 100\n-3 4\n", square},
        {"rectangle", "```text\n2\n1 100\n-3 4\n```\n", square},
        {"rectangle", "seed=7\n2\n1 100\n-3 4\n", square},
        {"rectangle", "2\n\"1,500\",2\n3,4\n", "2 1500 2 3 4"},
        {"rectangle", "2\n\"1,500\";2\n3;\"4,000,000\"\n", "2 1500 2 3 4000000"},
        {"rectangle", "2,1,100,-3,4", square},
        {"rectangle",
         "2\n1\xA0"
         "100\n-3 4\n",
         square},
        {"signpath", "N=2 M=2\n1 3\n5 7\n0 1\n0 1", "2 2 1 3 5 7 0 1 0 1"},
        {"flipmaze", "visible = [[1,2],[3,4]]\nhidden = [[5,6],[7,8]]\nk = 5\n", maze},
        {"flipmaze", "[[1,100]], [[100,100]], 0", "1 2 0 1 100 100 100"},
        {"flipmaze", "[[1, 2],[3,100]], [[5,6],[7,8]], 5", "2 2 5 1 2 3 100 5 6 7 8"},
        {"rectangle", "Case 1:\n2\n1 100 -3\n4\n", square},
        {"flipmaze", "2,2,5\n1,2,3,4\n5,6,7,8\n", maze},
        {"signpath", "2,2\n06,09\n03,08\n00,01\n01,01\n", "2 2 6 9 3 8 0 1 1 1"},
        {"lab", "2 3\n001\n200\n", lab},
        {"lab", "2,3,\n0,0,1\n2,0,0\n", lab},
        {"signpath", "2 2\n10 11\n1 0\n01\n10\n", "2 2 10 11 1 0 0 1 1 0"},
        {"flipmaze", "[[1,2],[3,4]], [[5,6],[7,8]], 5", maze},
        {"flipmaze", "{{1,2},{3,4}}, {{5,6},{7,8}}, 5\n", maze},
        {"flipmaze", "visible = {{1, 2},\n{3, 4}};\nhidden = {{5, 6},\n{7, 8}};\nk = 5;\n", maze},
        {"flipmaze", "[[1, 2], [3, 4]]\t[[5, 6], [7, 8]]\t5\n", maze},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_reads_as(cases[index][0], cases[index][1], strlen(cases[index][1]), cases[index][2]);
    }
}

TEST(utf16_reads_as_clean) {
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        char wide[2 * sizeof square] = {0};
        wide[big_endian] = '\xFF';
        wide[!big_endian] = '\xFE';
        for (size_t at = 0; square[at]; at++) {
            wide[2 + 2 * at + big_endian] = square[at];
        }
        assert_reads_as("rectangle", wide, sizeof wide, square);
        Diagnosis diagnosis;
        assert_null(parse("rectangle", wide + 2, sizeof wide - 2, false, &diagnosis));
        assert_non_null(strstr(diagnosis.message, "zero byte"));
    }
}

static void assert_refused(const char *problem, const char *text, bool strict, const char *place,
                           const char *words) {
    Diagnosis diagnosis;
    char message[512];
    assert_null(parse(problem, text, strlen(text), strict, &diagnosis));
    describe_refusal(&diagnosis, "f", message, sizeof message);
    if (strncmp(message, place, strlen(place)) != 0 || !strstr(message, words)) {
        fail_msg("for '%s' the message is '%s'", text, message);
    }
}

TEST(bad_text_gets_its_place_and_cause) {
    static const char *const cases[][4] = {
        {"rectangle", "", "f", "N"},
        {"rectangle", "2\n1 2\n3\n", "f:4:1:", "only 3"},
        {"rectangle", "2\n1 2\n3 4\n5\n", "f:4:1:", "5"},
        {"rectangle", "2\n1 2.5\n3 4\n", "f:2:3:", "2.5"},
        {"rectangle", "2\r\n1 2\r\n3 x\r\n", "f:3:3:", "x"},
        {"rectangle", "2\n1 2\n3 1000000001\n", "f:3:3:", "1000000000"},
        {"rectangle", "2\n1 2\n3 18446744073709551617\n", "f:3:3:", "18446744073709551617"},
        {"rectangle", "2\n1,,2\n3,4\n", "f:2:", "empty"},
        {"rectangle", "2\n1 2\n3-4\n", "f:3:1:", "3-4"},
        {"rectangle", "3,,\n1,2,3\n4,5,\n6,7,8,9", "f:3:", "empty cell"},
        {"rectangle", "2\n1,100 5\n7", "f:", "this line"},
        {"rectangle", "2\n1,2,3\n4\n", "f:2:", "3 cells"},
        {"rectangle", "2\n\"1,500\";\"2,250\"\n\"3,125\";4", "f:2:", "decimal comma"},
        {"rectangle", "2\n1,5;2\n3;4\n", "f:2:", "decimal comma"},
        {"rectangle", "2\n1,#N/A\n3,4\n", "f:2:3:", "#N/A"},
        {"rectangle", "2\n1 2\n#N/A 4\n", "f:3:1:", "#N/A"},
        {"rectangle", "1\n1.25e1", "f:2:1:", "1.25e1"},
        {"rectangle", "1\n1e10", "f:2:1:", "1e10"},
        {"flipmaze", "[[1,000, 2,000]], [[3,000, 4,000]], 5", "f:1:5:", "longer number"},
        {"flipmaze", "[[1,100, 2,200]], [[3,300, 4,400]], 5", "f:1:5:", "longer number"},
        {"flipmaze", "1 1\n3 4\n5\n", "f:", "lacks k"},
        {"flipmaze", "hidden = [[1]]\nvisible = [[2]]\nk = 0", "f:1:1:", "visible"},
        {"signpath", "M=1 N=2\n1\n2\n0\n0", "f:1:1:", "expected N"},
        {"signpath", "rows 2, columns 2\n1 3\n5 7\n0 1\n0 1", "f:3:", "title"},
        {"lab", "4,2\n0,0,0,0\n2,0,0,1\n", "f:2:", "2 rows of 4"},
        {"lab", "6 3\n0 0 1 0 0 2\n0 1 0 0 1 0\n2 0 0 1 0 0\n", "f:2:", "sides swapped"},
        {"lab", "# mine\r\n2 4\r\n0 0\r\n1 0\r\n0 2\r\n0 0\r\n", "f:3:", "sides swapped"},
        {"signpath", "2 3\n1 2\n3 4\n5 6\n0 1\n1 0\n0 0", "f:2:", "3 rows of 2"},
        {"flipmaze", "2 3\n1 2 3\n4 5 6\n90 80 70\n60 50 40\n5", "f:2:", "lacks k"},
        {"signpath", "1 2\n5 7.65432e+08\n0 0\n", "f:2:3:", "lost digits"},
        {"rectangle", "1\n-1.23E+08\n", "f:2:1:", "lost digits"},
        {"rectangle", "57\n", "f:1:1:", "56"},
        {"flipmaze", "61 61 0\n", "f:1:", "60"},
        {"flipmaze", "1 2 0\n1 -1\n1 1\n", "f:2:3:", "-1"},
        {"flipmaze", "[[1,2],[3]], [[5,6],[7,8]], 5", "f:1:", "2"},
        {"signpath", "20000 20000\n1 2 3\n", "f:", "end"},
        {"signpath", "20000 20001\n", "f:1:", "400"},
        {"signpath", "1 2\n5 5\n0 2\n", "f:3:3:", "2"},
        {"lab", "2 2\n0 0\n1 2\n", "f", "3 empty"},
        {"lab", "2 2\n0 0\n0 3\n", "f:3:3:", "3"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_refused(cases[index][0], cases[index][1], false, cases[index][2], cases[index][3]);
    }
}

TEST(lines_that_contradict_the_header_get_a_warning) {
    static const char *const cases[][3] = {{"lab", "6 1\n0 0 1 0 0 2\n", ""},
                                           {"lab", "4 3\n0 0 0 0\n1 1 1 1 2\n0 0 0\n", "4 cells"},
                                           {"rectangle", "2\r1 2 3\r4\r", "3 cells"},
                                           {"rectangle", "2\n1\r2\n3 4\n", "1 cell"},
                                           {"rectangle", "2\r\n1 2\r\n3 4\r\n", ""},
                                           {"rectangle", "2 1 2 3 4\n", ""},
                                           {"rectangle", "1\n1.5e3\n", ""},
                                           {"rectangle", "2\n1\n2\n3\n4\n", ""},
                                           {"flipmaze", "1\n2\n0\n1 2 3 4\n", ""}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *const *const known = cases[index];
        Diagnosis diagnosis;
        Instance *const instance = parse(known[0], known[1], strlen(known[1]), false, &diagnosis);
        assert_non_null(instance);
        assert_true(*known[2] ? strstr(diagnosis.message, known[2]) != NULL : !*diagnosis.message);
        instance_destroy(instance);
        if (*known[2]) {
            assert_refused(known[0], known[1], true, "f:", known[2]);
        }
    }
}

/* Blanks may wrap anywhere, and commas after any whole rows, unless the lines would then look
 * like the grid with its sides swapped. */
static void write_layout(FILE *stream, const Instance *grid, uint64_t *random) {
    static const char *const separators[] = {" ", "\t", ",", ", ", ";"};
    const int kind = random_between(random, 0, 4), width = random_between(random, 1, 4);
    int32_t header[MOST_HEADER_FIELDS];
    instance_header(grid, header);
    fputs(random_chance(random, 50) ? "Case 100:\n" : "", stream);
    for (int field = 0; field < header_count(grid->problem); field++) {
        fprintf(stream, "%s%d", field ? separators[kind] : "", header[field]);
    }
    int line = kind < 2 ? random_between(random, 1, 9)
                        : grid->columns * random_between(random, 1, grid->rows);
    line = line == grid->rows ? grid->columns : line;
    for (int cell = 0; cell < instance_cells(grid) * grid->problem->layer_count; cell++) {
        fprintf(stream, "%s%0*d", cell % line ? separators[kind] : "\n", width,
                instance_get(grid, cell / instance_cells(grid), cell % instance_cells(grid)));
    }
}

TEST(a_layout_with_one_reading_is_read) {
    static const char *const names[] = {"rectangle", "flipmaze", "signpath", "lab"};
    uint64_t random = 1;
    for (int draw = 0; draw < 4000; draw++) {
        const Problem *const problem = find_problem(names[draw % 4]);
        const int rows = random_between(&random, 3, 5),
                  columns = problem->square ? rows : random_between(&random, 3, 5);
        Instance *const grid = problem_generate(problem, rows, columns, draw % 2 ? 0 : draw / 4 % 2,
                                                random_word(&random));
        char text[4096] = "";
        FILE *const stream = fmemopen(text, sizeof text, "w");
        write_layout(stream, grid, &random);
        fclose(stream);
        Diagnosis diagnosis;
        Instance *const read = parse(problem->name, text, strlen(text), false, &diagnosis);
        if (!same_instance(grid, read)) {
            fail_msg("misread: %s (%s)", text, diagnosis.message);
        }
        instance_destroy(grid);
        instance_destroy(read);
    }
}

TEST(strict_holds_to_the_contest) {
    assert_refused("flipmaze", "1 2 0\n1 101\n1 1\n", true, "f:2:3:", "100");
    assert_refused("lab", "2 3\n0 0 0\n2 2 0\n", true, "f:1:1:", "3..8");
    assert_refused("lab", "3 3\n0 0 0\n2 0 0\n0 0 0\n", true, "f", "viruses");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messy_text_reads_as_clean),
        cmocka_unit_test(utf16_reads_as_clean),
        cmocka_unit_test(bad_text_gets_its_place_and_cause),
        cmocka_unit_test(lines_that_contradict_the_header_get_a_warning),

        cmocka_unit_test(a_layout_with_one_reading_is_read),
        cmocka_unit_test(strict_holds_to_the_contest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
