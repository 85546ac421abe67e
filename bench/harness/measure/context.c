/* The conditions of a run. */
#include "bench/harness/measure/measure.h"
#include "bench/harness/results/formats.h"

#include <errno.h>
#include <sys/utsname.h>
#include <unistd.h>

void warn(json_t *context, const char *format, ...) {
    char *const text = FORMAT_ARGUMENTS(format);
    json_t *const warnings = json_object_get(context, "warnings");
    FOR_JSON(warning, warnings) {
        if (same_text(json_string_value(warning), valid_text(text))) {
            return;
        }
    }
    say("warning: %s", text);
    json_push(warnings, json_text(text));
}

static void put_if_known(json_t *context, const char *key, const char *text) {
    if (text) {
        json_put(context, key, json_text(text));
    }
}

static void describe_machine(json_t *context) {
    struct utsname system = {0};
    (void)uname(&system);
    put_if_known(context, "cpu_model", cpu_model(""));
    put_if_known(context, "cpu_family", cpu_field("", "cpu family"));
    put_if_known(context, "cpu_model_number", cpu_field("", "model\t"));
    json_put(context, "architecture", json_text(system.machine));
    json_put(context, "num_cpus", json_integer(cpu_count()));
    char *const megahertz = cpu_field("", "cpu MHz");
    json_put(context, "mhz_per_cpu", json_integer(megahertz ? strtol(megahertz, NULL, 10) : 0));
    json_put(context, "cpu_scaling_enabled", json_boolean(frequency_scales()));
    Cache caches[MOST_CACHES];
    json_t *const listed = checked(json_array());
    for (int32_t index = 0, count = list_caches("", caches); index < count; index++) {
        json_push(listed, json_pack("{ss si sI}", "type", caches[index].type, "level",
                                    caches[index].level, "size", (json_int_t)caches[index].bytes));
    }
    json_put(context, "caches", listed);
    double load[3] = {0};
    (void)getloadavg(load, 3);
    json_put(context, "load_avg", json_pack("[fff]", load[0], load[1], load[2]));
    json_put(context, "hardware_counters", json_boolean(has_counters()));
}

static void describe_build(json_t *context, const Program *program) {
    json_put(context, "executable", json_text(program_invocation_short_name));
    json_put(context, "library_version", json_text(GRIDBENCH_VERSION));
    json_put(context, "library_build_type", json_text(program->optimised ? "release" : "debug"));
    json_put(context, "sanitized", json_boolean(program->sanitized));
    json_put(context, "compiler", json_text(program->compiler));
    json_put(context, "flags", json_text(program->flags ? program->flags : "unknown"));
    if (program->isa_flags) {
        json_put(context, "isa_flags", json_text(program->isa_flags));
    }
    json_put(context, "commit", json_text(program->commit));
    json_t *const openmp = checked(json_pack("{si}", "version", _OPENMP));
    for (char **variable = environ; *variable; variable++) {
        char *const name = arena_printf("%.*s", (int)strcspn(*variable, "="), *variable);
        if (starts_with(name, "OMP_") || starts_with(name, "GOMP_") || starts_with(name, "KMP_")) {
            json_put(openmp, name, json_text(getenv(name)));
        }
    }
    json_put(context, "openmp", openmp);
}

static json_t *describe_study(const gb_study *study) {
    json_t *const described =
        checked(json_pack("{so so s{} s{} s{}}", "summary", json_text(study->summary), "unit",
                          json_text(study->unit), "ideas", "kinds", "sources"));
    FOR_VARIANTS(variant, study) {
        json_put(json_object_get(described, "ideas"), variant->name, json_text(variant->idea));
        if (variant->kind) {
            json_put(json_object_get(described, "kinds"), variant->name, json_text(variant->kind));
        }
        if (variant->source) {
            json_put(json_object_get(described, "sources"), variant->name,
                     json_text(variant->source));
        }
    }
    return described;
}

static void warn_of_conditions(json_t *context, const Program *program, const Plan *plan,
                               Method method) {
    if (frequency_scales()) {
        warn(context, "CPU frequency scaling is on; the 'performance' governor is steadier");
    }
    if (!program->optimised) {
        warn(context, "this is a debug build, without optimisation, so its timings mislead");
    }
    if (program->sanitized) {
        warn(context, "this is a sanitizer build, so its timings mislead");
    }
    if (method.rounds < FEWEST_FOR_INTERVAL) {
        warn(context, "a 95%% interval needs at least %d repetitions, so there is none",
             FEWEST_FOR_INTERVAL);
    }
    FOR_CASES(planned, plan) {
        FOR_EACH(entry, planned->entries, planned->entry_count) {
            const int32_t threads = entry->runner.threads;
            if (threads > cpu_count()) {
                warn(context, "more threads (%d) than CPUs (%d)", threads, cpu_count());
            }
        }
    }
}

json_t *describe_run(const Program *program, const Plan *plan, Method method) {
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&(time_t){time(NULL)}));
    json_t *const context = arena_json(json_pack(
        "{si si ss sb sI sI sf s[]}", "format_version", FORMAT_VERSION, "json_schema_version", 1,
        "date", date, "complete", false, "seed", (json_int_t)method.seed, "repetitions",
        (json_int_t)method.rounds, "budget", method.budget, "warnings"));
    json_put(context, "answers", json_object());
    describe_machine(context);
    describe_build(context, program);
    warn_of_conditions(context, program, plan, method);
    json_put_number(context, "memory_bandwidth", measure_bandwidth(beyond_caches()));
    json_t *const studies = checked(json_object());
    FOR_CASES(planned, plan) {
        json_put(studies, planned->study->name, describe_study(planned->study));
    }
    json_put(context, "studies", studies);
    return context;
}
