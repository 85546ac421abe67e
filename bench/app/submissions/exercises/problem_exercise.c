#include "bench/app/submissions/exercises/problem_exercise.h"

#include "bench/app/job.h"
#include "bench/app/submissions/exercises/problem_shrink.h"

#include <dlfcn.h>

extern const EmbeddedFile try_files[];

typedef struct {
    Limits limits;
    const gb_study *ladder;
    AnswerForm picture;
    const EmbeddedFile *known;
} Source;

static const Source *source_of(const Exercise *exercise) {
    return exercise->data;
}

static gb_case case_at(const Exercise *exercise, int64_t side) {
    const Limits limits = limits_up_to(source_of(exercise)->limits, side);
    return (gb_case){limits.rows.high, limits.columns.high,
                     .shape = problem_shapes(limits.problem)[0]};
}

static double bytes_at(const Exercise *exercise, int64_t side) {
    const gb_case of = case_at(exercise, side);
    return case_elements(&of) * sizeof(int32_t) * source_of(exercise)->limits.problem->layer_count;
}

/* Each tier goes as far as the plainest variant stays within so many operations. */
static void choose_sides(Exercise *exercise, const gb_study *ladder, int64_t full_side) {
    static const double most_operations[] = {
        [SMALL] = 3e4, [BRIEF] = 1e6, [MODERATE] = 1e7, [LARGE] = 1e7};
    enum { LARGEST_SMALL_SIDE = 6 };
    for (Tier tier = SMALL; tier <= FULL; tier++) {
        int64_t side = tier == SMALL ? min64(LARGEST_SMALL_SIDE, full_side) : full_side;
        for (; ladder && tier <= LARGE && side > 1; side--) {
            const gb_case of = case_at(exercise, side);
            if (operations_of(ladder->variants, &of) <= most_operations[tier]) {
                break;
            }
        }
        exercise->sides[tier] = side;
    }
}

static int64_t count_in(const Exercise *exercise, TestSet set) {
    const Source *const source = source_of(exercise);
    int64_t known = 0;
    while (source->known[known].path) {
        known++;
    }
    return set.stage == KNOWN_INPUTS ? known : count_inputs(source->limits.problem, set.stage);
}

static void *draw(const Exercise *exercise, TestSet set, int64_t index) {
    const Limits limits = limits_up_to(source_of(exercise)->limits, set.side);
    if (set.stage != KNOWN_INPUTS) {
        return draw_input(&limits, set, index);
    }
    Instance *const instance =
        parse_known_input(limits.problem, &source_of(exercise)->known[index]);
    if (!within_limits(&limits, instance)) {
        instance_destroy(instance);
        return NULL;
    }
    return instance;
}

static void *generate(const Exercise *exercise, const gb_case *of, uint64_t seed) {
    const Problem *const problem = source_of(exercise)->limits.problem;
    return checked(problem_generate(problem, (int32_t)of->rows, (int32_t)of->columns,
                                    max32(0, problem_find_shape(problem, of->shape)), seed));
}

static void *load(const Exercise *exercise, const char *path) {
    return require_instance(
        path, &(ParseOptions){source_of(exercise)->limits.problem, .reader = fastest_reader()});
}

/* An input that keeps the contest's rules still keeps them afterwards. */
static void *shrink(const Exercise *exercise, const void *instance, ShrinkGoal goal) {
    const Limits *const usual = &source_of(exercise)->limits;
    const Limits widest = own_limits(usual->problem);
    return shrink_instance(instance, within_limits(usual, instance) ? usual : &widest, goal);
}

static void destroy(void *instance) {
    instance_destroy(instance);
}

static void write_request(const void *input, FILE *stream) {
    const Instance *const instance = input;
    int32_t header[MOST_HEADER_FIELDS] = {0};
    Recipe recipe = {.given_count = (uint64_t)instance->problem->layer_count};
    instance_header(instance, header);
    for (int32_t field = 0; field < MOST_HEADER_FIELDS; field++) {
        recipe.sizes[field] = (uint32_t)header[field];
    }
    for (int32_t layer = 0; layer < instance->problem->layer_count; layer++) {
        recipe.given_bytes[layer] = layer_bytes(instance, layer);
    }
    fwrite(&recipe, sizeof recipe, 1, stream);
    for (int32_t layer = 0; layer < instance->problem->layer_count; layer++) {
        fwrite(instance->layers[layer], recipe.given_bytes[layer], 1, stream);
    }
}

static void write_text(const Exercise *exercise, const void *instance, FILE *stream) {
    (void)exercise;
    write_instance(stream, instance);
}

static int64_t solve(const void *instance) {
    return solve_quietly(instance).score;
}

static Transcript expect(const Exercise *exercise, const void *const *inputs, const char *path,
                         Order order) {
    (void)exercise, (void)path;
    typedef struct {
        Part part;
        int64_t answer;
    } AnswerPart;
    Transcript right = {.answers = arena_calloc(order.count, sizeof(Outputs)),
                        .count = order.count};
    AnswerPart *const answers = arena_calloc(order.count, sizeof *answers);
    const Part **const parts = arena_calloc(order.count, sizeof(Part *));
    for (size_t index = 0; index < order.count; index++) {
        answers[index] = (AnswerPart){{.name = "answer",
                                       .count = 1,
                                       .element_size = sizeof(int64_t),
                                       .role = OUTPUT,
                                       .kind = SIGNED},
                                      solve(inputs[index])};
        parts[index] = &answers[index].part;
        right.answers[index] = (Outputs){{.kind = ANSWERED, .part_count = 1}, &parts[index]};
    }
    return right;
}

static void show(const Exercise *exercise, const void *input, size_t element) {
    (void)element;
    const Instance *const instance = input;
    if (instance_cells(instance) > MOST_CELLS_SHOWN) {
        printf("input: %dx%d, too large to show\n", instance->rows, instance->columns);
        return;
    }
    puts("input:");
    write_text(exercise, instance, stdout);
}

static void show_solution(const Exercise *exercise, const void *instance) {
    if (instance_cells(instance) <= MOST_CELLS_SHOWN) {
        puts("\nthe best moves:");
        print_answer(instance, solve_quietly(instance), source_of(exercise)->picture);
    }
}

/* A function gives no moves to replay. */
static bool have_one_score(const void *instance, const void *expected, const void *actual) {
    (void)instance;
    return ((const Solution *)expected)->score == ((const Solution *)actual)->score;
}

static gb_study study(const Exercise *exercise, const char *library) {
    (void)library;
    gb_study ladder = *source_of(exercise)->ladder;
    ladder.agree = have_one_score;
    return ladder;
}

static int64_t (*bound_function)(const int32_t *header, void *const *grids);

static void bind(void *library, const Pool *pool) {
    (void)pool;
    *(void **)&bound_function = checked(dlsym(library, "gridbench_call"));
}

static bool run(gb_call *call) {
    const Instance *const instance = call->input;
    int32_t header[MOST_HEADER_FIELDS];
    instance_header(instance, header);
    *(Solution *)call->output = (Solution){.score = bound_function(header, instance->layers)};
    return true;
}

static const char *try_file(const Problem *problem, const char *ending) {
    return embedded_text(try_files, arena_printf("bench/app/submissions/runtime/problems/%s%s",
                                                 problem->name, ending));
}

const char *template_of(const Problem *problem) {
    if (!try_file(problem, ".c")) {
        die(STATUS_BAD_USAGE, "%s has no template in runtime/problems, so it cannot be tried",
            problem->name);
    }
    return try_file(problem, ".c");
}

static Adapter adapter_for_solve(const Problem *problem) {
    const char *types = "", *values = "";
    for (int32_t index = 0; index < header_count(problem); index++) {
        types = arena_printf("%s, int", types);
        values = arena_printf("%s, header[%d]", values, index);
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        const char *const type =
            problem->layers[layer].in_bytes ? "const unsigned char *" : "const int *";
        types = arena_printf("%s, %s", types, type);
        values = arena_printf("%s, (%s)grids[%d]", values, type, layer);
    }
    const char *const signature = strstr(template_of(problem), "int64_t solve(");
    return (Adapter){
        "solve",
        arena_printf("#define GRIDBENCH_TYPES %s\n#define GRIDBENCH_VALUES %s\n%s", types + 2,
                     values + 2,
                     embedded_text(try_files, "bench/app/submissions/runtime/problems/adapter.h")),
        arena_printf("    %.*s);\n", (int)strcspn(signature, ")"), signature)};
}

/* An adapter for the judge's own function opens with its signatures, indented in a comment. */
static Adapter adapter_for_solution(const char *text) {
    const char *signatures = "";
    for (const char *line = text; (line = strstr(line, "\n *     ")); line++) {
        signatures = arena_printf("%s%.*s\n", signatures, (int)strcspn(line + 4, "\n"), line + 4);
    }
    return (Adapter){"solution", text, signatures};
}

Exercise problem_exercise(Limits limits, const gb_study *ladder, AnswerForm picture) {
    const Problem *const problem = limits.problem;
    Source *const source = arena_calloc(1, sizeof *source);
    *source = (Source){limits, ladder, picture, known_inputs(problem)};
    Exercise exercise = {
        .name = problem->name,
        .data = source,
        .longest_timed_call = 0.35,
        .case_at = case_at,
        .bytes_at = bytes_at,
        .count_in = count_in,
        .draw = draw,
        .generate = generate,
        .load = load,
        .shrink = shrink,
        .destroy = destroy,
        .write_request = write_request,
        .write_text = write_text,
        .expect = expect,
        .solve = solve,
        .show = show,
        .show_solution = show_solution,
        .study = study,
        .bind = bind,
        .run = run,
    };
    choose_sides(&exercise, ladder, max32(limits.rows.high, limits.columns.high));
    exercise.full_case = case_at(&exercise, exercise.sides[FULL]);
    if (ladder) {
        APPEND(exercise.adapters, exercise.adapter_count, adapter_for_solve(problem));
    }
    if (ladder && try_file(problem, "-solution.h")) {
        APPEND(exercise.adapters, exercise.adapter_count,
               adapter_for_solution(try_file(problem, "-solution.h")));
    }
    return exercise;
}
