/* Hears LLVM's and Intel's runtimes through OMPT, the standard's interface for tools. GCC comes
 * without its header, so the few declarations are here, with the standard's numbers. */
#include <dlfcn.h>

#include "base/environment.h"
#include "base/loader.h"
#include "modules/openmp/team.h"
#include "session/reserved.h"
#include "settings/options.h"

enum { PARALLEL_BEGIN = 3, PARALLEL_END = 4, TASK_SCHEDULE = 6, IMPLICIT_TASK = 7, WAIT = 16 };
enum { SCOPE_BEGIN = 1, IS_LEAGUE = 0x40000000, IS_INITIAL_TASK = 1, SET_ALWAYS = 5 };

/* The runtime keeps one of these for the tool with each team and each task. A team's points to the
 * library's record, and a task's says whether it is waiting. */
union tool_data {
    uint64_t is_waiting;
    struct team *team;
};

typedef void callback(void);
typedef callback *entry_finder(const char *name);

struct tool {
    int (*initialise)(entry_finder *find, int device, union tool_data *data);
    void (*finalise)(union tool_data *data);
    union tool_data data;
};

static void on_fork(union tool_data *task, const void *frame, union tool_data *team,
                    unsigned threads, int flags, const void *return_address)
{
    (void)task, (void)frame;
    team->team = flags & IS_LEAGUE
                     ? NULL
                     : stint_team_fork((struct fork_point){NULL, return_address}, threads);
}

static void on_join(const union tool_data *team, union tool_data *task, int flags,
                    const void *return_address)
{
    (void)task, (void)flags, (void)return_address;
    if (team && team->team)
        stint_team_join();
}

static void on_member(int endpoint, const union tool_data *team, union tool_data *task,
                      unsigned size, unsigned index, int flags)
{
    if (endpoint != SCOPE_BEGIN || flags & IS_INITIAL_TASK)
        return;
    task->is_waiting = false;
    /* The forking thread of a team that is not measured keeps its seat in the team around it. */
    if (index > 0 || (team && team->team))
        stint_team_enter(team ? team->team : NULL, index, size);
}

/* The end of the closing barrier comes without its team. A worker hears of it only at the next
 * fork. */
static void on_wait(int kind, int endpoint, const union tool_data *team, union tool_data *task,
                    const void *return_address)
{
    (void)kind, (void)return_address;
    if (!team || !team->team || !task)
        return;
    task->is_waiting = endpoint == SCOPE_BEGIN;
    if (task->is_waiting)
        stint_member_waits();
    else
        stint_member_works();
}

static void on_task_switch(union tool_data *from, int status, const union tool_data *to)
{
    (void)from, (void)status;
    if (to && to->is_waiting)
        stint_member_waits();
    else if (to)
        stint_member_works();
}

static int initialise(entry_finder *find, int device, union tool_data *data)
{
    (void)device, (void)data;
    int (*set)(int, callback *) = (int (*)(int, callback *))find("ompt_set_callback");
    if (!set || set(PARALLEL_BEGIN, (callback *)on_fork) != SET_ALWAYS ||
        set(PARALLEL_END, (callback *)on_join) != SET_ALWAYS ||
        set(IMPLICIT_TASK, (callback *)on_member) != SET_ALWAYS)
        return 0;
    if (set(WAIT, (callback *)on_wait) != SET_ALWAYS ||
        set(TASK_SCHEDULE, (callback *)on_task_switch) != SET_ALWAYS)
        stint_teams_distrust_waiting();
    return 1;
}

static void finalise(union tool_data *data)
{
    (void)data;
}

static bool has_other_tool;

bool stint_ompt_has_other_tool(void)
{
    return LOAD(has_other_tool);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): ThreadSanitizer's name.
WEAK void __tsan_init(void);

/* The runtime takes the first tool that answers, and Stint gives way to any other. Under
 * ThreadSanitizer it loads a tool by itself, without which races would be misreported. This is
 * weak, so that a tool in the same static link wins. */
WEAK struct tool *ompt_start_tool(unsigned version, const char *runtime);
struct tool *ompt_start_tool(unsigned version, const char *runtime)
{
    static struct tool own = {initialise, finalise, {0}};
    struct tool *(*next)(unsigned, const char *) = NULL;
    if (!stint_is_static_program() && !(*(void **)&next = dlsym(RTLD_NEXT, "ompt_start_tool")))
        dlerror();
    struct tool *other = next ? next(version, runtime) : NULL;
    const char *libraries = stint_getenv("OMP_TOOL_LIBRARIES");
    if (other || (libraries && *libraries) || __tsan_init) {
        STORE(has_other_tool, true);
        return other;
    }
    const bool is_refused =
        stint_getenv("GPTL_OPENMP") && !stint_is_on_in_environment("GPTL_OPENMP");
    /* A copy of the library in the program has the program's regions, and has asked this one. */
    const bool is_spare = !stint_is_in_program() && stint_has_static_copy();
    return is_refused || is_spare || !stint_stays_loaded() ? NULL : &own;
}
