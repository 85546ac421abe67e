/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        if (!(fabs((actual) - (expected)) <= (tolerance))) {                                       \
            fail_msg("%s is %.10g, not %.10g", #actual, (double)(actual), (double)(expected));     \
        }                                                                                          \
    } while (0)
