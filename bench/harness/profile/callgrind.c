#include "bench/harness/profile/callgrind.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/measure/pool.h"

#include <inttypes.h>
#include <omp.h>
#include <sys/param.h>
#include <unistd.h>

enum { MOST_LINES = 40, LONGEST_GAP = 96 };

/* Two harmless functions of the C library mark where counting starts and ends. Their names survive
 * in a stripped program, and need no header of Valgrind's at build time. */
Names callgrind_command(const char *counts_path) {
    Names words = {0};
    names_split(&words, "valgrind,--quiet,--tool=callgrind,--branch-sim=yes,--dump-instr=yes,"
                        "--dump-line=no,--compress-pos=no,--compress-strings=no,--vgdb=no,"
                        "--read-inline-info=no,--zero-before=getppid,--dump-before=getpgrp");
    char *escaped = NULL; /* Valgrind gives % a meaning */
    for (const char *at = counts_path; *at; at++) {
        char *const longer = phrase(*at == '%' ? "%s%c%%" : "%s%c", escaped ? escaped : "", *at);
        escaped = longer;
    }
    names_add(&words, phrase("--callgrind-out-file=%s", escaped));
    return words;
}

bool make_counted_calls(const PlannedCase *planned, Runner runner, uint64_t seed, size_t calls,
                        bool warms_up) {
    static pid_t (*const volatile start_counting)(void) = getppid,
                                  (*const volatile stop_counting)(void) = getpgrp;
    Pool pool = pool_open(planned, seed, calls);
    gb_call *const prepared = zeroed(calls, sizeof *prepared);
    bool succeeded = pool.count >= calls;
    for (size_t index = 0; succeeded && index < calls; index++) {
        prepared[index] = (gb_call){pool.inputs[index], pool.outputs + pool.offsets[index], 1,
                                    .data = runner.variant->data};
    }
    omp_set_num_threads(1);
    if (succeeded && warms_up) {
        gb_call first = prepared[0];
        succeeded = runner.variant->run(&first);
        if (pool.study->reset) {
            pool.study->reset(pool.inputs[0]);
        }
    }
    (void)start_counting();
    for (size_t index = 0; succeeded && index < calls; index++) {
        succeeded = runner.variant->run(&prepared[index]);
    }
    (void)stop_counting();
    free(prepared);
    pool_close(&pool);
    return succeeded;
}

typedef struct {
    const char *object, *function;
    uint64_t address;
    double count;
} Instruction;

static int by_place(const void *a, const void *b) {
    const Instruction *const left = a, *const right = b;
    const int order = strcmp(left->object, right->object);
    return order ? order : (left->address > right->address) - (left->address < right->address);
}

/* A cost line is "ADDRESS Ir Bc Bcm Bi Bim", less any zeros at its end. The one after a "calls="
 * line is the callee's cost, which is listed under the callee too. */
static size_t read_costs(char *text, Instruction **instructions, Simulation *totals) {
    Instruction next = {.object = "", .function = ""};
    size_t count = 0;
    for (char *line; (line = strsep(&text, "\n"));) {
        next.object = starts_with(line, "ob=") ? line + 3 : next.object;
        next.function = starts_with(line, "fn=") ? line + 3 : next.function;
        if (starts_with(line, "calls=")) {
            (void)strsep(&text, "\n");
        } else if (starts_with(line, "0x")) {
            next.address = strtoull(line, &line, 16);
            next.count = strtod(line, &line);
            totals->instructions += next.count;
            for (int32_t kind = 0; kind < 2; kind++) { /* conditional, then indirect */
                totals->branches += strtod(line, &line);
                totals->mispredicts += strtod(line, &line);
            }
            APPEND(*instructions, count, next);
        }
    }
    if (count == 0) {
        return 0;
    }
    qsort(*instructions, count, sizeof next, by_place);
    Instruction *kept = *instructions;
    for (const Instruction *other = kept + 1; other < *instructions + count; other++) {
        if (by_place(kept, other) == 0) {
            kept->count += other->count;
        } else {
            *++kept = *other;
        }
    }
    return (size_t)(kept - *instructions) + 1;
}

typedef struct {
    const Instruction *first, *last;
    double count;
} Stretch;

/* The neighbouring instructions that run most, less the far colder ones at either end. */
static Stretch hottest_stretch(const Instruction *instructions, size_t count) {
    Stretch best = {instructions, instructions, 0};
    for (const Instruction *first = instructions; first < instructions + count; first++) {
        Stretch stretch = {first, first, first->count};
        while (stretch.last + 1 < MIN(instructions + count, first + MOST_LINES) &&
               same_text(stretch.last[1].object, first->object) &&
               stretch.last[1].address - stretch.last->address <= LONGEST_GAP) {
            stretch.count += (++stretch.last)->count;
        }
        best = stretch.count > best.count ? stretch : best;
    }
    const double cold = best.count / MOST_LINES / 4;
    for (; best.first->count < cold; best.first++) {
        best.count -= best.first->count;
    }
    for (; best.last->count < cold; best.last--) {
        best.count -= best.last->count;
    }
    return best;
}

static char *disassemble(Stretch hot, double total) {
    char *const start = phrase("--start-address=%" PRIu64, hot.first->address);
    char *const stop = phrase("--stop-address=%" PRIu64, hot.last->address + 16);
    Process objdump = {
        .words = COMMAND("objdump", "-d", "--no-show-raw-insn", start, stop, hot.first->object)};
    char *const listing = run_tool(&objdump, "binutils") ? phrase("%s", objdump.output.text) : NULL;
    Names lines = {0};
    const char *const function = hot.first->function;
    names_add(&lines, phrase("%.0f%% of the instructions, in %s:", 100 * hot.count / total,
                             starts_with(function, "0x") ? basename(hot.first->object) : function));
    char *rest = listing;
    for (char *line;
         hot.first <= hot.last && (line = strsep(&rest, "\n"));) { /* "ADDRESS:\tCODE <SYMBOL>" */
        char *code = NULL;
        if (strtoull(line, &code, 16) == hot.first->address && *code == ':') {
            code += strspn(code, ":\t");
            names_add(&lines, phrase("%5.1f%%  %" PRIx64 "  %s", 100 * hot.first->count / total,
                                     hot.first->address, code));
            char *const note =
                strstr(lines.items[lines.count - 1], starts_with(code, "call") ? "\n" : " <");
            *(note ? note : code) = '\0';
            hot.first++;
        }
    }
    char *const text = listing ? names_join(&lines, "\n") : NULL;
    names_free(&lines);
    return text;
}

bool read_simulation(const char *counts_path, bool with_assembly, Simulation *simulation) {
    char *const first_dump = phrase("%s.1", counts_path), *const text = read_text(first_dump);
    Instruction *instructions = NULL;
    *simulation = (Simulation){0};
    const size_t count = text ? read_costs(text, &instructions, simulation) : 0;
    if (count && with_assembly) {
        simulation->assembly =
            disassemble(hottest_stretch(instructions, count), simulation->instructions);
    }
    free(instructions);
    return count > 0;
}
