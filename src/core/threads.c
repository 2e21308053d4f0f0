/* Gives each thread a tree and a number, which follows its OpenMP number where it has one. */
#include "core/threads.h"

#include <errno.h>
#include <pthread.h>

#include "base/locks.h"
#include "core/anchors.h"
#include "core/exported.h"
#include "core/implicit_root.h"
#include "core/joined.h"
#include "core/meters.h"
#include "core/nesting.h"
#include "core/run.h"
#include "core/tree.h"
#include "format/header.h"

/* These are weak, so that one build serves programs with either runtime or none. */
WEAK int omp_get_max_threads(void);
WEAK int omp_get_level(void);
WEAK int omp_get_team_size(int level);
WEAK int omp_get_ancestor_thread_num(int level);

/* Returns the size of the next team, which is 1 without OpenMP. */
static int openmp_max_threads(void)
{
    return STINT_USE_OPENMP && omp_get_max_threads ? omp_get_max_threads() : 1;
}

/* Returns the level of the outermost team that has several threads, or 0. */
static int outer_level(void)
{
    const bool can_ask =
        STINT_USE_OPENMP && omp_get_level && omp_get_team_size && omp_get_ancestor_thread_num;
    const int levels = can_ask ? omp_get_level() : 0;
    for (int level = 1; level <= levels; level++)
        if (omp_get_team_size(level) > 1)
            return level;
    return 0;
}

/* Returns the size of the outermost team around the calling thread, or 1 if there is none. */
static int openmp_outer_team_size(void)
{
    const int level = outer_level();
    return level ? omp_get_team_size(level) : 1;
}

/* Returns the calling thread's number in an outermost team, or -1 if it is no member of one. */
static int openmp_outer_number(void)
{
    const int outer = outer_level();
    if (!outer)
        return -1;
    /* A member of the outer team leads each team that it opens. */
    for (int level = omp_get_level(); level > outer; level--)
        if (omp_get_ancestor_thread_num(level) != 0)
            return -1;
    return omp_get_ancestor_thread_num(outer);
}

bool stint_openmp_is_in_region(void)
{
    return omp_get_level && omp_get_level() > 0;
}

/* Reports list idle threads too, so a program's estimate of their number is capped. */
enum { MAX_EXPECTED_THREADS = 4096 };

const uint64_t stint_silent_bell;
static struct thread no_tree = {.bell = &stint_silent_bell, .number = -1};
THREAD_LOCAL struct thread *stint_self = &no_tree;
extern THREAD_LOCAL struct thread *stint_exported_self __attribute__((alias("stint_self")));

static pthread_key_t exit_hook;
static bool has_exit_hook;
static int team_numbers; /* Numbers below this are kept for the outermost OpenMP team. */
static bool teams_compete;

struct thread *stint_thread_numbered(int number)
{
    char *tree = stint_table_get(stint_own_arena(), &stint_header()->trees, (uint32_t)number);
    return tree ? (void *)(tree - offsetof(struct thread, tree)) : NULL;
}

static bool is_taken(int number)
{
    const struct thread *thread = stint_thread_numbered(number);
    return thread && thread->has_owner;
}

static void become_owner_of(struct thread *thread)
{
    stint_self = thread ? thread : &no_tree;
    if (has_exit_hook)
        pthread_setspecific(exit_hook, thread);
}

/* A run that ends leaves the trees of live threads to them, since they may be using them. */
static void drop_tree_of_past_run(void)
{
    struct thread *self = stint_self;
    if (self != &no_tree && self->run != stint_run.serial) {
        for (const struct node *node = self->top; self->measures.marks && !stint_is_base(node);
             node = node->parent)
            if (!stint_is_function(node))
                self->measures.marks->pop();
        stint_meters_release(self, false);
        become_owner_of(NULL);
        stint_tree_destroy(self);
    }
}

static void on_thread_exit(void *owned)
{
    struct thread *self = owned;
    TELL_LISTENERS(exit_thread, self);
    stint_raise_guard();
    if (self->run == LOAD(stint_run.serial))
        TELL_LISTENERS(catch_up, self);
    else
        STORE(self->spans, NULL);
    stint_implicit_root_close(self);
    stint_reset_apply(self);
    stint_nest_abandon_all(self);
    stint_move_to_anchor(self, NULL);
    stint_meters_release(self, true);
    stint_lock(LOCK_RUN);
    self->has_owner = false;
    drop_tree_of_past_run();
    stint_self = &no_tree;
    stint_unlock(LOCK_RUN);
    stint_lower_guard();
}

/* Takes over the tree of a thread that has exited, or makes one. */
static bool claim(int number)
{
    struct thread *thread = stint_thread_numbered(number);
    if (!thread) {
        thread = stint_tree_create(&stint_run.measures);
        if (!thread)
            return false;
        thread->number = number;
        thread->run = stint_run.serial;
        thread->tree.resets_applied = stint_reset_serial();
        TELL_LISTENERS(add_tree, thread);
        if (!stint_header_set_tree((uint32_t)number, thread->tree_ref)) {
            stint_tree_destroy(thread);
            return false;
        }
    }
    thread->has_owner = thread->has_cut_functions = true;
    become_owner_of(thread);
    TELL_LISTENERS(join_thread, thread);
    return true;
}

/* When a team shrinks and grows again, GCC's runtime may start a new member before the one that it
 * replaces has finished exiting. Teams that really run side by side pay this wait only once. */
static void wait_for_predecessor(int number)
{
    const struct timespec pause = {0, 100000};
    for (int pauses = 0; !teams_compete && is_taken(number); pauses++) {
        if (pauses == 200 || !stint_thread_numbered(number)->owner_is_in_team) {
            teams_compete = pauses > 0;
            return;
        }
        stint_unlock(LOCK_RUN);
        nanosleep(&pause, NULL);
        stint_lock(LOCK_RUN);
    }
}

static void join_run(int team_number, int team_size)
{
    if (team_number > 0)
        wait_for_predecessor(team_number);
    if (!stint_is_running())
        return;
    if (team_size > team_numbers)
        team_numbers = team_size;
    int number = team_number;
    if (number < 0 || is_taken(number))
        for (number = team_numbers; is_taken(number);)
            number++;
    if (claim(number))
        stint_self->owner_is_in_team = number == team_number;
}

static void renew_tree(void)
{
    const int saved_errno = errno;
    stint_lock(LOCK_RUN);
    drop_tree_of_past_run();
    if (stint_self == &no_tree && stint_is_running())
        join_run(openmp_outer_number(), openmp_outer_team_size());
    stint_unlock(LOCK_RUN);
    errno = saved_errno;
}

static void open_epochs(struct thread *self, uint64_t epoch)
{
    self->seen_epoch = epoch;
    const uint64_t sum = epoch + self->heard_bell;
    self->open_epoch = stint_allows_hot_path(&self->measures) ? sum : EPOCH_SHUT;
    self->metered_epoch = stint_allows_metered_path(self->measures) ? sum : EPOCH_SHUT;
}

void stint_set_bell(struct thread *self, const uint64_t *bell)
{
    self->bell = bell ? bell : &stint_silent_bell;
    self->heard_bell = 0;
    if (self->seen_epoch != EPOCH_SHUT)
        open_epochs(self, self->seen_epoch);
}

static void answer_bell(struct thread *self)
{
    const uint64_t rung = ACQUIRE(*self->bell);
    if (LIKELY(rung == self->heard_bell))
        return;
    stint_raise_guard();
    self->heard_bell = rung;
    open_epochs(self, self->seen_epoch);
    TELL_LISTENERS(hear_bell, self);
    stint_lower_guard();
}

void stint_make_all_catch_up(struct thread *self)
{
    if (stint_advance_epoch() != self->seen_epoch)
        return;
    stint_raise_guard();
    open_epochs(self, self->seen_epoch + EPOCH_INCREMENT);
    TELL_LISTENERS(catch_up, self);
    stint_lower_guard();
}

struct thread *stint_thread_catch_up(void)
{
    const uint64_t epoch = ACQUIRE(stint_epoch.word) & ~(uint64_t)EPOCH_DISABLED;
    const bool is_running = epoch & EPOCH_RUNNING;
    if (stint_self == &no_tree ? is_running : stint_self->run != LOAD(stint_run.serial))
        renew_tree();
    struct thread *self = stint_self;
    if (self == &no_tree || !is_running)
        return NULL;
    stint_raise_guard();
    open_epochs(self, epoch);
    answer_bell(self);
    TELL_LISTENERS(catch_up, self);
    stint_reset_apply(self);
    stint_resume_functions(self);
    stint_lower_guard();
    return self;
}

struct thread *stint_current_thread(void)
{
    struct thread *self = stint_self;
    if (self->seen_epoch != ACQUIRE(stint_epoch.word))
        return stint_thread_catch_up();
    answer_bell(self);
    return self;
}

struct thread *stint_timing_thread(void)
{
    return stint_is_disabled() ? NULL : stint_current_thread();
}

int stint_thread_number(void)
{
    if (stint_self != &no_tree && stint_self->run == stint_run.serial)
        return stint_self->number;
    const int number = openmp_outer_number();
    return number >= 0 && !is_taken(number) ? number : -1;
}

int stint_thread_in_region(const struct name *name)
{
    int found = -1;
    stint_lock(LOCK_RUN);
    for (int number = 0; found < 0 && number < (int)stint_header()->thread_count; number++) {
        const struct thread *thread = stint_thread_numbered(number);
        const struct region *region = thread ? stint_tree_region(thread, name) : NULL;
        for (const struct node *node = region ? stint_at(ACQUIRE(region->newest_node)) : NULL; node;
             node = stint_at(node->older_node))
            found = stint_phase(LOAD(node->state)) == PHASE_OPEN ? number : found;
    }
    stint_unlock(LOCK_RUN);
    return found;
}

bool stint_threads_begin(void)
{
    if (!has_exit_hook)
        has_exit_hook = pthread_key_create(&exit_hook, on_thread_exit) == 0;
    drop_tree_of_past_run();
    team_numbers = openmp_max_threads();
    teams_compete = false;
    const int announced = stint_option(OPTION_MAX_THREADS);
    const int expected = announced ? announced : team_numbers;
    STORE(stint_header()->thread_count,
          (uint32_t)(expected < MAX_EXPECTED_THREADS ? expected : MAX_EXPECTED_THREADS));
    return claim(0);
}

void stint_threads_end(void)
{
    for (uint32_t number = 0; number < stint_header()->thread_count; number++) {
        struct thread *thread = stint_thread_numbered((int)number);
        if (!thread)
            continue;
        stint_header_set_tree(number, 0);
        if (!thread->has_owner)
            stint_tree_destroy(thread);
    }
    drop_tree_of_past_run();
}
