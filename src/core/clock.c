/* Reads the clocks, and calibrates the processor's counter against the monotonic clock. */
#include "core/clock.h"

#include <sys/time.h>

#include "base/float_state.h"
#include "base/locks.h"
#include "base/world.h"
#include "core/counter.h"
#include "format/header.h"

#define ONE_NS_PER_TICK (UINT64_C(1) << TICK_SCALE_BITS)

enum {
    /* A run shorter than this, in both ticks and nanoseconds, is not checked for a suspend. */
    CHECKED_FROM = 50000000,
    CHECK_NS = 100000,
    NEW_FIT_NS = 2000000
};

/* An anchor holds the counter and the monotonic clock at one moment, which is known to within
 * `width` ticks. */
struct anchor {
    uint64_t ticks, ns, width;
};

static enum clock current;
static struct anchor origin;
static uint64_t refit_at_ticks; /* This is UINT64_MAX unless the run reads the counter. */

static struct anchor read_anchor(void)
{
    struct anchor best = {0, 0, UINT64_MAX};
    /* An interrupt between the reads would skew the pair, so keep the tightest of a few. */
    for (int attempt = 0; attempt < 5; attempt++) {
        const uint64_t before = stint_counter();
        const uint64_t ns = stint_monotonic_ns();
        const uint64_t width = stint_counter() - before;
        if (width <= best.width)
            best = (struct anchor){before + width / 2, ns, width};
    }
    return best;
}

/* Spins until `ns` have passed since `start`, and reads an anchor. It returns early if the system's
 * clock stands still. */
static struct anchor anchor_after(struct anchor start, uint64_t ns)
{
    uint64_t latest = start.ns;
    for (int idle_reads = 0; latest - start.ns < ns && idle_reads < 1000;) {
        const uint64_t now = stint_monotonic_ns();
        idle_reads = now == latest ? idle_reads + 1 : 0;
        latest = now;
    }
    return read_anchor();
}

/* Returns the tick scale between two anchors, or 0 if the counter has not advanced. */
static uint64_t scale_between(struct anchor start, struct anchor end)
{
    const uint64_t ticks = stint_elapsed(start.ticks, end.ticks);
    return ticks ? (uint64_t)(((stint_wide)(end.ns - start.ns) << TICK_SCALE_BITS) / ticks) : 0;
}

/* In a suspend one clock may run while the other stands still. Then the rate since the start is
 * not the rate that the counter has now. */
static bool have_clocks_parted(struct anchor start, struct anchor now)
{
    if (now.ns - start.ns < CHECKED_FROM && now.ticks - start.ticks < CHECKED_FROM)
        return false;
    const struct anchor later = anchor_after(now, CHECK_NS);
    const uint64_t ticks = stint_elapsed(now.ticks, later.ticks);
    if (later.ns - now.ns < CHECK_NS || ticks == 0)
        return false;
    const uint64_t scale = scale_between(now, later);
    const uint64_t fitted = scale_between(start, now);
    const uint64_t slewing = scale / 1000; /* NTP changes the rate by half of this at most. */
    const stint_wide error = (stint_wide)scale * (now.width + later.width + 2) / ticks;
    return (fitted > scale ? fitted - scale : scale - fitted) > slewing + error;
}

/* Returns an anchor for the present. If a suspend has spoilt the time since `start` for
 * calibration, this moves `start` up. */
static struct anchor read_baseline(struct anchor *start)
{
    const struct anchor now = read_anchor();
    if (!have_clocks_parted(*start, now))
        return read_anchor();
    *start = now;
    return anchor_after(now, NEW_FIT_NS);
}

enum clock stint_clock_begin(enum clock wanted)
{
    const bool falls_back = stint_is_counter(wanted) && !stint_counter_is_steady();
    const enum clock clock = falls_back ? CLOCK_IS_MONOTONIC : wanted;
    stint_lock(LOCK_CLOCK);
    const struct anchor now = stint_is_counter(clock) ? read_anchor() : origin;
    STORE(origin.ticks, now.ticks);
    STORE(origin.ns, now.ns);
    STORE(current, clock);
    STORE(stint_header()->tick_scale, ONE_NS_PER_TICK);
    PUBLISH(refit_at_ticks, stint_is_counter(clock) ? 0 : UINT64_MAX);
    stint_unlock(LOCK_CLOCK);
    return clock;
}

/* Keeps a scale that still fits, so that asking twice for one total gives one answer. */
static void refit(void)
{
    const uint64_t tolerance_ns = 100;
    const uint64_t tolerance_parts = 200000;
    struct anchor start = origin;
    const struct anchor now = read_baseline(&start);
    STORE(origin.ticks, start.ticks);
    STORE(origin.ns, start.ns);
    const uint64_t ticks = stint_elapsed(origin.ticks, now.ticks);
    const uint64_t ns = now.ns - origin.ns;
    if (ticks == 0)
        return;

    const uint64_t predicted = stint_ticks_to_ns(ticks, stint_header()->tick_scale);
    const uint64_t error = predicted > ns ? predicted - ns : ns - predicted;
    if (refit_at_ticks == 0 || error > tolerance_ns + ns / tolerance_parts)
        STORE(stint_header()->tick_scale, scale_between(start, now));
    /* Until then no total exceeds twice the baseline, which bounds its error. */
    PUBLISH(refit_at_ticks, now.ticks + ticks);
}

uint64_t stint_clock_scale(void)
{
    if (stint_counter() >= ACQUIRE(refit_at_ticks)) {
        stint_lock(LOCK_CLOCK);
        if (stint_counter() >= refit_at_ticks)
            refit();
        stint_unlock(LOCK_CLOCK);
    }
    return LOAD(stint_header()->tick_scale);
}

static uint64_t time_of_day_ns(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_usec * 1000U;
}

/* MPI's clock may not be read before MPI starts or after it ends. The monotonic clock stands in
 * then, and lends its origin, so that a region can span either moment. */
static uint64_t mpi_ns(void)
{
    ISOLATE_FLOATS;
    static uint64_t shift;
    double seconds = 0;
    if (!stint_world_time(&seconds))
        return stint_monotonic_ns();
    const uint64_t ns = (uint64_t)(int64_t)(seconds * 1e9);
    if (!LOAD(shift)) {
        uint64_t unset = 0;
        __atomic_compare_exchange_n(&shift, &unset, (stint_monotonic_ns() - ns) | 1, false,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    }
    return ns + LOAD(shift);
}

uint64_t stint_clock_read(enum clock clock)
{
    switch (clock) {
    case CLOCK_IS_COUNTER:
        return stint_counter();
    case CLOCK_IS_ORDERED_COUNTER:
        return stint_ordered_counter();
    case CLOCK_IS_MONOTONIC:
        return stint_monotonic_ns();
    case CLOCK_IS_TIME_OF_DAY:
        return time_of_day_ns();
    case CLOCK_IS_MPI:
        return mpi_ns();
    case CLOCK_IS_PLACEBO:
        break;
    }
    return 0;
}

uint64_t stint_clock_peek(uint64_t *scale)
{
    const enum clock clock = LOAD(current);
    *scale = ONE_NS_PER_TICK;
    if (!stint_is_counter(clock))
        return stint_clock_read(clock == CLOCK_IS_MPI ? CLOCK_IS_MONOTONIC : clock);
    struct anchor start = {LOAD(origin.ticks), LOAD(origin.ns), 0};
    const struct anchor now = read_baseline(&start);
    if (now.ticks > start.ticks)
        *scale = scale_between(start, now);
    return now.ticks;
}

const char *stint_clock_name(enum clock clock)
{
    static const char *const names[] = {
        [CLOCK_IS_COUNTER] = "nanotime",         [CLOCK_IS_MONOTONIC] = "clock_gettime",
        [CLOCK_IS_TIME_OF_DAY] = "gettimeofday", [CLOCK_IS_MPI] = "MPI_Wtime",
        [CLOCK_IS_PLACEBO] = "placebo",          [CLOCK_IS_ORDERED_COUNTER] = "ordered",
    };
    return names[clock];
}
