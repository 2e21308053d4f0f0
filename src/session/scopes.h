/* Keeps, for each thread, a stack of the regions that another language or library has opened.
 *
 * Such code knows nothing of runs. It may hold a region open around a call into a model, which then
 * calls GPTLinitialize or GPTLfinalize. So the calling thread's scopes go on in the next run. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>

struct name;
struct snapshot;

/* The sort of a scope says which calls end it. */
enum scope_sort {
    SCOPE_NAMED, /* It is timed as GPTLstart would time it, and is left by its name. */
    SCOPE_MARK,  /* It has no name, and only divides the stack. */
    SCOPE_RANGE, /* These two are timed as ranges (core/nesting.h), and are left by their sort. */
    SCOPE_INNER_RANGE
};

/* Enters a named scope. With a null name, this and the next function do nothing. */
EXPORT void stint_scopes_enter(const struct name *name);
/* Leaves the innermost scope of that name. Returns false if there is none. */
EXPORT bool stint_scopes_leave(const struct name *name);

/* The name may be null, for a scope that is not timed. */
void stint_scopes_push(const struct name *name, enum scope_sort sort);
/* Leaves the innermost scope of that sort, if there is one. */
void stint_scopes_pop(enum scope_sort sort);

/* A generator sets a mark when it runs on, and at its next pause leaves what lies above the mark.
 * Each call of the second function leaves one named scope and returns its text. When none is left,
 * it removes the mark and returns null. */
EXPORT void stint_scopes_mark(void);
EXPORT const char *stint_scopes_unwind(void);

/* Opens the calling thread's scopes in a run that has just begun. In the snapshot of the earlier
 * runs they then no longer count as open. */
void stint_scopes_resume(struct snapshot *earlier_runs);
/* Empties the calling thread's stack, and stops nothing. */
void stint_scopes_forget(void);
