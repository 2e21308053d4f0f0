/* Times the members of each team, and gives the module its part in a run. */
#include "modules/openmp/team.h"

#include <errno.h>

#include "base/messages.h"
#include "core/anchors.h"
#include "core/counter.h"
#include "core/threads.h"
#include "profile/figures.h"
#include "session/launch.h"
#include "session/module.h"

enum { FIRST_CAPACITY = 16, MOST_SEATS = 1 << 16 };

static bool is_wanted;
/* Without this, a thread that times nothing gets no tree, and so takes no number. */
static bool gives_trees;
static bool has_unseen_tasks;
static struct team *free_teams; /* LOCK_OPENMP guards those that exited threads have left. */

static THREAD_LOCAL struct membership member;
static THREAD_LOCAL struct team *running_teams, *spare_teams;

static ALWAYS_INLINE uint64_t read_clock(enum clock clock)
{
    return LIKELY(clock == CLOCK_IS_COUNTER) ? stint_counter() : stint_clock_read(clock);
}

static struct thread *measured_thread(void)
{
    return stint_self->number >= 0 || LOAD(gives_trees) ? stint_current_thread() : NULL;
}

static void add(uint64_t *figure, uint64_t amount)
{
    STORE(*figure, LOAD(*figure) + amount);
}

static struct team *pop(struct team **list)
{
    struct team *team = *list;
    *list = team ? team->next : NULL;
    return team;
}

static void push(struct team **list, struct team *team)
{
    team->next = *list;
    *list = team;
}

/* A team that is too small is given up. Capacities double, so that wastes little. */
static COLD struct team *find_team(uint32_t seats)
{
    const int saved_errno = errno;
    stint_lock(LOCK_OPENMP);
    struct team *team = pop(&free_teams);
    stint_unlock(LOCK_OPENMP);
    if (!team || team->capacity < seats) {
        uint32_t capacity = FIRST_CAPACITY;
        while (capacity < seats)
            capacity *= 2;
        team = stint_pages_map(sizeof *team + capacity * sizeof *team->seats);
        if (team)
            team->capacity = capacity;
    }
    errno = saved_errno;
    return team;
}

bool stint_teams_are_measured(void)
{
    return LOAD(is_wanted) && stint_is_running();
}

struct team *stint_team_fork(struct fork_point point, uint32_t most_threads)
{
    struct thread *self = stint_teams_are_measured() ? measured_thread() : NULL;
    const stint_ref site = self && most_threads <= MOST_SEATS ? stint_team_site(self, point) : 0;
    if (!site)
        return NULL;
    struct team *team = pop(&spare_teams);
    if (UNLIKELY(!team || team->capacity < most_threads))
        team = find_team(most_threads);
    if (UNLIKELY(!team))
        return NULL;
    push(&running_teams, team);
    if (member.seat)
        team->outer = member;
    else
        team->outer.seat = NULL;
    team->site = stint_at(site);
    team->path = self->top;
    team->run = self->run;
    team->size = 0;
    team->nodes_before = self->tree.node_count;

    /* While this line stays as it is, the members have it in their caches. */
    const uint32_t around = member.seat ? member.threads : 1;
    if (team->anchor != team->site->anchor || team->threads_around != around ||
        team->clock != self->measures.clock) {
        STORE(team->threads_around, around);
        STORE(team->clock, self->measures.clock);
        PUBLISH(team->anchor, team->site->anchor);
    }
    struct own_teams *own = stint_own_teams(self);
    team->parallel_ticks_before = own->parallel_ticks;
    team->began = read_clock(team->clock);
    team->is_shown_open = around == 1 && !own->shared.open_site;
    if (team->is_shown_open) {
        STORE(own->shared.open_since, team->began);
        STORE(own->shared.open_size, most_threads);
        STORE(own->shared.nodes_before_open, team->nodes_before);
        PUBLISH(own->shared.open_site, site);
    }
    return team;
}

void stint_team_enter(struct team *team, uint32_t index, uint32_t size)
{
    const struct name *anchor = team ? ACQUIRE(team->anchor) : NULL;
    if (!team || size > team->capacity || index >= size) {
        member.seat = NULL;
        return;
    }
    if (index == 0) {
        team->size = size;
    } else {
        /* A worker stays at its anchor afterwards, since tasks may run in the closing barrier. */
        member.anchor = anchor;
        struct thread *self = measured_thread();
        if (self)
            stint_move_to_anchor(self, anchor);
    }
    member.seat = &team->seats[index];
    member.base = stint_self->top;
    member.threads = LOAD(team->threads_around) * size;
    member.clock = LOAD(team->clock);
    member.is_working = true;
    member.is_alone = size == 1;
    if (member.is_alone)
        return;
    member.since = read_clock(member.clock);
    STORE(member.seat->began, member.since);
    STORE(member.seat->ended, member.since);
    STORE(member.seat->useful, 0);
    STORE(member.seat->placed, 0);
    STORE(member.seat->waits, 0);
}

bool stint_member_waits(void)
{
    struct seat *seat = member.seat;
    if (!seat || !member.is_working || member.is_alone)
        return false;
    const uint64_t now = read_clock(member.clock);
    add(&seat->useful, stint_elapsed(member.since, now));
    add(&seat->waits, 1);
    STORE(seat->ended, now);
    member.since = now;
    member.is_working = false;
    return true;
}

/* A wait within a region that the thread started in the team belongs to that region's path. */
static void place_wait(struct thread *self, uint64_t ticks)
{
    struct team_path *path =
        stint_is_disabled() || LOAD(has_unseen_tasks) ? NULL : stint_team_path(self, self->top);
    if (path) {
        add(&path->figures[PATH_WAIT], ticks);
        add(&path->figures[PATH_LOST], ticks / member.threads);
        add(&member.seat->placed, ticks);
    }
}

bool stint_member_works(void)
{
    if (!member.seat || member.is_working)
        return false;
    const uint64_t now = read_clock(member.clock);
    struct thread *self = stint_self;
    if (self->top != member.base && self->top && !stint_is_base(self->top))
        place_wait(self, stint_elapsed(member.since, now));
    member.since = now;
    member.is_working = true;
    return true;
}

/* These are the sums over a team's seats. */
struct outcome {
    uint64_t useful, wait, imbalance, placed, barriers, lost;
};

/* A member waits for as much as it works less than the longest stay of any. Its own late start is
 * thus a cost of the fork, and no two threads' clocks are compared. */
static struct outcome outcome_of(const struct team *team, uint64_t wall, uint64_t *members)
{
    if (team->size <= 1 || LOAD(has_unseen_tasks)) {
        for (uint32_t i = 0; members && i < team->size; i++)
            add(&members[i], wall);
        return (struct outcome){.useful = team->size * wall};
    }
    uint64_t longest_stay = 0;
    uint64_t most_useful = 0;
    struct outcome sum = {.barriers = stint_elapsed(1, LOAD(team->seats[0].waits))};
    for (uint32_t i = 0; i < team->size; i++) {
        const struct seat *seat = &team->seats[i];
        const uint64_t stay = stint_min(stint_elapsed(LOAD(seat->began), LOAD(seat->ended)), wall);
        const uint64_t useful = stint_min(LOAD(seat->useful), stay);
        longest_stay = stint_max(stay, longest_stay);
        most_useful = stint_max(useful, most_useful);
        sum.useful += useful;
        sum.placed += LOAD(seat->placed);
        if (members)
            add(&members[i], useful);
    }
    sum.wait = team->size * longest_stay - sum.useful;
    sum.imbalance = team->size * most_useful - sum.useful;
    sum.lost = sum.wait / stint_max((uint64_t)team->size * team->threads_around, 1);
    return sum;
}

static void add_to_site(const struct team *team, uint64_t wall, struct outcome outcome)
{
    struct team_site *site = team->site;
    add(&site->figures[SITE_CALLS], 1);
    add(&site->figures[SITE_THREADS], team->size);
    add(&site->figures[SITE_BARRIERS], outcome.barriers);
    add(&site->figures[SITE_TOTAL], team->size * wall);
    add(&site->figures[SITE_USEFUL], outcome.useful);
    add(&site->figures[SITE_WAIT], outcome.wait);
    add(&site->figures[SITE_IMBALANCE], outcome.imbalance);
    add(&site->figures[SITE_LOST], outcome.lost);
    if (team->size > site->widest_team)
        STORE(site->widest_team, team->size);
}

static void add_to_path(struct own_teams *own, const struct team *team, uint64_t wall,
                        struct outcome outcome)
{
    uint64_t *figures = team->site->path->figures;
    const uint64_t unplaced = stint_elapsed(outcome.placed, outcome.wait);
    add(&figures[PATH_WAIT], unplaced);
    add(&figures[PATH_LOST],
        outcome.placed ? unplaced / ((uint64_t)team->size * team->threads_around) : outcome.lost);
    if (team->threads_around > 1)
        return;
    /* A team within a team of one thread is not nested, and has been counted already. */
    wall = stint_elapsed(own->parallel_ticks - team->parallel_ticks_before, wall);
    own->parallel_ticks += wall;
    if (team->size == 1) {
        add(&figures[PATH_SERIAL], wall);
        return;
    }
    add(&figures[PATH_PARALLEL], wall);
    add(&figures[PATH_TEAMS], team->size * wall);
    add(&figures[PATH_USEFUL], outcome.useful);
    add(&figures[PATH_IMBALANCE], outcome.imbalance);
    if (team->size > own->shared.widest_team)
        STORE(own->shared.widest_team, team->size);
}

static void keep_accounts(struct thread *self, const struct team *team, uint64_t wall)
{
    struct own_teams *own = stint_own_teams(self);
    if (team->is_shown_open)
        STORE(own->shared.open_site, 0);
    if (UNLIKELY(self->tree.node_count != team->nodes_before))
        stint_mark_as_inside(self, team->path, team->nodes_before);
    if (stint_is_disabled() || team->size == 0)
        return;
    const struct outcome outcome =
        outcome_of(team, wall, stint_site_members(self, team->site, team->size));
    add_to_site(team, wall, outcome);
    add_to_path(own, team, wall, outcome);
}

void stint_team_join(void)
{
    struct team *team = pop(&running_teams);
    if (!team)
        return;
    if (team->size)
        stint_member_waits();
    const uint64_t wall = stint_elapsed(team->began, read_clock(team->clock));
    /* The program may have ended the run meanwhile, and the site has gone with it. */
    struct thread *self = stint_self;
    if (self->number >= 0 && self->run == team->run)
        keep_accounts(self, team, wall);
    if (team->outer.seat)
        member = team->outer;
    else
        member.seat = NULL;
    push(&spare_teams, team);
}

void stint_teams_distrust_waiting(void)
{
    STORE(has_unseen_tasks, true);
}

static void begin(void)
{
    STORE(is_wanted, stint_setting("GPTL_OPENMP") != 0);
    STORE(gives_trees, stint_is_launched() || stint_setting("GPTL_HOTSPOTS"));
    if (LOAD(is_wanted))
        stint_gomp_redirect();
}

/* A worker that has just got its tree moves to the anchor of its team. */
static void catch_up(struct thread *self)
{
    if (member.seat && member.anchor && self->top == &self->root)
        stint_move_to_anchor(self, member.anchor);
}

static void leave_teams(struct thread *self)
{
    (void)self;
    member = (struct membership){0};
    if (!spare_teams)
        return;
    stint_lock(LOCK_OPENMP);
    while (spare_teams)
        push(&free_teams, pop(&spare_teams));
    stint_unlock(LOCK_OPENMP);
}

static void give_remarks(bool is_last)
{
    (void)is_last;
    if (LOAD(is_wanted) && LOAD(has_unseen_tasks))
        stint_remark(
            "the waiting of OpenMP's threads is too low: the program has too many kinds of "
            "task, so it was not measured to the end");
    if (LOAD(is_wanted) && stint_ompt_has_other_tool() && stint_is_launched())
        stint_remark(
            "OpenMP is not measured: its runtime serves one OMPT tool, and there is another");
}

/* A program that marks nothing has just been given one region, for the whole of its run. */
static void end_watch(void)
{
    struct thread *self = stint_self;
    if (self->number == 0 && self->tree.node_count == 1 && stint_own_stamp().is_unmarked)
        stint_team_sites_move_up(self, stint_table_get(stint_own_arena(), &self->tree.nodes, 0));
}

const struct module stint_openmp_module = {
    .core = {.free_tree = stint_team_sites_release,
             .exit_thread = leave_teams,
             .catch_up = catch_up,
             .reset_node = stint_team_sites_reset},
    .begin = begin,
    .flush = give_remarks,
    .end_watch = end_watch,
};
