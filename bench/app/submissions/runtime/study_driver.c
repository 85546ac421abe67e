/* The program in which `gridbench try` runs one variant of a user's study under the sanitizers.
 *
 *     study_driver LIBRARY STUDY VARIANT ISA THREADS ROWS COLUMNS SHAPE
 *
 * It stands in for gridbench's library: the study's own main() calls gb_main(), and arrives here.
 * Without arguments, it prints its compiler's name. */
#include <dlfcn.h>
#include <gridbench.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIBRARY = 1, STUDY, VARIANT, ISA, THREADS, ROWS, COLUMNS, SHAPE, WORDS };

static char **words;

bool gb_close(double expected, double actual, double relative, double absolute) {
    return expected == actual ||
           fabs(expected - actual) <= fmax(absolute, relative * fmax(fabs(expected), fabs(actual)));
}

/* The output has exactly its size. A call that fails is for the timing to report. */
static void call_once(const gb_study *study, const gb_variant *variant) {
    const gb_case named = {strtoll(words[ROWS], NULL, 10), strtoll(words[COLUMNS], NULL, 10),
                           .shape = *words[SHAPE] ? words[SHAPE] : NULL};
    void *const input =
        study->generate(strcmp(words[SHAPE], "input") == 0 ? study->cases : &named, 1, study->data);
    if (!input) {
        return;
    }
    const size_t bytes = study->output_size_of ? study->output_size_of(input) : study->output_size;
    void *output = NULL;
    if (posix_memalign(&output, 64, bytes) == 0) {
        (void)variant->run(&(gb_call){input, memset(output, 0xFE, bytes),
                                      (int32_t)strtol(words[THREADS], NULL, 10),
                                      .data = variant->data});
    }
    free(output);
    (study->destroy ? study->destroy : free)(input);
}

int gb_main_as_built(int argc, char **argv, const gb_study *studies, size_t study_count,
                     const char *compiler, bool optimised, bool sanitized) {
    (void)argc, (void)argv, (void)compiler, (void)optimised, (void)sanitized;
    for (const gb_study *study = studies; study < studies + study_count; study++) {
        for (size_t index = 0; index < study->variant_count; index++) {
            const gb_variant *const variant = &study->variants[index];
            if (strcmp(study->name, words[STUDY]) == 0 &&
                strcmp(variant->name, words[VARIANT]) == 0 &&
                strcmp(variant->isa ? variant->isa : "baseline", words[ISA]) == 0) {
                call_once(study, variant);
            }
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc < WORDS) {
        return puts(GB_COMPILER) < 0;
    }
    words = argv;
    void *const library = dlopen(words[LIBRARY], RTLD_NOW);
    int (*start)(int argc, char **argv) = NULL;
    if (!library || !(*(void **)&start = dlsym(library, "main"))) {
        return fprintf(stderr, "%s\n", dlerror()) > 0;
    }
    return start(1, (char *[]){words[STUDY], NULL});
}
