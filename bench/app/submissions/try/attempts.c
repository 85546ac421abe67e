#include "bench/app/submissions/try/attempts.h"

#include "bench/harness/base/files.h"
#include "bench/harness/commands/destination.h"

static Submission *previous_in(const TryJob *job) {
    Submission *const last = &job->submissions.items[job->submissions.count - 1];
    return last->is_previous ? last : NULL;
}

Submission *lone_file(const TryJob *job) {
    const size_t count = job->submissions.count - (previous_in(job) != NULL);
    Submission *const last = &job->submissions.items[count - 1];
    const bool is_lone = job->exercise && count <= 1U + job->subject->has_reference &&
                         !*last->variation && !last->revision;
    const SourceFile *const file = last->files.items;
    return is_lone && last->files.count == 1 && file->is_named && file->role == SOURCE_CODE ? last
                                                                                            : NULL;
}

/* The file's path is taken from this folder, so that it is the same however it is typed. */
static const char *attempt_path(const TryJob *job, const Submission *file) {
    const char *const here = arena_printf("%s/", absolute_path(".")), *const path =
                                                                          absolute_path(file->path);
    const char *const name =
        escaped(starts_with(path, here) ? path + strlen(here) : path, "/%", "%%%02X");
    return arena_printf(RESULTS_FOLDER "/attempts/%s/%s", job->exercise->name,
                        name + (strlen(name) > 200 ? strlen(name) - 200 : 0));
}

void add_previous_attempt(TryJob *job) {
    const Submission *const file = lone_file(job);
    const char *const text = file ? read_text(attempt_path(job, file)) : NULL;
    if (!text || same_text(text, file->files.items->text)) {
        return;
    }
    Submission previous = *file;
    previous.name = arena_printf("%s (last attempt)", file->name);
    previous.folder = scratch_path("build-previous");
    previous.is_previous = true;
    previous.files.items = arena_calloc(1, sizeof(SourceFile));
    *previous.files.items = *file->files.items;
    previous.files.items->text = text;
    APPEND(job->submissions.items, job->submissions.count, previous);
}

/* A function that is too slow for the new size is left to the timing's budget. */
void align_previous_attempt(TryJob *job) {
    Submission *const previous = previous_in(job);
    const Submission *const file = previous ? lone_file(job) : NULL;
    if (!file) {
        return;
    }
    const bool is_comparable = is_ranked(previous) && previous->traits.kind == file->traits.kind;
    if (is_ranked(file) && !is_comparable) {
        say("your last attempt is left out, since it %s",
            is_ranked(previous) ? "is another kind of file" : "is no longer accepted");
    }
    previous->traits.size = file->traits.size;
    job->submissions.count -= !is_comparable || !is_ranked(file);
}

void keep_attempt(const TryJob *job) {
    const Submission *const file = lone_file(job);
    if (file && file->finding.verdict == ACCEPTED && can_keep_results()) {
        make_folders(folder_of(attempt_path(job, file)));
        write_text_file(attempt_path(job, file), file->files.items->text);
    }
}
