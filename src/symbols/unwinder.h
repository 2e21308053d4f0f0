/* Finds the callers of a thread of this process from its registers and its stack, with the tables
 * that exceptions use. One thread at a time may call these functions, and no signal handler. */
#pragma once

#include "symbols/address.h"
#include "symbols/registers.h"

enum { MAX_UNWOUND_FRAMES = 128 };

struct stopped_thread {
    struct registers registers;
    /* This is a copy of the stack from the stack pointer up. If it is null, the thread is standing
     * still, and the stack itself is read. */
    const char *copy;
    size_t copy_bytes;
    bool lacks_registers; /* Only the program counter and the stack pointer are known. */
};

struct unwound_stack {
    /* These run from the inside out. Each lies within the instruction that was running. */
    uintptr_t code[MAX_UNWOUND_FRAMES];
    size_t count; /* It is at least 1. */
    bool is_cut;  /* The outermost callers are missing. */
};

/* Loads libdw. Without it every stack is cut after one frame. */
void stint_unwinder_load(void);
/* The thread that unwinds calls this first. It is the only step that may use the program's
 * malloc. */
void stint_unwinder_enter_thread(void);

/* `meet` sees each address before its caller is sought, and adds its file if that is new. */
void stint_unwind(const struct stopped_thread *thread, void (*meet)(uintptr_t code),
                  struct unwound_stack *stack);
/* Adds a file whose offsets lie `bias` below its addresses in memory. */
void stint_unwinder_add_file(const struct address *file, uintptr_t bias);
void stint_unwinder_forget_files(void);
