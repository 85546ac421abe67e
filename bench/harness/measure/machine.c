/* The context. It names no host and no path, since result files get published. */
#include "bench/harness/measure/machine.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/measure/team.h"
#include "bench/harness/results/formats.h"

#include <errno.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static void put_field(json_t *context, const char *key, const char *path, const char *field) {
    char *const value = read_field(path, field);
    if (value) {
        json_put(context, key, json_text(value));
    }
    free(value);
}

static bool frequency_scales(void) {
    char *const governor = read_text("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    const bool scales = governor && !same_text(governor, "performance\n");
    free(governor);
    return scales;
}

static json_t *describe_caches(void) {
    static const int names[] = {_SC_LEVEL1_DCACHE_SIZE, _SC_LEVEL2_CACHE_SIZE,
                                _SC_LEVEL3_CACHE_SIZE};
    json_t *const caches = checked(json_array());
    for (int level = 1; level <= 3; level++) {
        const json_int_t size = sysconf(names[level - 1]);
        if (size > 0) {
            json_push(caches, json_pack("{ss si sI}", "type", level == 1 ? "Data" : "Unified",
                                        "level", level, "size", size));
        }
    }
    return caches;
}

static void describe_machine(json_t *context) {
    struct utsname system = {0};
    (void)uname(&system);
    json_put(context, "cpu_model", json_text(system.machine)); /* AArch64 gives no name */
    put_field(context, "cpu_model", "/proc/cpuinfo", "model name");
    put_field(context, "cpu_family", "/proc/cpuinfo", "cpu family");
    put_field(context, "cpu_model_number", "/proc/cpuinfo", "model\t");
    json_put(context, "architecture", json_text(system.machine));
    json_put(context, "num_cpus", json_integer(cpu_count()));
    char *const megahertz = read_field("/proc/cpuinfo", "cpu MHz");
    json_put(context, "mhz_per_cpu", json_integer(megahertz ? strtol(megahertz, NULL, 10) : 0));
    free(megahertz);
    json_put(context, "cpu_scaling_enabled", json_boolean(frequency_scales()));
    json_put(context, "caches", describe_caches());
    double load[3] = {0};
    (void)getloadavg(load, 3);
    json_put(context, "load_avg", json_pack("[fff]", load[0], load[1], load[2]));
}

static void describe_build(json_t *context, const Program *program) {
    json_put(context, "executable", json_text(program_invocation_short_name));
    json_put(context, "library_version", json_text(GRIDBENCH_VERSION));
    json_put(context, "library_build_type", json_text(program->optimised ? "release" : "debug"));
    json_put(context, "sanitized", json_boolean(program->sanitized));
    json_put(context, "compiler", json_text(program->compiler));
    json_put(context, "flags", json_text(program->flags));
    json_put(context, "commit", json_text(program->commit));
    json_t *const openmp = checked(json_pack("{si}", "version", _OPENMP));
    for (char **variable = environ; *variable; variable++) {
        const char *const equals = strchr(*variable, '=');
        if (equals && (strncmp(*variable, "OMP_", 4) == 0 || strncmp(*variable, "GOMP_", 5) == 0)) {
            char *const name = checked(strndup(*variable, (size_t)(equals - *variable)));
            json_put(openmp, name, json_text(equals + 1));
            free(name);
        }
    }
    json_put(context, "openmp", openmp);
}

static json_t *describe_studies(const Plan *plan) {
    json_t *const studies = checked(json_object());
    for (const PlannedCase *planned = plan->cases; planned < plan->cases + plan->count; planned++) {
        const gb_study *const study = planned->study;
        json_t *const ideas = checked(json_object()), *const described = checked(json_object());
        for (size_t index = 0; index < study->variant_count; index++) {
            json_put(ideas, study->variants[index].name, json_text(study->variants[index].idea));
        }
        json_put(described, "summary", json_text(study->summary));
        json_put(described, "unit", json_text(study->unit));
        json_put(described, "ideas", ideas);
        json_put(studies, study->name, described);
    }
    return studies;
}

static void measure_limits(Bench *bench) {
    json_t *const peaks = checked(json_object());
    for (size_t isa = 0; isa < ISA_COUNT; isa++) {
        bench->vector_peaks[isa] = measure_vector_peak(isa_names[isa]);
        if (isfinite(bench->vector_peaks[isa])) {
            json_put(peaks, isa_names[isa], json_real(bench->vector_peaks[isa]));
        }
    }
    json_put(bench->results.context, "vector_peak", peaks);
    const double bandwidth = measure_bandwidth(beyond_caches(), 1);
    if (isfinite(bandwidth)) {
        json_put(bench->results.context, "memory_bandwidth", json_real(bandwidth));
    }
}

Bench bench_open(const Program *program, const Plan *plan, Method method) {
    json_t *const context = checked(json_object());
    Bench bench = {method, .results = {.context = context}, .clock_resolution = clock_resolution()};
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&(time_t){time(NULL)}));
    json_put(context, "format_version", json_integer(FORMAT_VERSION));
    json_put(context, "json_schema_version", json_integer(1));
    json_put(context, "date", json_text(date));
    json_put(context, "complete", json_false());
    describe_machine(context);
    describe_build(context, program);
    json_put(context, "seed", json_integer((json_int_t)method.seed));
    json_put(context, "repetitions", json_integer((json_int_t)method.rounds));
    json_put(context, "budget", json_real(method.budget));
    json_put(context, "warnings", checked(json_array()));

    const int refusal = counters_open(&bench.counters);
    json_put(context, "hardware_counters", json_boolean(refusal == 0));
    if (refusal) {
        say("no hardware counters here (perf_event_open: %s), so those fields are left out",
            strerror(refusal));
    }
    warn_of_conditions(&bench, plan);
    measure_limits(&bench);
    json_put(context, "studies", describe_studies(plan));
    return bench;
}

void bench_close(Bench *bench) {
    results_free(&bench->results);
    forecast_free(&bench->forecast);
    counters_close(&bench->counters);
}
