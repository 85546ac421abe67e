#include "bench/harness/commands/pacing.h"

#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/support.h"

#include <errno.h>
#include <fcntl.h>
#include <gridbench.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

void await_turn(TurnPipes pipes, const char *in_case, size_t round, uint64_t turn) {
    char permit = 0;
    if (dprintf(pipes.requests, "%s\t%020zu\t%020" PRIu64 "\n", in_case, round, turn) < 0 ||
        read(pipes.permits, &permit, 1) != 1) {
        (void)raise(SIGINT);
    }
}

Paced open_pacing(TurnPipes *its_ends) {
    int requests[2];
    int permits[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(permits, O_CLOEXEC) != 0) {
        die(STATUS_FAILED, "cannot make a pipe: %s", strerror(errno));
    }
    *its_ends = (TurnPipes){.requests = requests[1], .permits = permits[0]};
    return (Paced){.requests = checked(fdopen(requests[0], "r")), .permits = permits[1]};
}

static void read_request(Paced *program) {
    size_t capacity = 0;
    free(program->in_case);
    program->in_case = NULL;
    char *tab = NULL;
    while (!tab && getline(&program->in_case, &capacity, program->requests) > 0) {
        tab = strchr(program->in_case, '\t'); /* anything else is a study's own printing */
    }
    if (tab) {
        *tab = '\0';
        program->turn = tab + 1;
    } else {
        free(program->in_case);
        program->in_case = NULL;
    }
}

void await_first_request(Paced *program, TurnPipes its_ends) {
    (void)close(its_ends.requests);
    (void)close(its_ends.permits);
    read_request(program);
}

/* Lots decide the order of the programs' samples of one entry. */
static Paced *next_program(Paced *programs, size_t count, uint64_t *random) {
    Paced *next = NULL;
    uint64_t ties = 0;
    FOR_EACH(program, programs, count) {
        if (program->in_case) {
            int order = next ? strverscmp(program->in_case, next->in_case) : -1;
            order = order ? order : strcmp(program->turn, next->turn);
            ties = order < 0 ? 1 : ties + (order == 0);
            next = order <= 0 && gb_random(random) % ties == 0 ? program : next;
        }
    }
    return next;
}

void grant_turns(Paced *programs, size_t count, uint64_t *random) {
    (void)signal(SIGPIPE, SIG_IGN);
    for (Paced *next; !interrupted() && (next = next_program(programs, count, random));) {
        const unsigned long long round = strtoull(next->turn, NULL, 10);
        if (round < AFTER_ALL_ROUNDS) {
            show_progress("%s, round %llu", next->in_case, round + 1);
        }
        /* If this fails, the program has ended, which reading shows. */
        (void)!write(next->permits, "\n", 1);
        read_request(next);
    }
    close_pacing(programs, count);
}

void close_pacing(const Paced *programs, size_t count) {
    FOR_EACH(program, programs, count) {
        (void)close(program->permits);
        (void)fclose(program->requests);
        free(program->in_case);
    }
}
