#include "bench/harness/commands/pace.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/measure/team.h"
#include "bench/harness/results/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static int by_name(const void *a, const void *b) {
    return strverscmp(((const PlannedCase *)a)->name, ((const PlannedCase *)b)->name);
}

void prepare_for_pacing(Plan *plan) {
    qsort(plan->cases, plan->count, sizeof *plan->cases, by_name);
    team_use_first_cpu();
}

void await_turn(void *case_name, size_t round, uint64_t turn) {
    printf("%s\t%020zu\t%020" PRIu64 "\n", (const char *)case_name, round, turn);
    if (fflush(stdout) != 0 || getchar() == EOF) {
        (void)raise(SIGINT); /* the conductor has gone */
    }
}

typedef struct {
    pid_t process;
    FILE *requests;
    int permits;
    char *line; /* the case's name; NULL once the program has ended */
    const char *turn;
    char *file;
} Player;

static void hear(Player *player) {
    size_t capacity = 0;
    free(player->line);
    player->line = NULL;
    char *tab = NULL;
    while (!tab && getline(&player->line, &capacity, player->requests) > 0) {
        tab = strchr(player->line, '\t'); /* anything else is a study's own printing */
    }
    if (tab) {
        *tab = '\0';
        player->turn = tab + 1;
    } else {
        free(player->line);
        player->line = NULL;
    }
}

static Names command_line(const Arguments *arguments, const char *program, const char *file) {
    Names words = {0};
    names_take(&words, format_text("%s%s", strchr(program, '/') ? "" : "./", program));
    names_split(&words, "run,--paced,--benchmark_out");
    names_add(&words, file);
    for (const GivenOption *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        for (const Option *option = selection_options; option->name; option++) {
            if (same_text(option->name, given->name)) {
                names_take(&words, format_text("--%s=%s", given->name, given->value));
            }
        }
    }
    return words;
}

static Player start_player(const Arguments *arguments, size_t side) {
    Player player = {.file = scratch_path(side ? "new.json" : "old.json")};
    int requests[2], permits[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(permits, O_CLOEXEC) != 0) {
        die(STATUS_FAILED, "cannot make a pipe: %s", strerror(errno));
    }
    Names words = command_line(arguments, arguments->operands[side], player.file);
    player.process = start_program((const char *const *)words.items,
                                   (Launch){permits[0], .output = requests[1]});
    if (player.process < 0) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", arguments->operands[side], strerror(errno));
    }
    names_free(&words);
    (void)close(permits[0]);
    (void)close(requests[1]);
    player.permits = permits[1];
    player.requests = checked(fdopen(requests[0], "r"));
    hear(&player);
    return player;
}

/* A coin decides between the two samples of one entry. */
static Player *next_player(Player players[2], uint64_t *coin) {
    if (!players[0].line || !players[1].line) {
        return players[0].line ? &players[0] : players[1].line ? &players[1] : NULL;
    }
    int order = strverscmp(players[0].line, players[1].line);
    order = order ? order : strcmp(players[0].turn, players[1].turn);
    return &players[order ? order > 0 : gb_random(coin) % 2 == 1];
}

/* Its exit status. */
static int end_player(Player *player) {
    (void)close(player->permits);
    while (player->line) {
        hear(player);
    }
    (void)fclose(player->requests);
    const int status = wait_for_program(player->process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void conduct(const Arguments *arguments, Results results[2]) {
    catch_interrupts();
    (void)signal(SIGPIPE, SIG_IGN);
    Player players[2];
    players[0] = start_player(arguments, 0);
    players[1] = start_player(arguments, 1);
    uint64_t coin = option_seed(arguments);
    for (Player *player; !interrupted() && (player = next_player(players, &coin));) {
        show_progress("%s, round %ld", player->line, strtol(player->turn, NULL, 10) + 1);
        if (write(player->permits, "\n", 1) != 1) {
            break;
        }
        hear(player);
    }
    const int statuses[] = {end_player(&players[0]), end_player(&players[1])};
    for (size_t side = 0; side < 2; side++) {
        /* A wrong variant fails a run, and still leaves a file that says so. */
        const bool finished = statuses[side] == STATUS_OK || statuses[side] == STATUS_FAILED;
        if (interrupted() || !finished || access(players[side].file, R_OK) != 0) {
            die(interrupted()                        ? STATUS_INTERRUPTED
                : statuses[side] == STATUS_BAD_USAGE ? STATUS_BAD_USAGE
                                                     : STATUS_FAILED,
                "'%s' did not finish a gridbench run", arguments->operands[side]);
        }
        results[side] = load_results(players[side].file);
        free(players[side].file);
    }
}
