/* Calling a function, and checking that it leaves its caller's part of the CPU as it was.
 *
 * The calling convention lets a function change some registers freely. It must restore the others,
 * which are called callee-saved, and the modes of floating-point arithmetic. A function that does
 * not may work in one program and break the next. So, as FFmpeg's checkasm does, this puts a known
 * value into each of those registers, and looks at them after the call. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Loads the registers from `values`, calls the function, and stores them back. */
void gridbench_call_with(void (*function)(void *), void *argument, uint64_t *values);

#ifdef __x86_64__

static const char *const saved_registers[] = {"rbx", "rbp", "r12", "r13", "r14", "r15"};

/* The flags are stored after the registers. */
__asm__(".pushsection .text\n"
        "gridbench_call_with:\n"
        ".irp register, rbx, rbp, r12, r13, r14, r15, rdx\n"
        "    push %\\register\n"
        ".endr\n"
        ".set .Lplace, 0\n"
        ".irp register, rbx, rbp, r12, r13, r14, r15\n"
        "    mov .Lplace(%rdx), %\\register\n"
        "    .set .Lplace, .Lplace + 8\n"
        ".endr\n"
        "    mov %rdi, %rax\n"
        "    mov %rsi, %rdi\n"
        "    call *%rax\n"
        "    pop %rdx\n"
        "    pushfq\n"
        "    popq 48(%rdx)\n"
        "    cld\n"
        ".irp register, r15, r14, r13, r12, rbp, rbx\n"
        "    .set .Lplace, .Lplace - 8\n"
        "    mov %\\register, .Lplace(%rdx)\n"
        "    pop %\\register\n"
        ".endr\n"
        "    ret\n"
        ".popsection\n");

/* The control bits of SSE's register MXCSR, and the control word of the older x87 unit. */
static inline uint64_t floating_point_mode(void) {
    uint32_t sse = 0;
    uint16_t x87 = 0;
    __asm__ volatile("stmxcsr %0\nfnstcw %1" : "=m"(sse), "=m"(x87));
    return (sse & 0xFFC0) | (uint64_t)x87 << 16;
}

#else

static const char *const saved_registers[] = {"x19", "x20", "x21", "x22", "x23", "x24",
                                              "x25", "x26", "x27", "x28", "d8",  "d9",
                                              "d10", "d11", "d12", "d13", "d14", "d15"};

#define EACH_SAVED_REGISTER(instruction, base)                                                     \
    ".set .Lplace, 0\n"                                                                            \
    ".irp register, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, "                            \
    "d8, d9, d10, d11, d12, d13, d14, d15\n" instruction " \\register, [" base ", .Lplace]\n"      \
    ".set .Lplace, .Lplace + 8\n"                                                                  \
    ".endr\n"

// clang-format off
__asm__(".pushsection .text\n"
        ".balign 4\n"
        "gridbench_call_with:\n"
        "    stp x2, x30, [sp, -16]!\n"
        "    sub sp, sp, 144\n"
        EACH_SAVED_REGISTER("str", "sp")
        EACH_SAVED_REGISTER("ldr", "x2")
        "    mov x9, x0\n"
        "    mov x0, x1\n"
        "    blr x9\n"
        "    ldp x2, x30, [sp, 144]\n"
        EACH_SAVED_REGISTER("str", "x2")
        EACH_SAVED_REGISTER("ldr", "sp")
        "    add sp, sp, 160\n"
        "    ret\n"
        ".popsection\n");
// clang-format on

static inline uint64_t floating_point_mode(void) {
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

#endif

/* Returns the name of what the function left changed, or NULL. */
static inline const char *call_checked(void (*function)(void *), void *argument) {
    enum { REGISTERS = sizeof saved_registers / sizeof *saved_registers, DIRECTION_FLAG = 1 << 10 };
    const uint64_t known = UINT64_C(0x9E3779B97F4A7C15); /* which is no address */
    uint64_t values[REGISTERS + 1] = {0};
    for (size_t index = 0; index < REGISTERS; index++) {
        values[index] = known + index;
    }
    const uint64_t mode = floating_point_mode();
    gridbench_call_with(function, argument, values);
    for (size_t index = 0; index < REGISTERS; index++) {
        if (values[index] != known + index) {
            return saved_registers[index];
        }
    }
    if (values[REGISTERS] & DIRECTION_FLAG) {
        return "the direction flag";
    }
    return floating_point_mode() != mode ? "the floating-point mode" : NULL;
}
