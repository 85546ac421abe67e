#!/usr/bin/env bash
# Code that `try` compiled harms nothing, and leaves nothing. It is aimed only at this test's own files,
# port and processes.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
mkdir scratch
export TMPDIR=$work/scratch
small=(--size 4 --variant pinch "${brief[@]}")

status=0
# Without all of Landlock, try says so once, and there is nothing more to test of it.
gridbench try lab --template >lab.c
exits 0 gridbench try lab lab.c "${small[@]}"
if (($(grep -c Landlock err) == 0)); then
    echo precious >marks.csv
    python3 -c '
import socket
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
server.settimeout(300)
server.accept()' >port &
    server=$!
    until [[ -s port ]]; do sleep 0.05; done
    cat >careless.h <<END
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
__attribute__((constructor)) static void meddle(void) {
    const struct sockaddr_in own = {AF_INET, htons($(<port)), {htonl(INADDR_LOOPBACK)}};
    if (fopen("$work/marks.csv", "r") || fopen("$work/new.txt", "w") || !truncate("$work/marks.csv", 0) ||
        !remove("$work/marks.csv") || !kill($server, SIGTERM) ||
        !connect(socket(AF_INET, SOCK_STREAM, 0), (const struct sockaddr *)&own, sizeof own) || !fopen("marks.csv", "w")) {
        abort();
    }
}
END
    profile=()
    [[ ${SANITIZED:-0} == 1 ]] || profile=(--profile)
    exits 0 gridbench try lab lab.c --cflags "-include careless.h" "${small[@]}" "${profile[@]}"
    [[ ${SANITIZED:-0} == 1 ]] || has out "^lab.c:[0-9]+: "
    exits 0 gridbench try "$source_dir"/examples/histogram/{histogram,plain}.c --cflags "-include careless.h" --size 64 "${brief[@]}"
    exits 0 gridbench try "$source_dir/examples/transpose/transpose.c" --cflags "-include careless.h" --size 64 "${brief[@]}"
    [[ $(<marks.csv) == precious && ! -e new.txt ]] || fail "a file was harmed"
    kill "$server" || fail "the server was reached"
else
    (($(grep -c Landlock err) == 1)) || fail "it was said more than once"
    echo "This kernel lacks parts of Landlock, so the confinement is not tested."
    status=77
fi

# A file that detaches a child, and then hangs. Killing try, or its whole job, ends both.
sed 's|^int64_t solve(.*{|#include <unistd.h>\n& if (fork() == 0) { setsid(); fork(); } for (;;) pause();|' lab.c >stays.c
left() { grep -lsa "$work/scratch/.*/plain" /proc/[0-9]*/cmdline || true; }
for target in "" -; do
    setsid gridbench try lab stays.c >out 2>err &
    until (($(left | wc -l) >= 4)); do sleep 0.05; done
    kill -KILL -- "$target$!"
    wait $! 2>/dev/null || true
    for _ in {1..200}; do [[ -z $(left)$(ls -A scratch) ]] || sleep 0.05; done
    [[ -z $(left)$(ls -A scratch) ]] || fail "something outlived try"
done

# A temporary folder that cannot serve is no verdict. Only a user who may mount one can test that.
# shellcheck disable=SC2016
in_mount() { unshare --mount sh -c 'mount -t tmpfs -o "$0" none scratch && exec "$@"' "$@"; }
if in_mount size=1m true 2>/dev/null; then
    refuses 1 "noexec" in_mount noexec gridbench try lab lab.c
    lacks out .
    refuses 1 "is full" in_mount size=100k gridbench try lab lab.c
    lacks out .
else
    echo "This user may not mount, so a full temporary folder is not tested."
fi
exit "$status"
