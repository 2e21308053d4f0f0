/* Keeps the library's arithmetic apart from the program's floating-point traps, flags and rounding.
 * <fenv.h> would do, but for making every program link libm. */
#pragma once

#include <stdint.h>

/* From here to the end of the block nothing traps, and no flag that is raised stays so. */
#define ISOLATE_FLOATS \
    const struct float_state programs_floats \
        __attribute__((cleanup(stint_floats_restore), unused)) = stint_floats_hold()

/* Reading these registers is cheap and writing them is not, so they are written only to change. */
#if defined(__x86_64__)

struct float_state {
    uint32_t sse;
    uint16_t x87_control, x87_status;
};

enum { FLOAT_FLAGS = 0x3f, SSE_DEFAULT = 0x1f80, X87_DEFAULT = 0x37f };

static inline struct float_state stint_floats_read(void)
{
    struct float_state state;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(state.sse), "=m"(state.x87_control), "=m"(state.x87_status)
                     :
                     : "memory");
    return state;
}

static inline void stint_floats_write(struct float_state now, struct float_state wanted)
{
    if (now.sse != wanted.sse)
        __asm__ volatile("ldmxcsr %0" : : "m"(wanted.sse) : "memory");
    if (now.x87_control != wanted.x87_control ||
        (now.x87_status ^ wanted.x87_status) & FLOAT_FLAGS) {
        struct {
            uint32_t control, status, rest[5];
        } x87;
        __asm__ volatile("fnstenv %0" : "=m"(x87));
        x87.control = wanted.x87_control;
        x87.status = wanted.x87_status;
        __asm__ volatile("fldenv %0" : : "m"(x87) : "memory");
    }
}

static inline struct float_state stint_floats_without_traps(struct float_state state)
{
    return (struct float_state){SSE_DEFAULT | (state.sse & FLOAT_FLAGS), X87_DEFAULT,
                                state.x87_status};
}

#else

struct float_state {
    uint64_t control, status;
};

static inline struct float_state stint_floats_read(void)
{
    struct float_state state = {0, 0};
#if defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr"
                     : "=r"(state.control), "=r"(state.status)
                     :
                     : "memory");
#elif defined(__powerpc64__)
    /* One register has the traps and the rounding in its low byte, and the flags above. */
    uint64_t both;
    __asm__ volatile("mffs %0" : "=f"(both) : : "memory");
    state = (struct float_state){both & 0xff, both & 0xffffff00};
#endif
    return state;
}

static inline void stint_floats_write(struct float_state now, struct float_state wanted)
{
#if defined(__aarch64__)
    if (now.control != wanted.control)
        __asm__ volatile("msr fpcr, %0" : : "r"(wanted.control) : "memory");
    if (now.status != wanted.status)
        __asm__ volatile("msr fpsr, %0" : : "r"(wanted.status) : "memory");
#elif defined(__powerpc64__)
    if (now.control != wanted.control || now.status != wanted.status)
        __asm__ volatile("mtfsf 0xff, %0" : : "f"(wanted.control | wanted.status) : "memory");
#else
    (void)now, (void)wanted;
#endif
}

static inline struct float_state stint_floats_without_traps(struct float_state state)
{
    return (struct float_state){0, state.status};
}

#endif

static inline struct float_state stint_floats_hold(void)
{
    const struct float_state state = stint_floats_read();
    stint_floats_write(state, stint_floats_without_traps(state));
    return state;
}

static inline void stint_floats_restore(const struct float_state *state)
{
    stint_floats_write(stint_floats_read(), *state);
}
