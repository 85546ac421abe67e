#include "bench/app/submissions/build/flags.h"

#include "bench/harness/base/files.h"

#include <unistd.h>

static const char *own_path(const Submission *submission, const char *path) {
    if (submission->revision) {
        return path_in_revision(submission->revision, path);
    }
    const char *const inner = arena_printf("%s/%s", submission->path, path);
    return *path != '/' && !starts_with(path, "..") && access(inner, F_OK) == 0 ? inner : path;
}

/* The option that this flag starts with, if that takes a path. */
static const char *path_option(const char *flag) {
    static const char *const options[] = {"-I",       "-L",         "-iquote",
                                          "-isystem", "-idirafter", "-include"};
    FOR_EACH(option, &options[0], COUNT_OF(options)) {
        if (starts_with(flag, *option)) {
            return *option;
        }
    }
    return NULL;
}

Names users_flags(const Submission *submission, Language language) {
    const Names typed = split_command("cflags", submission->flags);
    const Names words = words_for_language(&typed, language);
    Names flags = {0};
    for (size_t index = 0; index < words.count; index++) {
        const char *const word = words.items[index];
        const char *const option = path_option(word);
        const char *const path = !option                ? NULL
                                 : word[strlen(option)] ? word + strlen(option)
                                                        : words.items[++index];
        if (!path) {
            names_add(&flags, word);
            continue;
        }
        const char *const own = own_path(submission, path);
        NAMES_ADD(&flags, option, own);
        /* A class may share headers too, but a revision must not see another's. */
        if (own != path && !submission->revision && !same_text(option, "-include")) {
            NAMES_ADD(&flags, option, path);
        }
    }
    return flags;
}

Names include_flags(const Submission *submission, const Exercise *exercise,
                    const SourceFile *file) {
    const bool is_exercise = exercise && file->place == exercise->path;
    Names flags =
        COMMAND("-I", include_folder(), is_exercise ? NULL : "-iquote", folder_of(file->place));
    const char *const place = submission->revision
                                  ? path_in_revision(submission->revision, submission->path)
                                  : submission->path;
    NAMES_ADD(&flags, "-iquote", is_folder(place) ? place : folder_of(place));
    NAMES_ADD(&flags, is_folder(place) ? "-I" : NULL, place);
    FOR_FILES(header, submission->files) {
        NAMES_ADD(&flags, header->role == HEADER && header->is_named ? "-iquote" : NULL,
                  folder_of(header->place));
    }
    if (!exercise || !exercise->path) {
        return flags;
    }
    const char *const beside = folder_of(exercise->path);
    if (submission->revision && path_in_revision(submission->revision, beside) != beside) {
        const char *const own = path_in_revision(submission->revision, beside);
        make_folders(own); /* so that "../include/x.h" leads into the revision, which may lack the
                              exercise */
        NAMES_ADD(&flags, "-iquote", own);
    }
    NAMES_ADD(&flags, "-iquote", beside);
    return flags;
}

Names library_folders(const Submission *submission) {
    const Names flags = users_flags(submission, C_LANGUAGE);
    Names folders = {0};
    for (size_t index = 0; index + 1 < flags.count; index++) {
        NAMES_ADD(&folders, same_text(flags.items[index], "-L")
                                ? absolute_path(flags.items[index + 1])
                                : NULL);
    }
    return folders;
}
