/* Copies of a git repository's revisions, in the scratch folder. git only ever reads the user's
 * repository, and gets an index file of its own, so even a kill leaves nothing changed there. */
#pragma once

#include "bench/app/submissions/build/sources.h"

#define WORKING_TREE "working tree"

typedef struct {
    const char *name; /* as typed */
    const char *top;  /* of the user's working tree */
    const char *copy; /* NULL for the working tree itself */
    Names submodules; /* their paths from the top */
} Revision;

/* With one name, the working tree follows it. Dies, naming the cause, unless each revision has each
 * of the paths. */
Revision *check_out_revisions(const Names *names, const Names *paths, size_t *count);

/* Where a path, as it is typed in this folder, lies in that revision. One that is outside the
 * repository, or that git ignores, stays as it is. */
const char *path_in_revision(const Revision *revision, const char *path);
