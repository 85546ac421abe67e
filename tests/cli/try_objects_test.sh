#!/usr/bin/env bash
# Exercises with stages, objects, lengths and assumptions.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
labs=$source_dir/examples/labs

# Each submission brings its own class. Every stage checks that it comes in its turn.
cat >set.cpp <<'END'
#include "set.h"
#include <cstdlib>
#include <gridbench.h>
struct Call { size_t n, count; const uint8_t *keys; uint8_t *sorted; Set *set; int stage; };
static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 20);
    call->keys = GB_INPUT(maker, "keys", uint8_t, call->n, 0, 40);
    gb_assume(maker, call->n == 0 || call->keys[0] != 13);
    call->sorted = GB_OUTPUT_UP_TO(maker, "sorted", uint8_t, call->n, &call->count);
}
static void turn(Call *call, int stage) { if (call->stage++ % 3 != stage) abort(); }
static void prepare(Call *call) { turn(call, 0); call->set = new Set; }
static void run(Call *call) { turn(call, 1); call->set->add(call->keys, call->n); }
static void finish(Call *call) { turn(call, 2); call->count = call->set->list(call->sorted); delete call->set; }
GB_STAGED_EXERCISE(Call, make, prepare, run, finish)
END
mkdir plain slow-start missing long leaky
cat >plain/set.h <<'END'
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
struct Set {
    uint64_t bits = 0;
    void add(const uint8_t *keys, size_t n) { if (n && keys[0] == 13) abort(); while (n--) bits |= 1ULL << keys[n]; }
    size_t list(uint8_t *sorted) { size_t count = 0; for (int key = 0; key <= 40; key++) if (bits >> key & 1) sorted[count++] = key; return count; }
};
END
with() { sed "$2" plain/set.h >"$1/set.h"; }
with slow-start 's/^struct Set {/& Set() { for (volatile int wait = 0; wait < 100000; wait = wait + 1) {} }/'
with missing 's/key <= 40/key < 40/'
with long 's/return count/return count + 21/'
with leaky 's/^struct Set {/& char *volatile lost = new char[64];/'
exits 1 gridbench try set.cpp plain slow-start missing long leaky --format json "${brief[@]}"
jq 'map({key: .name, value: .}) | from_entries' out >rows.json
holds rows.json 'map_values(.verdict) == {plain: "accepted", "slow-start": "accepted", missing: "wrong answer", long: "wrong answer", leaky: "accepted"}'
holds rows.json '(.long.message | test("room for only")) and .leaky.leaked_bytes >= 64 and .plain.leaked_bytes == null'
holds rows.json '.["slow-start"].prepare_seconds > .plain.prepare_seconds'
has "$(jq -r .missing.input rows.json)" "^array keys: 40$"
exits 1 gridbench try set.cpp plain missing --replay "$(jq -r .missing.input rows.json)" "${brief[@]}"
has out "^missing: wrong answer: it gave sorted a length of 0, where the reference gives 1"

sed 's/call->n == 0 || call->keys\[0\] != 13/call->n > 20/' set.cpp >strict.cpp
refuses 2 "gb_assume\(\) leaves out" gridbench try strict.cpp plain

# An input that an earlier release saved.
sed 's/counts\[bytes\[index\]\]++/counts[bytes[index]] += !(n == 5 \&\& bytes[0] * bytes[1] == 21 * 187 \&\& bytes[3] == bytes[4] + 77)/' \
    "$source_dir/examples/histogram/plain.c" >rare.c
exits 1 gridbench try "$source_dir"/examples/histogram/{histogram,plain}.c rare.c --replay "$source_dir/tests/fixtures/saved-input-1.in" --size 64 "${brief[@]}"
has out "^rare.c: wrong answer"
[[ ${SANITIZED:-0} == 0 ]] || exit 0

# The timing uses each submission's own make(). This one relies on what its make() has done.
cat >own.c <<'END'
#include <gridbench.h>
int token(void);
int check(int token);
typedef struct { int token, *same; } Call;
static void make(gb_maker *maker, Call *call) { call->token = token(); call->same = GB_OUTPUT(maker, "same", int, 1); }
static void run(Call *call) { *call->same = check(call->token); }
GB_EXERCISE(Call, make, run)
END
echo 'int token(void) { return TOKEN; } int check(int token) { return token == TOKEN; }' >token.c
exits 0 gridbench try own.c token.c -D TOKEN=1,2 --format json "${brief[@]}"
holds out 'length == 2 and all(.seconds > 0 and .input == "uniform")'
exits 0 gridbench report
exits 0 gridbench try "$labs"/hash/{exercise,slow}.c --profile --format json "${brief[@]}"
holds out '.[0].input == "uniform" and .[0].instructions > 4096'

# An exercise that is timed on several shapes gets a map.
exits 0 gridbench try "$source_dir"/examples/sort/{sort,plain,radix}.c --size 200 --shape uniform,sorted "${brief[@]}"
exits 0 gridbench report
has results/latest/sort-map.svg "radix.c"
has results/latest/sort-map.svg "sorted"
