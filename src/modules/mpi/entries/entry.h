/* The MPI functions that the shared libgptl_pmpi exports. They know nothing of any MPI: each passes
 * its arguments, as plain words, to the function that route.c has found for it. */
#pragma once

#include <stdint.h>

#include "base/compiler.h"
#include "modules/mpi/world.h"

typedef uintptr_t word;

struct entry {
    void *target;         /* The function to call, once it is the same for all callers. */
    const char *name;     /* The name as the program spells it. */
    const char *wrapper;  /* The name of its wrapper, which has one spelling. */
    struct route *routes; /* Until then, a target for each library that has called. */
};

/* An entry without a target tells the router of the call through this variable, since the router's
 * arguments are the program's. */
struct entry_call {
    struct entry *entry;
    const void *caller;
};

extern HIDDEN THREAD_LOCAL struct entry_call stint_entry_call;
/* The router finds the target of that call, and passes its own arguments on. */
extern HIDDEN void *const stint_entry_router;

// NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters.
#if defined(__x86_64__)

#ifdef __CET__
#define LANDING "endbr64\n"
#else
#define LANDING ""
#endif

/* The entry is one jump, since GCC would copy each argument that lies on the stack. Its first
 * target is a function that calls the router. */
#define ENTRY(symbol, wrapper, parameters, arguments) \
    extern HIDDEN struct entry stint_entry_of_##symbol; \
    static word route_##symbol parameters \
    { \
        stint_entry_call = \
            (struct entry_call){&stint_entry_of_##symbol, __builtin_return_address(0)}; \
        return ((word(*) parameters)stint_entry_router)arguments; \
    } \
    __attribute__((used)) struct entry stint_entry_of_##symbol = {(void *)route_##symbol, #symbol, \
                                                                  #wrapper, 0}; \
    __asm__(".pushsection .text\n.p2align 4\n.globl " #symbol "\n.type " #symbol \
            ", @function\n" #symbol ":\n.cfi_startproc\n" LANDING "jmp *stint_entry_of_" #symbol \
            "(%rip)\n" \
            ".cfi_endproc\n.size " #symbol ", . - " #symbol "\n.popsection");

#else

#define ENTRY(symbol, wrapper, parameters, arguments) \
    EXPORT word symbol parameters; \
    word symbol parameters \
    { \
        static struct entry entry = {0, #symbol, #wrapper, 0}; \
        void *target = ACQUIRE(entry.target); \
        if (LIKELY(target)) \
            return ((word(*) parameters)target)arguments; \
        stint_entry_call = (struct entry_call){&entry, __builtin_return_address(0)}; \
        return ((word(*) parameters)stint_entry_router)arguments; \
    }

#endif
// NOLINTEND(bugprone-macro-parentheses)

/* Defines the entry for mpif.h and the module mpi, under each compiler's spelling. */
#define OLD_FORTRAN_ENTRY(name, capitals, parameters, arguments) \
    ENTRY(mpi_##name##_, mpi_##name##_, parameters, arguments) \
    ENTRY(mpi_##name, mpi_##name##_, parameters, arguments) \
    ENTRY(mpi_##name##__, mpi_##name##_, parameters, arguments) \
    ENTRY(MPI_##capitals, mpi_##name##_, parameters, arguments)

/* serve.c decides whether a call can be timed, and loads the wrappers for the program's MPI. */

/* Returns the wrapper that times the entry and then calls `definition`. If the call cannot be
 * timed, it warns once and returns `definition` itself. `caller` may be null. */
void *stint_serve(const struct entry *entry, void *definition, const struct loaded_file *caller);

/* Returns whether the file defines or needs a symbol, or needs a library, with this text in its
 * name. */
bool stint_mentions(const struct loaded_file *file, const char *text);
