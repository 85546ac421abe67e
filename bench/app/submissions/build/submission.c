/* From the command line to the builds that it asks for. */
#include "bench/app/submissions/build/submission.h"

#include "bench/harness/base/files.h"

enum { MOST_BUILDS = 1000 };

const Kind function_kind = {.name = "function",
                            .visibility = "-fvisibility=hidden",
                            .is_library = true,
                            .is_function = true};
const Kind program_kind = {.name = "program"};
const Kind study_kind = {
    .name = "function", .visibility = "-fvisibility=protected", .is_library = true};
const Kind variant_kind = {.name = "rung", .is_library = true};

const char *built_file(const Submission *submission, BuildKind kind) {
    static const char *const names[BUILD_KINDS] = {"plain", "sanitized", "traced", "counting",
                                                   "race"};
    return file_in(submission, names[kind]);
}

/* One value of one option. */
typedef struct {
    const char *label;
    Compiler *compiler; /* or NULL */
    const char *flags;
} Choice;

/* Replaces each submission by one for each choice. */
static void vary(Submissions *submissions, const Choice *choices, size_t count) {
    Submissions varied = {0};
    if (submissions->count * count > MOST_BUILDS) {
        die(STATUS_BAD_USAGE, "these options ask for more than %d builds", MOST_BUILDS);
    }
    FOR_SUBMISSIONS(submission, submissions) {
        FOR_EACH(choice, choices, count) {
            Submission build = *submission;
            if (choice->compiler) {
                build.compiler = choice->compiler;
            } else {
                build.flags = arena_printf("%s %s", build.flags, choice->flags);
            }
            build.variation =
                arena_printf(count > 1 ? "%s %s" : "%s", build.variation, choice->label);
            APPEND(varied.items, varied.count, build);
        }
    }
    if (count) {
        *submissions = varied;
    }
}

static void vary_compiler(Submissions *submissions, const Names *compilers) {
    Choice *const choices = arena_calloc(compilers->count, sizeof *choices);
    size_t count = 0;
    do {
        const char *const typed = compilers->count ? compilers->items[count] : NULL;
        choices[count] = (Choice){typed, .compiler = name_compiler(typed)};
    } while (++count < compilers->count);
    vary(submissions, choices, count);
}

/* "-O2,-O3" is two values. Any other comma is part of a flag, as in -fsanitize=a,b or -Wp,-DX. */
static void vary_flags(Submissions *submissions, const Names *given) {
    Choice *choices = NULL;
    size_t count = 0;
    FOR_NAMES(text, *given) {
        const char *word = text;
        for (const char *at = text; *at; at++) {
            if (at[0] == ',' && at[1] == '-' && !fits_pattern(word, "@(-W?,|-X)*")) {
                const char *const flags = arena_printf("%.*s", (int)(at - text), text);
                APPEND(choices, count, ((Choice){flags, .flags = flags}));
                word = text = at + 1;
            } else if (*at == ' ') {
                word = at + 1;
            }
        }
        APPEND(choices, count, ((Choice){text, .flags = text}));
    }
    vary(submissions, choices, count);
}

/* "TILE=8,16" gives "TILE=8" and "TILE=16". */
static void vary_macro(Submissions *submissions, const char *text) {
    const int length = (int)strcspn(text, "=");
    if (length == 0) {
        die(STATUS_BAD_USAGE, "-D: expected NAME=VALUE,..., found '%s'", text);
    }
    Names values = names_split(text + length + (text[length] == '=')), definitions = {0};
    FOR_NAMES(value, values) {
        names_add_once(&definitions,
                       text[length] ? arena_printf("%.*s=%s", length, text, value) : text);
    }
    Choice *choices = NULL;
    size_t count = 0;
    FOR_NAMES(definition, definitions) {
        const char *const flag = arena_printf("-D%s", escaped(definition, " \t\"'\\", "\\%c"));
        APPEND(choices, count, ((Choice){definition, .flags = flag}));
    }
    vary(submissions, choices, count);
}

/* A file goes by its own name, unless another has that too. Then as many folders as tell them
 * apart. */
static const char *name_among(const char *path, const Names *paths) {
    const char *name = basename(path);
    FOR_NAMES(other, *paths) {
        while (name > path && !same_text(other, path) && ends_with(other, name) &&
               (same_text(other, name) || other[strlen(other) - strlen(name) - 1] == '/')) {
            const char *const slash = memrchr(path, '/', (size_t)(name - 1 - path));
            name = slash ? slash + 1 : path;
        }
    }
    return name;
}

static Submission new_submission(const char *name, const char *path) {
    return (Submission){.name = name,
                        .path = path,
                        .variation = "",
                        .flags = "-O2",
                        .traits = {.kind = &function_kind, .isa = "baseline"}};
}

static Submissions one_for_each_path(const Names *paths, const Names *reserved) {
    Submissions submissions = {0};
    FOR_NAMES(path, *paths) {
        const char *const name = name_among(path, paths);
        Submission submission =
            new_submission(names_contain(reserved, name) ? arena_printf("%s/", name) : name, path);
        submission.finding = read_sources(path, path, &submission.files);
        APPEND(submissions.items, submissions.count, submission);
    }
    return submissions;
}

static Submissions one_for_each_revision(const Names *paths, const BuildChoices *choices) {
    size_t count = 0;
    const Revision *const revisions = check_out_revisions(&choices->revisions, paths, &count);
    Submissions submissions = {0};
    FOR_EACH(revision, revisions, count) {
        Submission submission = new_submission(names_contain(&choices->reserved, revision->name)
                                                   ? arena_printf("%s (git)", revision->name)
                                                   : revision->name,
                                               paths->count ? paths->items[0] : ".");
        submission.revision = revision;
        FOR_NAMES(path, *paths) {
            if (is_ranked(&submission)) {
                submission.finding =
                    read_sources(path, path_in_revision(revision, path), &submission.files);
            }
        }
        APPEND(submissions.items, submissions.count, submission);
    }
    return submissions;
}

Submissions list_submissions(const Names *given, const BuildChoices *choices) {
    Names paths = {0};
    FOR_NAMES(path, *given) {
        int length = (int)strlen(path);
        while (length > 1 && path[length - 1] == '/') {
            length--;
        }
        names_add(&paths, arena_printf("%.*s", length, path));
    }
    Submissions submissions = choices->revisions.count
                                  ? one_for_each_revision(&paths, choices)
                                  : one_for_each_path(&paths, &choices->reserved);
    vary_compiler(&submissions, &choices->compilers);
    vary_flags(&submissions, &choices->flags);
    FOR_NAMES(macro, choices->macros) {
        vary_macro(&submissions, macro);
    }
    json_t *const copies = arena_json(json_object());
    FOR_SUBMISSIONS(submission, &submissions) {
        const char *const name =
            valid_text(arena_printf("%s%s", submission->name, submission->variation));
        submission->name = arena_printf("%s%s", name, copy_mark(copies, name));
        submission->folder =
            scratch_path(arena_printf("build-%td", submission - submissions.items));
    }
    return submissions;
}
