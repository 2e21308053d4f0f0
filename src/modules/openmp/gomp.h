/* GCC's runtime has no interface for tools, so the library stands in for some of its functions. */
#pragma once

#include <stdbool.h>

#include "base/compiler.h"

typedef void gomp_body(void *data);

/* This holds the functions of one copy of a runtime. Those that it lacks are null. */
struct gomp {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define CALL(kind, result, name, version, parameters, arguments) result(*name) parameters;
#include "modules/openmp/gomp_calls.h"
#undef CALL
    int (*thread_number)(void), (*team_size)(void), (*next_team_size)(void);
    bool reports_itself; /* It is LLVM's, which has these functions too, and is heard by OMPT. */
};

/* Each stand-in has the runtime's name after this prefix. */
#define CALL(kind, result, name, version, parameters, arguments) result stint_##name parameters;
#include "modules/openmp/gomp_calls.h"
#undef CALL

/* An exported name leaves its caller's address here, and then calls the stand-in. */
extern HIDDEN THREAD_LOCAL const void *stint_gomp_caller;

/* This is the runtime that every caller in the process reaches, or null (gomp_runtime.c). */
extern HIDDEN const struct gomp *stint_global_gomp;
/* Looks for that runtime, once. A run may begin before this module's constructor has called it. */
void stint_gomp_load(void);
const struct gomp *stint_local_gomp(const void *code, bool is_fork);

/* Returns the runtime that this code would call without Stint. It is never null. */
static ALWAYS_INLINE const struct gomp *stint_gomp_of(const void *code, bool is_fork)
{
    const struct gomp *global = ACQUIRE(stint_global_gomp);
    return LIKELY(global) ? global : stint_local_gomp(code, is_fork);
}

/* A worker notes which runtime runs it, for the calls whose caller is unknown. */
extern HIDDEN THREAD_LOCAL const struct gomp *stint_latest_gomp;

/* Returns a function that calls a task's body with the same argument, and counts that as work
 * (gomp_tasks.c). */
gomp_body *stint_timed_task(gomp_body *body);
