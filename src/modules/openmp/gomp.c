/* The stand-ins for the functions of GCC's runtime (gomp_calls.h). */
#include "modules/openmp/gomp.h"

#include "base/loader.h"
#include "base/redirect.h"
#include "modules/openmp/team.h"

THREAD_LOCAL const void *stint_gomp_caller;

/* This is a stack of bits, which say whether each team that awaits its GOMP_parallel_end is
 * measured. */
static THREAD_LOCAL uint64_t started_teams;

static ALWAYS_INLINE const void *caller_or(const void *return_address)
{
    const void *caller = stint_gomp_caller;
    stint_gomp_caller = NULL;
    return caller ? caller : return_address;
}

static void enter(struct team *team)
{
    const struct gomp *runtime = stint_latest_gomp = ACQUIRE(team->work.runtime);
    stint_team_enter(team, (uint32_t)runtime->thread_number(), (uint32_t)runtime->team_size());
}

/* The runtime calls this on each member, in place of the program's function. */
static void run_member(void *data)
{
    struct team *team = data;
    enter(team);
    LOAD(team->work.body)(LOAD(team->work.data));
    stint_member_waits();
}

/* If the team is to be measured, this returns it, and replaces the function and its argument. */
static ALWAYS_INLINE struct team *fork_team(const struct gomp *runtime, const void *caller,
                                            gomp_body **body, void **data, unsigned threads)
{
    if (runtime->reports_itself || !stint_teams_are_measured())
        return NULL;
    struct team *team = stint_team_fork((struct fork_point){(const void *)*body, caller},
                                        threads ? threads : (uint32_t)runtime->next_team_size());
    if (!team)
        return NULL;
    /* As in stint_team_fork, an equal value is not stored again. */
    if (team->work.body != *body || team->work.data != *data || team->work.runtime != runtime) {
        STORE(team->work.body, *body);
        STORE(team->work.data, *data);
        PUBLISH(team->work.runtime, runtime);
    }
    *body = run_member;
    *data = team;
    return team;
}

/* Where there is nothing to measure, the stand-ins end in a jump, so that LLVM's runtime learns the
 * program's return address. */
// NOLINTBEGIN(bugprone-macro-parentheses): these are types and lists of arguments.
#define BEGIN_FORK \
    const void *caller = caller_or(__builtin_return_address(0)); \
    const struct gomp *runtime = stint_gomp_of((const void *)body, true); \
    struct team *team = fork_team(runtime, caller, &body, &data, threads);

#define FIND_CALLERS_RUNTIME \
    const struct gomp *runtime = stint_gomp_of(caller_or(__builtin_return_address(0)), false);

#define FIND_TASKS_RUNTIME \
    const struct gomp *runtime = stint_gomp_of(caller_or((const void *)body), false); \
    if (!runtime->reports_itself && stint_teams_are_measured()) \
        body = stint_timed_task(body);

#define FORK(result, call) \
    BEGIN_FORK \
    if (!team) { \
        runtime->call; \
        return; \
    } \
    runtime->call; \
    stint_team_join();

#define REDUCE(result, call) \
    BEGIN_FORK \
    if (!team) \
        return runtime->call; \
    team->work.first_word = *(void **)team->work.data; \
    const result answer = runtime->call; \
    stint_team_join(); \
    return answer;

#define START(result, call) \
    BEGIN_FORK \
    started_teams = started_teams << 1 | (team != NULL); \
    runtime->call; \
    if (team) \
        enter(team);

#define END(result, call) \
    FIND_CALLERS_RUNTIME \
    const bool is_measured = started_teams & 1; \
    started_teams >>= 1; \
    if (is_measured) \
        stint_member_waits(); \
    runtime->call; \
    if (is_measured) \
        stint_team_join();

#define WAIT_IN(call) \
    if (runtime->reports_itself || !stint_member_waits()) { \
        runtime->call; \
        return; \
    } \
    runtime->call; \
    stint_member_works();

#define WAIT(result, call) FIND_CALLERS_RUNTIME WAIT_IN(call)

#define ASK(result, call) \
    FIND_CALLERS_RUNTIME \
    if (runtime->reports_itself || !stint_member_waits()) \
        return runtime->call; \
    result const answer = runtime->call; \
    stint_member_works(); \
    return answer;

#define ONE_TASK(result, call) FIND_TASKS_RUNTIME runtime->call;
/* A loop of tasks waits for them before it returns. */
#define TASKS(result, call) FIND_TASKS_RUNTIME WAIT_IN(call)

#define CALL(kind, result, name, version, parameters, arguments) \
    result stint_##name parameters \
    { \
        kind(result, name arguments) \
    }
#include "modules/openmp/gomp_calls.h"
#undef CALL
// NOLINTEND(bugprone-macro-parentheses)

/* The exported names (gomp_exports.c) serve only if the library is shared, and comes before the
 * runtime in the loader's search. */
void stint_gomp_redirect(void)
{
    static bool is_done;
    stint_gomp_load();
    const struct gomp *runtime = ACQUIRE(stint_global_gomp);
    if (!runtime || runtime->reports_itself || !stint_stays_loaded() ||
        __atomic_exchange_n(&is_done, true, __ATOMIC_RELAXED))
        return;
    /* A copy in the program has the program's regions, so it takes over from a preloaded one. */
    const bool takes_all = stint_is_in_program();
    const struct redirection all[] = {
#define CALL(kind, result, name, version, parameters, arguments) \
    {#name, (void (*)(void))stint_##name, takes_all ? NULL : (void (*)(void))runtime->name},
#include "modules/openmp/gomp_calls.h"
#undef CALL
        {0}};
    stint_redirect(all);
}
