#!/usr/bin/env bash
# try --git, and the manual's job for CI.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
git init -q -b main repository
mkdir repository/{src,include,bench}
cp "$source_dir/examples/histogram/histogram.c" repository/bench/score.c
echo '#define VALUES 256
#define DELAY 1000' >repository/include/score.h
{
    echo '#include "score.h"
int usleep(unsigned);
int main(void) { return 0; }'
    sed 's/value < 256/value < VALUES/; s/^void histogram.*/& if (n == 70000) usleep(DELAY);/' "$source_dir/examples/histogram/plain.c"
} >repository/src/score.c
in_repository() { env -C repository "$@"; }
commit() { in_repository git add bench include src && in_repository git commit -qm "$1" && in_repository git tag "$1"; }
state() { (cd repository && find .git src include -type f -print0 | sort -z | xargs -0 cksum); }
commit v1

# A bug in a header, from a subfolder.
sed -i 's/256/255/' repository/include/score.h
before=$(state)
exits 1 env -C repository/bench gridbench try score.c --git main ../src/score.c --cflags -I../include --size 64 --format json "${brief[@]}"
holds out 'map([.name, .verdict]) == [["main", "accepted"], ["working tree", "wrong answer"]]'
[[ $(state) == "$before" ]] || fail "the repository was changed"

sed -i 's/255/256/; s/1000/9000/' repository/include/score.h
commit v2
echo "int other;" >repository/src/other.c
commit v3
refuses 2 "unknown revision 'v9'" in_repository gridbench try bench/score.c --git v9 src/score.c
refuses 2 "'src/other.c' does not exist in the revision 'v1'" in_repository gridbench try bench/score.c --git v1,v3 src/other.c
git clone -q --depth 1 --no-tags "file://$PWD/repository" shallow
refuses 2 "shallow" env -C shallow gridbench try bench/score.c --git HEAD~1 src/score.c
in_repository git update-index --add --cacheinfo "160000,$(in_repository git rev-parse HEAD),vendor"
in_repository git commit -qm submodule
refuses 2 "submodule" in_repository gridbench try bench/score.c --git HEAD vendor/score.c
in_repository git reset -q --hard v3
refuses 2 "repository" env GIT_CEILING_DIRECTORIES="$work" gridbench try repository/bench/score.c --git main repository/src/score.c
[[ ${SANITIZED:-0} == 0 ]] || exit 0

# A history, in a linked worktree. Sleeping makes the change certain.
in_repository git worktree add -q ../linked
exits 0 env -C linked gridbench try bench/score.c --git v1,v2,v3 src/score.c --cflags -Iinclude --size 70000 "${brief[@]}"
exits 0 env -C linked gridbench report
has linked/results/latest/details.md "score-history.svg"
has linked/results/latest/chart-data/index.txt "the time changed at v2 \([0-9.]+× slower\)"
[[ $(grep -o 'v[123]' linked/results/latest/chart-data/score-history.txt | xargs) == "v1 v2 v3" ]] || fail "the revisions are out of order"

# The last step of the manual's job, with the gate at the size that sleeps.
sed -n '/^          status=0/,/exit/s/^          //p' "$source_dir/docs/exercises.md" | sed "s/--threshold/--size 70000 ${brief[*]} &/" >job.sh
exits 1 in_repository env BASE=v1 GITHUB_STEP_SUMMARY="$work/summary.md" bash -eo pipefail "$work/job.sh"
has summary.md "^  working tree .* slower"
has summary.md "REGRESSION"
