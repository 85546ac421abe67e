#include "bench/app/submissions/exercises/layout.h"

#include "bench/app/submissions/runtime/blocks.h"
#include "bench/app/submissions/runtime/usage.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/json.h"
#include "bench/harness/base/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };

static pid_t server;
static int channel; /* the socket between the two processes */

static void *allocate(size_t alignment, size_t bytes) {
    return aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

void *allocate_aligned(const Maker *maker, const Array *array) {
    (void)maker;
    return allocate(MAX(array->alignment, CACHE_LINE), bytes_of(&array->part));
}

void *allocate_call(const gb_exercise *exercise) {
    return checked(allocate(CACHE_LINE, exercise->call_size));
}

/* In the server */

static void refuse(const char *reason) {
    Layout layout = {0};
    snprintf(layout.refusal, sizeof layout.refusal, "%s", reason);
    (void)send(channel, &layout, sizeof layout, MSG_NOSIGNAL);
    _exit(0);
}

/* prepare() needs a whole call around it, so that is made only for the first input of a size. */
static double bytes_of_objects(const gb_exercise *exercise, const Maker *maker, void *call) {
    static json_t *known;
    known = known ? known : arena_json(json_object());
    const char *const size = arena_printf("%.0f", maker->bytes);
    if (exercise->prepare && !json_object_get(known, size)) {
        const double before = heap_bytes();
        exercise->prepare(call);
        json_put_number(known, size, heap_bytes() - before);
        exercise->run(call);
        exercise->finish(call);
    }
    return fmax(0, number_in(known, size));
}

static Layout lay_out(const gb_exercise *exercise, void *call, Recipe recipe) {
    Maker maker = {
        .recipe = recipe, .mode = OUTLINING, .allocate = allocate_between_guards, .refuse = refuse};
    const double before = heap_bytes();
    if (!make_call(&maker, exercise, call)) {
        refuse("gb_assume() leaves out every input of the size that is to be timed. Let make() "
               "rewrite an "
               "input to fit, or choose another --size");
    }
    Layout layout = {.recipe = maker.recipe,
                     .array_count = maker.array_count,
                     .relative = maker.callbacks.relative,
                     .absolute = maker.callbacks.absolute,
                     .held_bytes = fmax(0, heap_bytes() - before)};
    memcpy(layout.arrays, maker.arrays, sizeof layout.arrays);
    layout.held_bytes += bytes_of_objects(exercise, &maker, call);
    exercise->destroy(call);
    return layout;
}

static _Noreturn void serve(const char *path) {
    release_interrupts();
    void *const library = dlopen(path, RTLD_NOW);
    const gb_exercise *const exercise = library ? dlsym(library, "gridbench_exercise") : NULL;
    if (!exercise) {
        die(STATUS_FAILED, "cannot load the exercise: %s", dlerror());
    }
    void *const call = allocate_call(exercise);
    for (Recipe recipe; recv(channel, &recipe, sizeof recipe, 0) == sizeof recipe;) {
        const Layout layout = lay_out(exercise, call, recipe);
        (void)send(channel, &layout, sizeof layout, MSG_NOSIGNAL);
    }
    _exit(0);
}

/* In the supervisor */

static void start_server(const char *library) {
    int ends[2];
    if (server) {
        (void)close(channel);
    }
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        die(STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    }
    server = start_helper();
    channel = ends[server == 0];
    (void)close(ends[server != 0]);
    if (server == 0) {
        serve(library);
    }
}

Layout layout_of(const char *library, Recipe recipe) {
    if (!server || waitpid(server, NULL, WNOHANG) != 0) { /* running any tool ends it */
        start_server(library);
    }
    Layout layout;
    if (send(channel, &recipe, sizeof recipe, MSG_NOSIGNAL) != sizeof recipe ||
        recv(channel, &layout, sizeof layout, 0) != sizeof layout) {
        stop_if_interrupted();
        die(STATUS_FAILED, "the exercise or the reference failed while it made an input to time");
    }
    if (*layout.refusal) {
        die(STATUS_BAD_USAGE, "the exercise is at fault, and no submission: %.399s",
            layout.refusal);
    }
    return layout;
}
