/* References to an MPI that may be loaded after Stint, or never.
 *
 * Each use of LATE is a pointer in a section of its own, so that one loop can fill them all once
 * the program's MPI has been found. A call through it costs what a call through the loader's table
 * does. */
#pragma once

#include "base/compiler.h"

struct late_symbol {
    void *address;
    const char *name;
};

#define LATE_IN(place, type, name, initial) \
    (*__extension__({ \
        static struct late_symbol late __attribute__((section(place), used)) \
        NEVER_PADDED = {(void *)(initial), name}; \
        (__typeof__(type) *)LOAD(late.address); \
    }))

#ifdef STINT_WRAPPERS
#define LATE_AS(symbol, name) LATE_IN("stint_late", symbol, name, 0)
#define LATE(symbol) LATE_AS(symbol, #symbol)
#else
/* In libgptl the linker fills in what it can, since a search finds nothing in a static program. */
#define LATE(symbol) \
    (*__extension__({ \
        extern __typeof__(symbol) symbol WEAK; \
        &LATE_IN("stint_late", symbol, #symbol, &(symbol)); \
    }))
#endif

/* This says where to look for symbols. `find` returns null for one that is not there. */
struct symbol_source {
    void *(*find)(const char *name, const void *context);
    const void *context;
};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
extern HIDDEN struct late_symbol __start_stint_late[], __stop_stint_late[];
// NOLINTEND(bugprone-reserved-identifier)

/* Fills the references of the calling library that are still null. */
static inline void stint_late_bind(struct symbol_source source)
{
    for (struct late_symbol *late = __start_stint_late; late < __stop_stint_late; late++)
        if (!LOAD(late->address))
            STORE(late->address, source.find(late->name, source.context));
}
