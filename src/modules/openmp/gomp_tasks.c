/* Tasks run inside barriers, where their time would pass for waiting. The runtime copies a task's
 * argument and writes into it, so that cannot carry anything of Stint's. Instead each body is given
 * one of a fixed set of functions, which knows it by its number. */
#include "base/key.h"
#include "modules/openmp/gomp.h"
#include "modules/openmp/team.h"

enum { TASK_KINDS = 256 };

static gomp_body *bodies[TASK_KINDS];

static NOINLINE void run_task(void *data, unsigned kind)
{
    const bool was_waiting = stint_member_works();
    ACQUIRE(bodies[kind])(data);
    if (was_waiting)
        stint_member_waits();
}

/* These apply a macro to each number from 0x00 to 0xff. */
// clang-format off
#define SIXTEEN(apply, high) \
    apply(high##0) apply(high##1) apply(high##2) apply(high##3) \
    apply(high##4) apply(high##5) apply(high##6) apply(high##7) \
    apply(high##8) apply(high##9) apply(high##a) apply(high##b) \
    apply(high##c) apply(high##d) apply(high##e) apply(high##f)
#define EACH_KIND(apply) \
    SIXTEEN(apply, 0x0) SIXTEEN(apply, 0x1) SIXTEEN(apply, 0x2) SIXTEEN(apply, 0x3) \
    SIXTEEN(apply, 0x4) SIXTEEN(apply, 0x5) SIXTEEN(apply, 0x6) SIXTEEN(apply, 0x7) \
    SIXTEEN(apply, 0x8) SIXTEEN(apply, 0x9) SIXTEEN(apply, 0xa) SIXTEEN(apply, 0xb) \
    SIXTEEN(apply, 0xc) SIXTEEN(apply, 0xd) SIXTEEN(apply, 0xe) SIXTEEN(apply, 0xf)
#define DEFINE(kind) static void run_task_##kind(void *data) { run_task(data, kind); }
#define LIST(kind) run_task_##kind,

EACH_KIND(DEFINE)
static gomp_body *const runners[TASK_KINDS] = {EACH_KIND(LIST)};
// clang-format on

gomp_body *stint_timed_task(gomp_body *body)
{
    const uint64_t first = stint_mix((uintptr_t)body, 0);
    for (unsigned probe = 0; probe < TASK_KINDS; probe++) {
        const uint64_t kind = (first + probe) % TASK_KINDS;
        gomp_body *held = ACQUIRE(bodies[kind]);
        if (!held && __atomic_compare_exchange_n(&bodies[kind], &held, body, false,
                                                 __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
            held = body;
        if (held == body)
            return runners[kind];
    }
    stint_teams_distrust_waiting();
    return body;
}
