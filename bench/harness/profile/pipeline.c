/* Asks llvm-mca about a loop. */
#include "bench/harness/profile/loops.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"

#include <math.h>

static double number_after(const char *text, const char *key) {
    return strstr(text, key) ? strtod(strstr(text, key) + strlen(key), NULL) : NAN;
}

/* Whether an iteration loads a variable on the stack, and later stores it for the next. Unless it
 * is told otherwise, llvm-mca assumes that no load waits for a store. */
static bool carries_through_memory(const Loop *loop) {
    const char *earlier = "";
    FOR_NAMES(code, loop->path) {
        const char *const target = strrchr(code, ',');
        if (target && ends_with(code, "(%rsp)") && starts_with(code + (*code == 'v'), "mov") &&
            strstr(earlier, phrase(" %s,", target + 1))) {
            return true;
        }
        earlier = phrase("%s%s\n", earlier, code);
    }
    return false;
}

/* A copy from one whole register to another, as an instruction that takes a cycle. Else NULL. */
static const char *slow_copy(const char *name, const char *code) {
    const char *const from = strchr(code, '%'), *const to = strchr(code, ',');
    if (!from || !to || strpbrk(code, "($")) {
        return NULL;
    }
    if (is_listed(name + (*name == 'v'), "movaps,movapd,movdqa")) {
        return phrase("vpshufd $0,%s", from);
    }
    return same_text(name, "mov") && strchr("er", from[1]) && !strchr("bw", to[-1])
               ? phrase("lea (%.*s)%s", (int)(to - from), from, to)
               : NULL;
}

/* llvm-mca runs its text straight through again and again, so every jump gets one dummy target. It
 * cannot follow a call. NULL also where `for_division` or `slows_copies` finds nothing to change.
 */
static const char *text_for_model(const Loop *loop, const char *for_division, bool slows_copies) {
    const char *text = "head:\n";
    bool divides = false, copies = false;
    FOR_NAMES(code, loop->path) {
        const char *const name = phrase("%.*s", (int)strcspn(code, " "), code), *line = code;
        if (strstr(code, "call") || starts_with(code, "rep") || *code == '?') {
            return NULL;
        }
        if (for_division && is_listed(name + (*name == 'i'), "div,divl,divq")) {
            const bool is_narrow =
                ends_with(name, "l") || strstr(code, " %e") || ends_with(code, "d");
            line = phrase("imul%s,%s\n%slea (%%rax),%%rdx", code + strlen(name),
                          is_narrow ? "%eax" : "%rax", for_division);
            divides = true;
        } else if (slows_copies && slow_copy(name, code)) {
            line = slow_copy(name, code);
            copies = true;
        } else if (*code == 'j' || strstr(code, "nop") || strstr(code, "%ax,%ax")) {
            line = *code == 'j' ? phrase("%s head", name) : "";
        }
        text = phrase("%s%s\n", text, line);
    }
    return loop->path.count && divides == !!for_division && copies == slows_copies ? text : NULL;
}

/* A core takes about one jump in a cycle, which llvm-mca leaves out. */
static Prediction run_model(const Loop *loop, const char *text) {
    enum { ITERATIONS = 200 };
    if (!text) {
        return (Prediction){NAN, NAN};
    }
    Process model = {COMMAND("llvm-mca", "-mcpu=native", phrase("-iterations=%d", ITERATIONS),
                             "-all-views=false", "-summary-view",
                             carries_through_memory(loop) ? "-noalias=false" : NULL),
                     .input = scratch_path("loop.s"), .limit = 20};
    write_text_file(model.input, text);
    run_programs(&model, 1, NULL);
    static bool has_said;
    if (model.start_error && !has_said) {
        say("without llvm-mca, latency cannot be told from other limits; install it (on Debian: "
            "apt-get install llvm)");
        has_said = true;
    }
    if (!has_succeeded(&model) || strstr(model.errors.text, "error")) {
        return (Prediction){NAN, NAN};
    }
    const double iterations = loop->costs.executions / (double)loop->path.count;
    const double limit = fmax(1, number_after(model.output.text, "Block RThroughput:"));
    return (Prediction){iterations * fmax(limit, number_after(model.output.text, "Total Cycles:") /
                                                     (double)ITERATIONS),
                        iterations * limit};
}

/* Where llvm-mca models a copy as free, it loses any chain through that copy once the source is
 * overwritten. With slow copies such a chain shows, as a far longer time. */
Prediction predict_loop(const Loop *loop, const char *for_division) {
    const Prediction plain = run_model(loop, text_for_model(loop, for_division, false)),
                     slowed = run_model(loop, text_for_model(loop, for_division, true));
    const bool lost_chain = slowed.cycles >= 1.6 * fmax(plain.cycles, slowed.throughput_limit);
    return (Prediction){lost_chain ? slowed.cycles : plain.cycles, plain.throughput_limit};
}
