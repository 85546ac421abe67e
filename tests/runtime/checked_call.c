/* A function that does not give back its caller's state is told which part. This needs no library,
 * so that it also runs cross-compiled. */
#include "bench/app/submissions/runtime/checked_call.h"

#include <fenv.h>
#include <stdio.h>
#include <string.h>

static void behaves(void *argument) {
    *(int *)argument = 7;
}

static void rounds_up(void *argument) {
    (void)argument;
    (void)fesetround(FE_UPWARD);
}

void spoils_first(void *argument);
void spoils_second(void *argument);

#ifdef __x86_64__
#define FIRST "rbx"
#define SECOND "r15"
__asm__(".text\n.globl spoils_first, spoils_second\nspoils_first: inc %rbx\nret\nspoils_second: "
        "inc %r15\nret\n");
#else
#define FIRST "x19"
#define SECOND "d15"
__asm__(".text\n.globl spoils_first, spoils_second\nspoils_first: add x19, x19, "
        "1\nret\nspoils_second: fmov d15, 1.0\nret\n");
#endif

static int count_failure(void (*function)(void *), const char *expected) {
    int answer = 0;
    const char *const changed = call_checked(function, &answer);
    (void)fesetround(FE_TONEAREST);
    if (expected ? changed && strstr(changed, expected) : !changed && answer == 7) {
        return 0;
    }
    printf("expected %s, found %s\n", expected ? expected : "no change",
           changed ? changed : "none");
    return 1;
}

int main(void) {
    return count_failure(behaves, NULL) + count_failure(spoils_first, FIRST) +
           count_failure(spoils_second, SECOND) + count_failure(rounds_up, "floating-point");
}
