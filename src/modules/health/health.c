/* The health module's part in a run. A thread of the library's looks at the process from time to
 * time, and the program's own threads do so at the end of a step and before a report. */
#include <errno.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/float_state.h"
#include "base/processes.h"
#include "base/world.h"
#include "core/counter.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/health/ledger.h"
#include "session/background.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"

enum {
    /* Looks take 1 part in so many of a processor, for the thread and for the steps each. */
    PARTS_PER_LOOK = 400,
    /* A long run needs fewer looks, but a killed one loses what came after the last. */
    LOOKS_OF_LONG_RUN = 100,
    LONGEST_GAP_NS = 200000000,
    FIRST_GAP_NS = 2000000,
    MOST_MS_OF_WAITING = 2000
};

enum { WISH_LOOK = 1 };

static pid_t owner;    /* The process that is watched, or 0. A forked child is not. */
static bool is_over;   /* The watch has ended, so the record stays as it is. */
static bool is_paused; /* A run has ended, and what follows until the next is the library's work. */
static bool is_simulated, has_thread, wants_restart;
static uint64_t steps_ended, next_step_look_ns, look_cost_ns;

/* This guards the variables below it. It is only ever tried, since the end of a step must not wait
 * for a thread that the scheduler has put aside. A forked child never uses it. */
static pthread_mutex_t looking = PTHREAD_MUTEX_INITIALIZER;
static struct ledger ledger;
static struct rank_health constants;
static struct pool pool;

static pid_t *thread_id_in(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_health);
}

static void note_thread_id(struct thread *self)
{
    STORE(*thread_id_in(&self->tree), (pid_t)syscall(SYS_gettid));
}

/* A parent is older than its children, so the newest open node is the innermost. A function's name
 * is only an address as yet. */
static const char *innermost_region(const struct tree *tree)
{
    const struct arena arena = stint_own_arena();
    for (uint32_t i = ACQUIRE(tree->node_count); i-- > 0;) {
        const struct node *node = stint_table_get(arena, &tree->nodes, i);
        if (stint_phase(LOAD(node->state)) != PHASE_OPEN)
            continue;
        const struct region *region = stint_table_get(arena, &tree->regions, node->region_index);
        const struct name *name = stint_at(region->name);
        const struct kind *kind = stint_kind(LOAD(name->kind));
        if (!kind->is_address && !kind->is_implicit_root)
            return name->text;
    }
    return "";
}

static const char *region_of(pid_t id)
{
    const char *name = "";
    stint_lock(LOCK_RUN);
    for (uint32_t i = 0; stint_is_running() && i < stint_header()->thread_count; i++) {
        const struct thread *thread = stint_thread_numbered((int)i);
        if (thread && LOAD(*thread_id_in(&thread->tree)) == id)
            name = innermost_region(&thread->tree);
    }
    /* A host with ThreadSanitizer sees only locks, and must see that the name was written first. */
    stint_lock(LOCK_NAMES);
    stint_unlock(LOCK_NAMES);
    stint_unlock(LOCK_RUN);
    return name;
}

static uint64_t bytes_allowed(struct rlimit limit)
{
    return limit.rlim_cur == RLIM_INFINITY ? 0 : limit.rlim_cur;
}

static void describe_host(struct rank_health *rank)
{
    static const char *const binders[] = {"OMP_PROC_BIND", "OMP_PLACES", "KMP_AFFINITY",
                                          "GOMP_CPU_AFFINITY"};
    struct utsname system = {0};
    uname(&system);
    snprintf(rank->text[HEALTH_HOST], HEALTH_TEXT_BYTES, "%s", system.nodename);
    rank->of[HEALTH_HOST_CPUS] = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    for (size_t i = 0; i < COUNT_OF(binders); i++) {
        const char *value = stint_getenv(binders[i]);
        if (value && *value && strcasecmp(value, "false") != 0)
            snprintf(rank->text[HEALTH_BINDING], HEALTH_TEXT_BYTES, "%s=%s", binders[i], value);
    }
}

/* The copy goes word by word, since a reader or a signal handler may be looking. */
static void publish(struct health_record *record)
{
    memcpy(record->rank.text[HEALTH_HOST], constants.text[HEALTH_HOST], HEALTH_TEXT_BYTES);
    memcpy(record->rank.text[HEALTH_BINDING], constants.text[HEALTH_BINDING], HEALTH_TEXT_BYTES);
    record->rank.of[HEALTH_HOST_CPUS] = constants.of[HEALTH_HOST_CPUS];
    stint_ref *place = stint_health_ref(stint_header());
    const stint_ref ref = *place ? *place : stint_pool_take(&pool, sizeof *record);
    uint64_t *words = stint_at(ref);
    for (size_t i = 0; words && i < sizeof *record / sizeof *words; i++)
        STORE(words[i], stint_load8((const char *)record + i * sizeof *words));
    PUBLISH(*place, ref);
}

static enum glance take_look(struct look look)
{
    struct rusage usage = {0};
    struct rlimit addresses = {0, 0};
    struct rlimit data = {0, 0};
    getrusage(RUSAGE_SELF, &usage);
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    look.ns = stint_monotonic_ns();
    look.usage = (struct usage){stint_timeval_ns(usage.ru_utime) + stint_timeval_ns(usage.ru_stime),
                                stint_timeval_ns(usage.ru_stime), (uint64_t)usage.ru_minflt,
                                (uint64_t)usage.ru_majflt, (uint64_t)usage.ru_maxrss * 1024};
    look.address_limit = bytes_allowed(addresses);
    look.data_limit = bytes_allowed(data);
    look.steps = LOAD(steps_ended);
    look.main_thread = getpid();
    look.main_cpu_ns = stint_clock_ns(stint_thread_clock(look.main_thread));
    look.thread_count = stint_own_thread_count();
    look.caller = (pid_t)syscall(SYS_gettid);
    look.is_own_thread = stint_is_background_thread;
    ledger.probe.root = "";
    if (__atomic_exchange_n(&wants_restart, false, __ATOMIC_RELAXED)) {
        stint_ledger_restart(&ledger, &look);
        return EVENTFUL;
    }
    const enum glance glance = look.is_optional ? stint_ledger_glance(&ledger, &look) : EVENTFUL;
    if (glance != CALM)
        stint_ledger_add(&ledger, &look);
    return glance;
}

/* The ranks of a simulation share one process, whose figures are none of theirs. */
static void take_simulated_look(void)
{
    const uint64_t now = stint_monotonic_ns();
    if (__atomic_exchange_n(&wants_restart, false, __ATOMIC_RELAXED))
        ledger.last.ns = now;
    for (int i = 0; i < HEALTH_FIGURES; i++)
        ledger.record.rank.of[i] = constants.of[i] = UNKNOWN_FIGURE;
    ledger.record.rank.of[HEALTH_WALL] = now - ledger.last.ns;
}

struct outcome_of_look {
    uint64_t watched_ns; /* How long the process has been watched. It is 0 if another is looking. */
    enum glance glance;
};

static struct outcome_of_look try_to_look(struct look look)
{
    if (pthread_mutex_trylock(&looking) != 0)
        return (struct outcome_of_look){0, EVENTFUL};
    ISOLATE_FLOATS;
    const int saved_errno = errno;
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    stint_raise_guard();
    enum glance glance = EVENTFUL;
    if (!LOAD(is_over) && !LOAD(is_paused)) {
        if (is_simulated)
            take_simulated_look();
        else
            glance = take_look(look);
        if (glance != CALM)
            publish(&ledger.record);
    }
    const uint64_t watched_ns = stint_figure_of(&ledger.record.rank, HEALTH_WALL) + 1;
    pthread_mutex_unlock(&looking);
    stint_lower_guard();
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return (struct outcome_of_look){watched_ns, glance};
}

static bool is_watching(void)
{
    return LOAD(owner) && !LOAD(is_over) && LOAD(owner) == getpid();
}

static void look_thoroughly(void)
{
    for (int ms = 0;
         ms < MOST_MS_OF_WAITING && !try_to_look((struct look){.is_thorough = true}).watched_ns;
         ms++)
        stint_pause_ms(1);
}

/* The gaps begin short and grow with the run, until the looks cost no more than their share. Most
 * of a glance's cost is that of waking up, so a calm process gets longer gaps. When its calm ends,
 * a few short ones make up for the sightings that were missed. */
static uint64_t next_gap_ns(struct outcome_of_look outcome)
{
    enum {
        GLANCES_OF_CALM_RUN = 30,
        USUAL_CALM_GAP_NS = 120000000,
        FIRST_BACKGROUND_GAP_NS = 6000000,
        LONGEST_CALM_GAP_NS = 500000000,
        SHORT_GAPS = 2,
        SHORTER = 4
    };
    static unsigned short_gaps;
    const uint64_t watched_ns = outcome.watched_ns;
    const uint64_t affordable_ns = PARTS_PER_LOOK * LOAD(look_cost_ns);
    const uint64_t usual_ns =
        stint_max(stint_min(affordable_ns, FIRST_BACKGROUND_GAP_NS + watched_ns / 8),
                  stint_min(watched_ns / LOOKS_OF_LONG_RUN, LONGEST_GAP_NS));
    const uint64_t calm_ns =
        stint_max(stint_min(watched_ns / 4, USUAL_CALM_GAP_NS),
                  stint_min(watched_ns / GLANCES_OF_CALM_RUN, LONGEST_CALM_GAP_NS));
    if (outcome.glance != EVENTFUL && calm_ns > usual_ns) {
        short_gaps = SHORT_GAPS;
        return calm_ns;
    }
    if (short_gaps == 0)
        return usual_ns;
    short_gaps--;
    return usual_ns / SHORTER;
}

static uint64_t look_in_background(uint32_t wishes)
{
    static uint64_t due_ns;
    const uint64_t now = stint_monotonic_ns();
    if (wishes & WISH_STOP || (!wishes && now < due_ns))
        return stint_elapsed(now, due_ns);
    const uint64_t cpu_before_ns = stint_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const struct outcome_of_look outcome =
        try_to_look((struct look){.is_optional = true, .region_of = region_of});
    const uint64_t cpu_ns = stint_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const uint64_t usual_ns = LOAD(look_cost_ns);
    const uint64_t cost_ns = cpu_ns - cpu_before_ns;
    /* One dear look, as when the thread was interrupted, must not leave a long gap. */
    if (outcome.glance != CALM)
        STORE(look_cost_ns,
              usual_ns ? (3 * usual_ns + stint_min(cost_ns, 2 * usual_ns)) / 4 : cost_ns);
    const uint64_t gap_ns = next_gap_ns(outcome);
    /* The gaps vary, so that the looks do not fall in step with the program's loop. */
    const uint64_t varied_ns = gap_ns * 3 / 4 + stint_mix(now, cpu_ns) % (gap_ns / 2 + 1);
    due_ns = now + varied_ns;
    return varied_ns;
}

static struct background thread = {.name = "stint-health", .work = look_in_background};

/* A script or an interpreter that measures nothing gets no thread, unless `gptl run` started it. */
static void start_thread(void)
{
    if (is_watching() && !is_simulated &&
        !__atomic_exchange_n(&has_thread, true, __ATOMIC_RELAXED)) {
        const int saved_errno = errno;
        stint_background_start(&thread); /* Without it, the looks are only fewer. */
        errno = saved_errno;
    }
}

static void on_growth(struct thread *self)
{
    (void)self;
    start_thread();
}

static bool is_wanted(void)
{
    const int setting = stint_setting("GPTL_HEALTH");
    return setting >= 0 ? setting != 0
                        : stint_session.watch != NO_WATCH &&
                              (stint_is_launched() || stint_session.has_wrappers);
}

/* A job's time begins when MPI_Init returns, unless something was timed before. */
static bool is_start_of_job(void)
{
    static bool has_seen_job;
    if (has_seen_job || !stint_session.has_wrappers || stint_world_size() == 0)
        return false;
    has_seen_job = true;
    return !stint_self->tree.node_count && !stint_snapshot_has_rows(&stint_session.kept.snapshot);
}

static void begin(void)
{
    if ((owner && owner != getpid()) || (!is_watching() && !is_wanted()))
        return;
    const bool is_job = is_start_of_job();
    STORE(is_paused, false);
    if (!is_watching()) {
        is_simulated = stint_world_is_simulated();
        describe_host(&constants);
    }
    if (!is_watching() || is_job) {
        STORE(wants_restart, true);
        STORE(is_over, false);
        STORE(owner, getpid());
        look_thoroughly();
    }
    if (stint_is_first_process() || stint_self->tree.node_count)
        start_thread();
}

/* This comes under LOCK_RUN, which a look may be waiting for, so the thread does the work. */
static void reset_run(void)
{
    if (!is_watching())
        return;
    STORE(steps_ended, 0);
    STORE(wants_restart, true);
    stint_background_wake(&thread, WISH_LOOK);
}

/* Steps that are too short to afford a look each, or to have a bin each, share the gains of the
 * next. */
static void end_step(struct thread *self, uint64_t number, uint64_t ticks)
{
    (void)self;
    (void)ticks;
    if (!LOAD(owner))
        return;
    STORE(steps_ended, number);
    const uint64_t now = stint_monotonic_ns();
    if ((number > 1 && now < next_step_look_ns) || is_simulated)
        return;
    const uint64_t watched_ns =
        is_watching() ? try_to_look((struct look){.is_at_end_of_step = true}).watched_ns : 0;
    next_step_look_ns =
        now + stint_max(stint_max(PARTS_PER_LOOK * LOAD(look_cost_ns), FIRST_GAP_NS),
                        watched_ns / LOOKS_OF_LONG_RUN);
}

/* A program may ask for reports in a loop, so they too get only their share of looks. */
static void flush(bool is_last)
{
    static uint64_t next_look_ns;
    if (!is_watching() || LOAD(is_paused) ||
        (!is_last && stint_monotonic_ns() < LOAD(next_look_ns)))
        return;
    look_thoroughly();
    STORE(next_look_ns, stint_monotonic_ns() + FIRST_GAP_NS);
}

static void pause_looks(void)
{
    if (is_watching() && !LOAD(is_paused))
        look_thoroughly();
    STORE(is_paused, true);
}

static void finish(void)
{
    if (!is_watching())
        return;
    pause_looks();
    STORE(is_over, true);
    stint_background_stop(&thread);
    STORE(has_thread, false);
}

/* Outside a watch, each run has a record of its own. */
static void on_finalised(void)
{
    if (stint_session.watch != NO_WATCH || !LOAD(owner))
        return;
    finish();
    STORE(steps_ended, 0);
    PUBLISH(*stint_health_ref(stint_header()), 0);
    stint_pool_release(pool);
    pool = (struct pool){0};
}

static void on_exit_of_process(bool is_safe, bool was_in_job)
{
    (void)was_in_job;
    if (is_safe)
        finish();
}

/* The record is the parent's. By now the child has a copy of the arena, even of a live file. */
static void on_fork(enum fork_stage stage)
{
    if (stage == AFTER_FORK_IN_CHILD && owner)
        *stint_health_ref(stint_header()) = 0;
}

const struct module stint_health_module = {
    .core = {.reset_run = reset_run, .join_thread = note_thread_id, .grow_tree = on_growth},
    .begin = begin,
    .end_step = end_step,
    .flush = flush,
    .pause = pause_looks,
    .end_watch = finish,
    .finalised = on_finalised,
    .exit_process = on_exit_of_process,
    .on_fork = on_fork,
};
