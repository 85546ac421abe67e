#include "bench/app/submissions/check/growth.h"

#include "bench/app/submissions/exercises/exercise_study.h"

#include <sys/param.h>

enum { DRAWS = 3, SIZES = 2, MOST_SHAPES = 16, SIZE_RATIO = 32 };

/* The blocks of code that ran are exact, but miss what a library does. The clock sees that too. */
typedef struct {
    double blocks, seconds;
} Work;

static Work work_in(const Outputs *answers) {
    Work work = {.seconds = INFINITY};
    FOR_EACH(answer, answers, DRAWS) {
        work.blocks += (double)answer->header.blocks;
        work.seconds = fmin(work.seconds, answer->header.wall_seconds);
    }
    return work;
}

/* For each shape, some inputs of the small side and then some of the large one. */
static Transcript run_shapes(const TestSession *session, const int64_t sides[SIZES]) {
    const Exercise *const exercise = session->exercise;
    const void *inputs[MOST_SHAPES * SIZES * DRAWS];
    size_t count = 0;
    for (const char *const *shape = exercise_shapes; *shape; shape++) {
        for (uint64_t draw = 0; draw < (uint64_t)SIZES * DRAWS; draw++) {
            gb_case of = exercise->case_at(exercise, sides[draw / DRAWS]);
            of.shape = *shape;
            inputs[count++] =
                arena_adopt(exercise->generate(exercise, &of, draw), exercise->destroy);
        }
    }
    return run_function(session->coverage.traced, write_requests(exercise, "input", inputs, count),
                        (Order){TRACING, count, {.in_all = 0.3}});
}

void find_early_shapes(const TestSession *session, Reach reach, Traits *traits) {
    const double timeable_bytes = 2e5; /* which no code goes through within the clock's noise */
    const Exercise *const exercise = session->exercise;
    const int64_t large = MIN(reach.side, exercise->sides[MODERATE]);
    const double bytes = exercise->bytes_at(exercise, large);
    int64_t small = large;
    while (small > 1 && exercise->bytes_at(exercise, small) > bytes / SIZE_RATIO) {
        small /= 2;
    }
    traits->longest_shape = -1;
    if (!session->coverage.traced || exercise->bytes_at(exercise, small) > bytes / SIZE_RATIO) {
        return;
    }
    const Transcript run = run_shapes(session, (int64_t[]){small, large});
    double longest = 0;
    bool can_tell = bytes >= timeable_bytes;
    for (size_t shape = 0; (shape + 1) * SIZES * DRAWS <= run.count; shape++) {
        const Outputs *const answers = run.answers + shape * SIZES * DRAWS;
        const Work before = work_in(answers);
        const Work after = work_in(answers + DRAWS);
        const bool runs_more_code = after.blocks > 3 * before.blocks;
        can_tell |= runs_more_code;
        if (!runs_more_code && after.seconds < 3 * before.seconds + 5e-7) {
            traits->early_shapes |= (uint32_t)(answers[DRAWS].header.kind == ANSWERED) << shape;
        } else if (after.seconds > 1.5 * longest) {
            longest = after.seconds;
            traits->longest_shape = (int32_t)shape;
        }
    }
    traits->early_shapes = can_tell ? traits->early_shapes : 0;
}
