#include "bench/app/submissions/build/revisions.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"

#include <unistd.h>

/* No hook runs, and nothing is cached in the repository. `index` may be NULL for the user's own. */
static Process run_git(const char *folder, const char *index, Names arguments) {
    Process git = {.words =
                       COMMAND("env", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
                               index ? arena_printf("GIT_INDEX_FILE=%s", index) : NULL),
                   .folder = folder};
    NAMES_ADD(&git.words, "git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
              "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c",
              "index.sparse=false", "-c", "core.quotePath=false");
    names_extend(&git.words, arguments.items);
    run_programs(&git, 1, NULL);
    return git;
}

static const char *first_line(Capture capture) {
    return arena_printf("%.*s", (int)strcspn(capture.text, "\n"), capture.text);
}

static const char *ask_git(const char *folder, const char *index, Names arguments) {
    const Process git = run_git(folder, index, arguments);
    if (!has_succeeded(&git)) {
        die(STATUS_BAD_USAGE, "--git: %s", first_line(git.errors));
    }
    return git.output.text;
}

/* From the top of the working tree, or NULL if it is outside. The path need not exist. */
static const char *path_from_top(const char *top, const char *path) {
    const char *rest = "";
    const char *existing = path;
    while (access(existing, F_OK) != 0 && !is_listed(existing, ".,/")) {
        rest = arena_printf("/%s%s", basename(existing), rest);
        existing = folder_of(existing);
    }
    const char *const whole = arena_printf("%s%s/", absolute_path(existing), rest);
    const size_t length = strlen(top);
    if (!starts_with(whole, top) || whole[length] != '/' || strstr(rest, "/..")) {
        return NULL;
    }
    return whole[length + 1]
               ? arena_printf("%.*s", (int)(strlen(whole) - length - 2), whole + length + 1)
               : ".";
}

const char *path_in_revision(const Revision *revision, const char *path) {
    const char *const inner = revision->copy ? path_from_top(revision->top, path) : NULL;
    if (!inner) {
        return path;
    }
    FOR_NAMES(submodule, revision->submodules) {
        if (starts_with(arena_printf("%s/", inner), arena_printf("%s/", submodule))) {
            die(STATUS_BAD_USAGE,
                "'%s' is in the submodule '%s', whose files are no part of the revision '%s'. Run "
                "try inside "
                "that submodule, on revisions of its own",
                path, submodule, revision->name);
        }
    }
    const char *const copy = arena_printf("%s/%s", revision->copy, inner);
    if (access(copy, F_OK) == 0) {
        return copy;
    }
    const Process ignored =
        run_git(revision->top, NULL, COMMAND("check-ignore", "-q", "--", inner));
    return has_succeeded(&ignored) ? path : copy;
}

static const char *commit_of(const char *top, const char *name) {
    const Process parsed = run_git(top, NULL,
                                   COMMAND("rev-parse", "--verify", "--quiet", "--end-of-options",
                                           arena_printf("%s^{commit}", name)));
    if (has_succeeded(&parsed)) {
        return first_line(parsed.output);
    }
    const Process remote = run_git(
        top, NULL,
        COMMAND("rev-parse", "--verify", "--quiet", arena_printf("refs/remotes/origin/%s", name)));
    if (has_succeeded(&remote)) {
        die(STATUS_BAD_USAGE, "--git: unknown revision '%s'; did you mean 'origin/%s'?", name,
            name);
    }
    if (starts_with(ask_git(top, NULL, COMMAND("rev-parse", "--is-shallow-repository")), "true")) {
        die(STATUS_BAD_USAGE,
            "--git: the revision '%s' is not in this shallow clone, which has only part of the "
            "history. "
            "Fetch it first, as with 'git fetch --unshallow'",
            name);
    }
    die(STATUS_BAD_USAGE,
        "--git: unknown revision '%s': this repository has no such branch, tag or commit", name);
}

/* Each line of the listing is "MODE OBJECT STAGE<tab>PATH". */
static void check_out(Revision *revision, const char *commit) {
    const char *const index = arena_printf("%s.index", revision->copy);
    make_folders(revision->copy);
    (void)ask_git(revision->top, index, COMMAND("read-tree", commit));
    (void)ask_git(revision->top, index,
                  COMMAND("checkout-index", "--all", arena_printf("--prefix=%s/", revision->copy)));
    char *rest = arena_printf("%s", ask_git(revision->top, index, COMMAND("ls-files", "--stage")));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (starts_with(line, "160000 ") && strchr(line, '\t')) {
            names_add(&revision->submodules, strchr(line, '\t') + 1);
        }
    }
}

static void require_paths(const Revision *revision, const Names *paths) {
    FOR_NAMES(path, *paths) {
        const char *const place = path_in_revision(revision, path);
        if (revision->copy && place == path) {
            die(STATUS_BAD_USAGE, "--git: '%s' is %s, so no revision has it", path,
                path_from_top(revision->top, path) ? "ignored by git" : "outside this repository");
        }
        if (access(place, F_OK) != 0) {
            die(STATUS_BAD_USAGE,
                revision->copy ? "--git: '%s' does not exist in the revision '%s'. If files were "
                                 "added or renamed, name their folder"
                               : "--git: '%s' does not exist in the %s",
                path, revision->name);
        }
    }
}

Revision *check_out_revisions(const Names *names, const Names *paths, size_t *count) {
    const char *const answer = ask_git(NULL, NULL, COMMAND("rev-parse", "--show-toplevel"));
    const char *const top = absolute_path(first_line((Capture){answer, 0}));
    Revision *revisions = NULL;
    FOR_NAMES(name, *names) {
        Revision revision = {
            .name = name, .top = top, .copy = scratch_path(arena_printf("revision-%zu", *count))};
        show_progress("copying %s", name);
        check_out(&revision, commit_of(top, name));
        APPEND(revisions, *count, revision);
    }
    if (*count == 1) {
        APPEND(revisions, *count, ((Revision){.name = WORKING_TREE, .top = top}));
    }
    FOR_EACH(revision, revisions, *count) {
        require_paths(revision, paths);
    }
    return revisions;
}
