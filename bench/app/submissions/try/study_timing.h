/* Timing several builds of a study together.
 *
 * Theory of operation. Each build has a timing helper of its own, and so its own libraries, inputs
 * and workers, as it would in a program of its own. The helpers take turns slice by slice, as the
 * programs in `compare` do. After each case, each helper writes its outputs to a file, and then
 * holds them against the others' files. An earlier build is the more trusted. */
#pragma once

#include "bench/app/submissions/try/parts.h"

/* `time` is what each helper does with its program. A build that crashes outside its variants gets
 * that verdict, and the others go on. */
Status time_in_turns(TryJob *job, Parts parts, ProgramUse time, Results *run);
