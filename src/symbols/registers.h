/* A thread's registers, in the order in which the kernel writes them into a sample. On other
 * processors than these two, samples have no callers. */
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
/* They are ax, bx, cx, dx, si, di, bp, sp, ip, and r8 to r15. */
enum { REGISTER_COUNT = 17, FRAME_POINTER = 6, STACK_POINTER = 7, PROGRAM_COUNTER = 8 };
#define SAMPLED_REGISTERS UINT64_C(0xff01ff)
#elif defined(__aarch64__)
enum { REGISTER_COUNT = 33, FRAME_POINTER = 29, STACK_POINTER = 31, PROGRAM_COUNTER = 32 };
#define SAMPLED_REGISTERS UINT64_C(0x1ffffffff)
#else
enum { REGISTER_COUNT = 3, FRAME_POINTER = 0, STACK_POINTER = 1, PROGRAM_COUNTER = 2 };
#define SAMPLED_REGISTERS UINT64_C(0)
#endif

struct registers {
    uint64_t of[REGISTER_COUNT];
};

/* Takes the registers from a ucontext_t. It is safe in a signal handler. */
struct registers stint_registers_of(const void *context);
