/* Converts the registers that a signal handler is given. */
#include "symbols/registers.h"

#include <signal.h>
#include <ucontext.h>

struct registers stint_registers_of(const void *context)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
    struct registers registers = {{0}};
#if defined(__x86_64__)
    static const int order[REGISTER_COUNT] = {REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RSI, REG_RDI,
                                              REG_RBP, REG_RSP, REG_RIP, REG_R8,  REG_R9,  REG_R10,
                                              REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    for (int i = 0; i < REGISTER_COUNT; i++)
        registers.of[i] = (uint64_t)machine->gregs[order[i]];
#elif defined(__aarch64__)
    for (int i = 0; i < STACK_POINTER; i++)
        registers.of[i] = machine->regs[i];
    registers.of[STACK_POINTER] = machine->sp;
    registers.of[PROGRAM_COUNTER] = machine->pc;
#elif defined(__powerpc64__)
    enum { NEXT_INSTRUCTION = 32 };
    registers.of[PROGRAM_COUNTER] = machine->gp_regs[NEXT_INSTRUCTION];
#else
    (void)machine;
#endif
    return registers;
}
