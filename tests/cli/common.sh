# shellcheck shell=bash
# Sourced by each test, whose first argument is the build folder. Starts in an empty folder.
set -euo pipefail

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_dir=$(cd "$1" && pwd)
export PATH="$build_dir:$build_dir/tests:$PATH" OMP_WAIT_POLICY=passive
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck disable=SC2034
cases=$source_dir/data/cases
# shellcheck disable=SC2034
sample=$source_dir/tests/fixtures/format-1.json
# shellcheck disable=SC2034
brief=(--benchmark_min_time 0.0005 --benchmark_repetitions 6)

# A build that only repeats the tests sets THINNING, which divides the counts that go through this.
thinned() {
    echo $((($1 + ${THINNING:-1} - 1) / ${THINNING:-1}))
}

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*"
    tail -n 15 out err 2>/dev/null | cut -c 1-200
    exit 1
}

# Runs a command, leaving its streams in the files `out` and `err`.
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "'$*' exited $status, not $expected"
}

has() {
    grep -qE -- "$2" "$1" || fail "$1 lacks '$2'"
}

lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    ! grep -qE -- "$2" "$1" || fail "$1 has '$2'"
}

prints() {
    local expected=$1
    shift
    exits 0 "$@"
    [[ $(<out) == "$expected" ]] || fail "'$*' did not print '$expected'"
}

refuses() {
    local status=$1 words=$2
    shift 2
    exits "$status" "$@"
    has err "$words"
}

holds() {
    jq -e "$2" "$1" >/dev/null || fail "in $1, not true: $2"
}

# Runs a command, and sends it SIGNAL or SIGINT once the command `ready` succeeds with its process id.
interrupt_when() {
    local ready=$1 status=0
    shift
    env --default-signal=INT "$@" >out 2>err &
    until "$ready" $!; do
        kill -0 $! || fail "'$*' ended by itself"
        sleep 0.05
    done
    kill -"${SIGNAL:-INT}" $!
    wait $! || status=$?
    ((status == 130)) || fail "'$*' exited $status after an interrupt"
}
