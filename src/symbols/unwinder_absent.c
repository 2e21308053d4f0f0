/* The functions of unwinder.h for a build without libdw. They find no callers. */
#include "symbols/unwinder.h"

void stint_unwinder_load(void)
{
}

void stint_unwinder_enter_thread(void)
{
}

void stint_unwind(const struct stopped_thread *thread, void (*meet)(uintptr_t code),
                  struct unwound_stack *stack)
{
    stack->code[0] = thread->registers.of[PROGRAM_COUNTER];
    stack->count = 1;
    stack->is_cut = true;
    meet(stack->code[0]);
}

void stint_unwinder_add_file(const struct address *file, uintptr_t bias)
{
    (void)file;
    (void)bias;
}

void stint_unwinder_forget_files(void)
{
}
