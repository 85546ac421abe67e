#include "bench/app/submissions/sandbox/symptoms.h"

#include "bench/harness/base/text/units.h"

#include <ctype.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/wait.h>

enum { EXCERPT_BYTES = 399 };

#define ADDRESS_REPORT "ERROR: AddressSanitizer: "
#define RACE_REPORT "WARNING: ThreadSanitizer: data race"
#define UNDEFINED_REPORT "runtime error: "

/* What the sanitizers and the C and C++ libraries print. The first sign that is there counts. */
static const struct {
    const char *sign;
    Verdict verdict;
    const char *detail;
} signs[] = {
    {"end of a value-returning function", UNDEFINED_BEHAVIOUR,
     "a function that is not void ended without a return"},
    {"null pointer", UNDEFINED_BEHAVIOUR,
     "it used a null pointer, such as the data of an empty vector"},
    {UNDEFINED_REPORT, UNDEFINED_BEHAVIOUR, NULL},
    {"std::bad_alloc", MEMORY_LIMIT, NULL},
    {"allocation-size-too-big", MEMORY_LIMIT, NULL},
    {"exceeds maximum supported size", MEMORY_LIMIT, NULL},
    {"AddressSanitizer: out of memory", MEMORY_LIMIT, NULL},
    {"allocator is out of memory", MEMORY_LIMIT, NULL},
    /* Up to gcc 11 the library prints such a message on standard output, so only its name shows. */
    {"__replacement_assert", MEMORY_ERROR, "it used a C++ container outside its elements"},
    {"Assertion '__", MEMORY_ERROR,
     "it used a C++ container outside its elements, as by an index into an empty vector"},
    {"Assertion '!this->empty()", MEMORY_ERROR, "it used an element of an empty C++ container"},
    {"double-free", MEMORY_ERROR, "a double free: it freed the same block twice"},
    {"double free", MEMORY_ERROR, "a double free: it freed the same block twice"},
    {"heap-use-after-free", MEMORY_ERROR, "it used a block after freeing it"},
    {ADDRESS_REPORT "stack-overflow", CRASH,
     "its stack overflowed, as in a recursion that does not end"},
    {ADDRESS_REPORT "SEGV", CRASH, "it used an address that does not exist (a segmentation fault)"},
    {ADDRESS_REPORT "FPE", CRASH, "an arithmetic fault, such as a division by zero"},
    {ADDRESS_REPORT "BUS", CRASH, "it used an address that does not exist (a bus error)"},
    {ADDRESS_REPORT "ILL", CRASH, "it reached a trap, or an instruction that this CPU lacks"},
    {ADDRESS_REPORT "ABRT", CRASH, "it called abort(), as a failed assert() does"},
    {ADDRESS_REPORT, MEMORY_ERROR, NULL},
};

const char *excerpt_of(Capture capture) {
    size_t length = MIN(capture.length, EXCERPT_BYTES);
    while (length && isspace((uint8_t)capture.text[length - 1])) {
        length--;
    }
    char *const excerpt = arena_calloc(length + 1, 1);
    for (size_t at = 0; at < length; at++) {
        const char byte = capture.text[at];
        excerpt[at] = (char)(isprint((uint8_t)byte) || byte == '\n' ? byte : '?');
    }
    return capture.length > EXCERPT_BYTES ? arena_printf("%s [cut here]", excerpt) : excerpt;
}

static const char *rest_of_line(const char *text, const char *start) {
    const char *const found = strstr(text, start);
    return found
               ? excerpt_of((Capture){found + strlen(start), strcspn(found + strlen(start), "\n")})
               : NULL;
}

bool has_report(const Process *process) {
    return strstr(process->errors.text, ADDRESS_REPORT) ||
           strstr(process->errors.text, UNDEFINED_REPORT);
}

const char *gist_of_errors(const Process *process) {
    Names lines = {0};
    char *rest = arena_printf("%s", process->errors.text);
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *const kind = rest_of_line(line, ADDRESS_REPORT), *const place = strstr(
                                                                         line, " is located ");
        if (kind && !starts_with(kind, "ABRT")) {
            names_add(
                &lines,
                arena_printf(
                    "AddressSanitizer: %.*s",
                    (int)((strstr(kind, " on ") ? strstr(kind, " on ") : strchr(kind, 0)) - kind),
                    kind));
        } else if (place && strchr(place, '[')) {
            names_add(&lines, arena_printf("the address%.*s", (int)strcspn(place, "["), place));
        } else if (strstr(line, UNDEFINED_REPORT) || strstr(line, "Assertion ")) {
            names_add(&lines, excerpt_of((Capture){line, strlen(line)}));
        }
    }
    const size_t skipped = process->errors.length - MIN(process->errors.length, EXCERPT_BYTES);
    return lines.count || has_report(process) || strstr(process->errors.text, RACE_REPORT)
               ? names_join(&lines, "\n")
               : excerpt_of(
                     (Capture){process->errors.text + skipped, process->errors.length - skipped});
}

/* The innermost line of the user's own that a report names. */
static void find_line(const Launch *launch, const char *report, Finding *finding) {
    const char *earliest = strchr(report, '\0');
    FOR_NAMES(source, launch->sources) {
        const char *const mark = arena_printf("%s:", basename(source));
        for (const char *at = report; (at = strstr(at, mark)) && at < earliest; at++) {
            if (isdigit((uint8_t)at[strlen(mark)]) && (at == report || strchr(" /\n", at[-1]))) {
                earliest = at;
                finding->file = source;
                finding->line = strtoll(at + strlen(mark), NULL, 10);
            }
        }
    }
}

static Finding diagnose_status(const Launch *launch, int status) {
    struct rlimit stack = {0};
    (void)getrlimit(RLIMIT_STACK, &stack);
    if (WIFEXITED(status)) {
        return (Finding){CRASH,
                         .detail = arena_printf("exit status %d. A function must return, and "
                                                "main() must be an int function that returns 0",
                                                WEXITSTATUS(status))};
    }
    const int number = WTERMSIG(status);
    if (number == SIGILL && !launch->has_trap) {
        return (Finding){.verdict = UNSUPPORTED_INSTRUCTION};
    }
    const bool may_be_stack = number == SIGSEGV && stack.rlim_cur != RLIM_INFINITY;
    return (Finding){
        CRASH, .detail = arena_printf(
                   may_be_stack ? "signal %d (%s), with a stack limit of %s" : "signal %d (%s)",
                   number, strsignal(number), bytes_text((double)stack.rlim_cur))};
}

static Finding diagnose_errors(const Launch *launch, const Process *process) {
    const char *const errors = process->errors.text;
    const char *const exception =
        rest_of_line(errors, "terminate called after throwing an instance of ");
    if (exception && !strstr(exception, "bad_alloc")) {
        const char *const what = rest_of_line(errors, "what():  ");
        return (Finding){CRASH,
                         .detail = arena_printf("nothing caught the exception %s%s%s", exception,
                                                what ? ", which says: " : "", what ? what : "")};
    }
    FOR_EACH(sign, &signs[0], COUNT_OF(signs)) {
        if (strstr(errors, sign->sign) && (launch->is_sanitized || WIFSIGNALED(process->status))) {
            return (Finding){sign->verdict, .detail = sign->detail};
        }
    }
    return diagnose_status(launch, process->status);
}

/* The report has the stack of one access, and then that of the "Previous" one. */
/* ACCEPTED unless ThreadSanitizer reported a race on a line of the user's. */
static Finding diagnose_race(const Launch *launch, const Process *process) {
    const char *const report = strstr(process->errors.text, RACE_REPORT);
    const char *const previous = report ? strstr(report, "  Previous ") : NULL;
    if (!previous) {
        return (Finding){.verdict = ACCEPTED};
    }
    Finding race = {.verdict = DATA_RACE};
    Finding other = {0};
    const char *const end = strstr(previous, "\n\n");
    find_line(launch, arena_printf("%.*s", (int)(previous - report), report), &race);
    find_line(launch, end ? arena_printf("%.*s", (int)(end - previous), previous) : previous,
              &other);
    if (!race.file && !other.file) {
        return (Finding){.verdict = ACCEPTED}; /* it lies wholly in a library */
    }
    race.detail =
        arena_printf("two threads used the same memory with nothing to order them, and at least "
                     "one wrote to it%s",
                     race.file && other.file ? arena_printf(". The other access is at %s:%lld",
                                                            other.file, (long long)other.line)
                                             : "");
    if (!race.file) {
        race.file = other.file;
        race.line = other.line;
    }
    return race;
}

Finding diagnose_ending(const Launch *launch, const Process *process) {
    Finding finding = diagnose_race(launch, process);
    if (finding.verdict != ACCEPTED) {
        return finding;
    }
    if (process->flooded) {
        finding.verdict = UNREADABLE_OUTPUT;
    } else if (process->used_too_much_memory) {
        finding.verdict = MEMORY_LIMIT;
    } else if (process->overran) {
        finding = (Finding){TIME_OUT, .detail = arena_printf(
                                          "it had not finished after %g s of CPU time or of sleep",
                                          launch->timeout)};
    } else if (process->status) {
        finding = diagnose_errors(launch, process);
    }
    if (finding.verdict != ACCEPTED &&
        (launch->is_sanitized || strstr(process->errors.text, "Assertion "))) {
        find_line(launch, process->errors.text, &finding);
    }
    return finding;
}
