/* The steps of `try`, in order: build, check, time, rank, keep and profile. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

Status carry_out(TryJob *job);
