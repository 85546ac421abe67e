/* Asks llvm-mca about a loop: its throughput limit, and the latency of each instruction. */
#include "bench/harness/profile/loops.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"

#include <math.h>

/* A divisor of 8 or 16 bits is left out, since the multiplication would need other registers. */
static const char *multiplication_for(const char *division, const char *name) {
    const char *const divisor = division + strlen(name);
    if (ends_with(name, "l") || matches(divisor, "^ *%(e..|r[0-9]+d)$")) {
        return arena_printf("imul%s,%%eax", divisor);
    }
    const bool is_wide = ends_with(name, "q") || matches(divisor, "^ *%r([a-z][a-z]|[0-9]+)$");
    return is_wide ? arena_printf("imul%s,%%rax", divisor) : "imul %eax,%eax";
}

/* Every jump gets one dummy target. None where the model cannot follow the path, because of a call,
 * of the x87 stack or of code that is not x86, and where there are `multiplications` but no
 * division. */
static Names path_for_model(const Loop *loop, int32_t multiplications) {
    Names path = {0};
    bool divides = false, is_x86 = false;
    FOR_NAMES(code, loop->path) {
        const char *const name = mnemonic_of(code);
        if (fits_pattern(name, "@(call|rep*|f*|\\?)")) {
            return (Names){0};
        }
        is_x86 |= strchr(code, '%') != NULL;
        if (multiplications && is_listed(name + (*name == 'i'), "div,divb,divw,divl,divq")) {
            names_add(&path, multiplication_for(code, name));
            for (int32_t done = 1; done < multiplications; done++) {
                names_add(&path, "imul %rax,%rax");
            }
            names_add(&path, "lea (%rax),%rdx");
            divides = true;
        } else if (!starts_with(name, "nop") && !strstr(code, "%ax,%ax")) {
            names_add(&path, *name == 'j' ? arena_printf("%s 0", name) : code);
        }
    }
    return is_x86 && divides == (multiplications > 0) ? path : (Names){0};
}

/* llvm-mca's latency for an instruction that loads includes the load, which a chain through its
 * other operand does not wait for. So it is asked about a like instruction that does not load. */
static const char *without_load(const char *code) {
    const char *const close = strchr(code, ')'), *const last = strrchr(code, ',');
    if (!close || starts_with(code, "lea")) {
        return code;
    }
    const char *const name = arena_printf("%.*s", (int)strcspn(code, " "), code);
    if (close[1] == ',' && !strchr(code, '$') &&
        fits_pattern(name, "*@(add|sub|mul|div|min|max)*")) {
        return arena_printf("%s %s%s", name, last + 1, close + 1);
    }
    return "not %eax";
}

/* The second column of the last table, or NULL. */
static const double *read_latencies(const char *report, size_t count) {
    const char *row = NULL;
    for (const char *at = report; (at = strstr(at, "Instructions:\n")); at++) {
        row = at;
    }
    double *const latencies = arena_calloc(count, sizeof *latencies);
    for (size_t index = 0; index < count; index++) {
        char *second = NULL;
        if (!row || !(row = strchr(row + 1, '\n'))) {
            return NULL;
        }
        (void)strtol(row, &second, 10);
        latencies[index] = fmax(1, strtod(second, NULL));
    }
    return latencies;
}

/* LLVM 14 takes an AMD core after family 25 (Zen 3 and 4) for a generic one. That starts only
 * four instructions in a cycle, so its throughput limit hides real chains. Zen 3 is much nearer. */
const char *core_model(const char *root) {
    const char *const family = cpu_field(root, "cpu family");
    return family && strtol(family, NULL, 10) > 25 &&
                   same_text(cpu_field(root, "vendor_id"), "AuthenticAMD")
               ? "znver3"
               : "native";
}

/* Each reason is said once. */
static void say_why_model_failed(const Process *model) {
    static Names said;
    const char *const error = strstr(model->errors.text, "error");
    const char *const reason =
        model->start_error ? "it is not installed (on Debian: apt-get install llvm)"
        : error ? arena_printf("%.*s", (int)fmin(200, (double)strcspn(error, "^")), error)
                : "it failed without a message";
    if (!names_contain(&said, reason)) {
        names_add(&said, reason);
        say("latency cannot be told from throughput without llvm-mca's model of the loop: %s",
            escaped(reason, "\n", " "));
    }
}

Prediction predict_loop(const Loop *loop, int32_t multiplications) {
    const Names path = path_for_model(loop, multiplications);
    if (path.count == 0) {
        return (Prediction){NAN, NAN, NAN, NAN};
    }
    Names plain = {0};
    FOR_NAMES(code, path) {
        names_add(&plain, without_load(code));
    }
    Process model = {COMMAND("llvm-mca", "-mcpu", core_model(""), "-iterations=1",
                             "-all-views=false", "-summary-view", "-instruction-info"),
                     .input = scratch_path("loop.s"), .limit = 20};
#define REGION "# LLVM-MCA-BEGIN\n%s\n# LLVM-MCA-END\n"
    write_text_file(model.input,
                    arena_printf(REGION REGION, names_join(&path, "\n"), names_join(&plain, "\n")));
    run_programs(&model, 1, NULL);
    const bool has_failed = !has_succeeded(&model) || strstr(model.errors.text, "error");
    if (has_failed) {
        say_why_model_failed(&model);
    }
    const char *const report = has_failed ? "" : model.output.text;
    const char *const key = "Block RThroughput:", *const figure = strstr(report, key);
    const double *const latencies = read_latencies(report, path.count);
    if (!figure || !latencies) {
        return (Prediction){NAN, NAN, NAN, NAN};
    }
    /* A core takes about one jump in a cycle, which llvm-mca leaves out. So the loop counter's own
     * chain, of one cycle, costs nothing. */
    const double iterations = loop->costs.executions / (double)loop->path.count,
                 limit = fmax(1, strtod(figure + strlen(key), NULL)),
                 chain = chain_cycles(&path, latencies, false);
    return (Prediction){iterations * fmax(limit, chain), iterations * limit,
                        chain > 1.25 ? iterations * chain : 0,
                        iterations * chain_cycles(&path, latencies, true)};
}
