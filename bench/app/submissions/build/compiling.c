#include "bench/app/submissions/build/compiling.h"

const char *compile_units(const Units *units, Traits *traits, BuildKind first, BuildKind last) {
    const size_t each = units->files.count;
    Process *const steps = arena_calloc(BUILD_KINDS * each, sizeof *steps);
    size_t count = 0;
    for (BuildKind kind = first; kind <= last; kind++) {
        for (size_t unit = 0; traits->has_build[kind] && unit < each; unit++) {
            steps[count++] = compile_command(units, unit, traits, kind);
        }
    }
    run_programs(steps, count, NULL);
    const Process *step = steps;
    for (BuildKind kind = first; kind <= last; kind++) {
        const char *message = NULL;
        for (size_t unit = 0; traits->has_build[kind] && unit < each; unit++, step++) {
            message = message ? message : message_of(units, step);
            if (message && kind == PLAIN_BUILD && unit < units->first_own &&
                !units->exercise->reference) {
                die(STATUS_BAD_USAGE, "the exercise %s does not compile with the reference %s:\n%s",
                    units->exercise->path, units->submission->name, message);
            }
        }
        if (message && kind == first) {
            return message;
        }
        traits->has_build[kind] &= !message;
    }
    return NULL;
}

static bool mentions(const SourceFile *file, const char *function) {
    return matches(file->text, arena_printf("(^|[^[:alnum:]_])%s[[:space:]]*(\\(|$)", function));
}

/* Tries each adapter after each file that names its function. Returns as compile_units() does. */
static const char *compile_as_function(const Units *units, Traits *traits) {
    const Exercise *const exercise = units->exercise;
    const char *message = NULL;
    const char *signatures = "";
    for (size_t adapter = 0; adapter < exercise->adapter_count; adapter++) {
        signatures = arena_printf("%s%s", signatures, exercise->adapters[adapter].signature);
        for (size_t unit = 0; unit < units->files.count; unit++) {
            Traits attempt = *traits;
            attempt.kind = &function_kind;
            attempt.is_adapted = true;
            attempt.adapter = adapter;
            attempt.adapted_file = unit;
            if (mentions(&units->files.items[unit], exercise->adapters[adapter].function) &&
                !(message = compile_units(units, &attempt, PLAIN_BUILD, TRACED_BUILD))) {
                *traits = attempt;
                return NULL;
            }
        }
    }
    return message && !strstr(message, ADAPTER_FILE)
               ? message
               : arena_printf("%sThe file must define either main(), or exactly %s:\n%s",
                              message ? message : "",
                              exercise->adapter_count > 1 ? "one of these functions"
                                                          : "this function",
                              signatures);
}

/* A main() that reads no input is only its author's test, if the function is there too. */
const char *compile_for_problem(const Units *units, Traits *traits) {
    bool names_main = false;
    bool names_function = false;
    FOR_FILES(file, units->files) {
        names_main |= mentions(file, "main");
        FOR_EACH(adapter, units->exercise->adapters, units->exercise->adapter_count) {
            names_function |= mentions(file, adapter->function);
        }
    }
    if (names_function && !names_main) {
        return compile_as_function(units, traits);
    }
    traits->kind = &program_kind;
    const char *const message = compile_units(units, traits, PLAIN_BUILD, SANITIZED_BUILD);
    const Symbols symbols = contents_of(units, PLAIN_BUILD).all;
    if (message || (defines(&symbols, "main") &&
                    (!names_function ||
                     uses(&symbols, "scanf|getchar|^stdin$|^_ZSt3cin$|^(gets|read|mmap)$")))) {
        return message;
    }
    const char *const as_function = compile_as_function(units, traits);
    return as_function && defines(&symbols, "main")
               ? compile_units(units, traits, PLAIN_BUILD, SANITIZED_BUILD)
               : as_function;
}
