/* The simulated job. Its threads' figures are merged by the library's own functions. */
#include "simulation.h"

#include <math.h>
#include <string.h>

#include "cli/cli.h"
#include "modules/steps/series.h"

enum { STEPS = 400, BINS = 64, MOST_RANKS = 4, THREADS = 2, OUTPUT_PERIOD = 50 };
enum { STEP, DYNAMICS, PHYSICS, OUTPUT, ADDED, ALLREDUCE, REGIONS };
static const char *const names[REGIONS] = {"step",   "dynamics", "physics",
                                           "output", "added",    "MPI_Allreduce"};
static const double usual_ns[REGIONS] = {
    [DYNAMICS] = 10e6, [PHYSICS] = 6e6, [OUTPUT] = 40e6, [ALLREDUCE] = 1e6};
#define USUAL_STEP_NS 18e6

double draw_uniform(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return ((double)(*seed >> 11) + 0.5) / 0x1p53;
}

double draw_normal(uint64_t *seed)
{
    const double radius = sqrt(-2 * log(draw_uniform(seed)));
    return radius * cos(2 * M_PI * draw_uniform(seed));
}

/* It has a variance of 1 too, and is quicker. */
static double draw_jitter(uint64_t *seed)
{
    const double sum = draw_uniform(seed) + draw_uniform(seed) + draw_uniform(seed);
    return 2 * sum - 3;
}

struct simulation {
    struct job job;
    struct profile profile;
    struct thread_figures figures[MOST_RANKS][THREADS][REGIONS];
    double speeds[REGIONS];
    uint64_t unlucky_step;
};

static void add_to_series(struct series *series, uint64_t step, struct place time, uint64_t calls)
{
    const struct bin bin = {
        .ns = time.value, .samples = 1, .calls = calls, .least_ns = time.value, .most = time};
    stint_bin_merge(step == 1 ? &series->first : &series->bins[(step - 2) >> series->shift], &bin);
}

static void record(struct simulation *simulation, uint64_t step, int region, struct place time)
{
    struct thread_figures *figures = &simulation->figures[time.rank][time.thread][region];
    figures->count[COUNT_CALLS] += time.value > 0;
    figures->ns[TIME_TOTAL] += time.value;
    add_to_series(stint_series_of(&simulation->profile.regions.rows[region]), step, time,
                  time.value > 0);
}

static double planted_ns(const struct simulation *simulation, uint64_t step, int region,
                         struct place where)
{
    const struct job *job = &simulation->job;
    const double ns = job->growth * usual_ns[region];
    const bool is_dynamics = region == DYNAMICS;
    const bool is_last_rank = where.rank == job->ranks - 1;
    switch (job->regression) {
    case EVERY_STEP:
        return is_dynamics * ns;
    case ONE_STEP:
        return (is_dynamics && step == simulation->unlucky_step) * ns * STEPS;
    case EVERY_HUNDREDTH:
        return (is_dynamics && step % 100 == 0) * ns * 100;
    case RARE_REGION:
        return (region == OUTPUT) * ns;
    case ONE_RANK:
        return (is_dynamics && is_last_rank) * ns;
    case MOVING_RANK:
        return (is_dynamics && where.rank == step % job->ranks) * ns * job->ranks;
    case ONE_THREAD:
        return (region == PHYSICS && is_last_rank && where.thread == 1) * ns;
    case NEW_REGION:
        return (region == ADDED) * job->growth * USUAL_STEP_NS;
    default:
        return 0;
    }
}

/* The first step is slow, the solver's iterations vary alike in all runs, each call has its jitter,
 * and now and then the system takes the processor away. */
static double draw_ns(const struct simulation *simulation, uint64_t step, int region,
                      struct place where, uint64_t *seed)
{
    if (region == OUTPUT && (step % OUTPUT_PERIOD != 0 || where.rank != 0))
        return 0;
    const double iterations = region == DYNAMICS ? 0.8 + 0.04 * (double)(step * 7 % 11) : 1;
    const double jitter = region == OUTPUT ? 0.02 : 0.05;
    const double ns = usual_ns[region] * (step == 1 ? 3 : iterations) * simulation->speeds[region] *
                      (1 + jitter * draw_jitter(seed));
    const double stall_ns = draw_uniform(seed) < ns / 2e9 ? -3e6 * log(draw_uniform(seed)) : 0;
    return ns + stall_ns + planted_ns(simulation, step, region, where);
}

/* Returns the time before the rank reaches the collective. */
static double work(struct simulation *simulation, uint64_t step, uint32_t rank, uint64_t *seed)
{
    double sum = 0;
    for (int region = DYNAMICS; region <= ADDED; region++) {
        double slowest = 0;
        for (uint32_t thread = 0; thread < (region == PHYSICS ? THREADS : 1); thread++) {
            struct place time = {0, rank, thread};
            time.value = (uint64_t)draw_ns(simulation, step, region, time, seed);
            if (region != OUTPUT || rank == 0)
                record(simulation, step, region, time);
            slowest = fmax(slowest, (double)time.value);
        }
        sum += slowest;
    }
    return sum;
}

static void take_step(struct simulation *simulation, uint64_t step, uint64_t *seed)
{
    const struct job *job = &simulation->job;
    double arrivals[MOST_RANKS];
    double end = 0;
    for (uint32_t rank = 0; rank < job->ranks; rank++) {
        arrivals[rank] = work(simulation, step, rank, seed);
        end = fmax(end, arrivals[rank]);
    }
    end += draw_ns(simulation, step, ALLREDUCE, (struct place){0}, seed) +
           (job->regression == SLOWER_NETWORK) * job->growth * USUAL_STEP_NS;
    for (uint32_t rank = 0; rank < job->ranks; rank++) {
        const struct place whole = {(uint64_t)end, rank, 0};
        const struct place wait = {(uint64_t)(end - arrivals[rank]), rank, 0};
        record(simulation, step, STEP, whole);
        record(simulation, step, ALLREDUCE, wait);
        simulation->figures[rank][0][STEP].ns[TIME_IN_MPI] += wait.value;
        simulation->figures[rank][0][ALLREDUCE].ns[TIME_IN_MPI] += wait.value;
        add_to_series(stint_steps_of(&simulation->profile), step, whole, 1);
    }
}

static struct merged_stats merged(const struct simulation *simulation, int region,
                                  uint32_t first_thread, uint32_t last_thread)
{
    struct merged_stats all = {.first_seen = {(uint64_t)region, 0, first_thread}};
    for (uint32_t rank = 0; rank < simulation->job.ranks; rank++) {
        struct merged_stats of_rank = {.first_seen = all.first_seen};
        for (uint32_t thread = first_thread; thread <= last_thread; thread++) {
            const struct merged_stats of_thread = stint_stats_of_thread(
                &simulation->figures[rank][thread][region], (struct place){0, rank, thread});
            stint_stats_merge(&of_rank, &of_thread);
        }
        stint_stats_close_rank(&of_rank);
        stint_stats_merge(&all, &of_rank);
    }
    return all;
}

/* The second thread's physics is a path of its own, as under OpenMP. */
static void finish(struct simulation *simulation)
{
    struct profile *profile = &simulation->profile;
    for (int region = 0; region < REGIONS; region++) {
        profile->regions.rows[region].stats = merged(simulation, region, 0, 1);
        profile->paths.rows[profile->paths.count++] =
            (struct row){.stats = merged(simulation, region, 0, 0),
                         .parent = region == STEP ? NO_PARENT : STEP,
                         .region = (uint32_t)region};
    }
    profile->paths.rows[profile->paths.count++] = (struct row){
        .stats = merged(simulation, PHYSICS, 1, 1), .parent = NO_PARENT, .region = PHYSICS};
    for (uint32_t i = 0; i < stint_steps_of(profile)->bin_count; i++)
        stint_series_add_slow_step(
            stint_steps_of(profile),
            &(struct slow_step){.number = stint_first_step_of(stint_steps_of(profile), i),
                                .time = stint_steps_of(profile)->bins[i].most,
                                .usual_ns = (uint64_t)USUAL_STEP_NS});
}

struct profile simulate(struct job job, uint64_t *seed)
{
    struct simulation simulation = {.job = job};
    struct profile *profile = &simulation.profile;
    const unsigned shift = stint_shift_for(STEPS, BINS);
    const double slowness = 1 + job.run_noise * draw_normal(seed);
    need_memory(stint_profile_reserve(
        profile, (struct room){.regions = REGIONS, .paths = REGIONS + 1, .text_bytes = 100}));
    profile->total[TOTAL_RANKS] = profile->total[TOTAL_RANKS_WITH_WRAPPERS] = job.ranks;
    need_memory(
        stint_section_set(&profile->sections, SERIES_SECTION, stint_series_new(STEPS, shift)));
    for (int region = 0; region < REGIONS; region++) {
        simulation.speeds[region] = slowness * (1 + 0.003 * draw_normal(seed));
        profile->regions.rows[profile->regions.count++] = (struct row){
            .name = stint_profile_add_text(profile, names[region], strlen(names[region])),
            .kind = (uint8_t)stint_kind_from_word(region == ALLREDUCE ? "mpi" : "region")};
        need_memory(stint_section_set(&profile->regions.rows[region].sections, SERIES_SECTION,
                                      stint_series_new(STEPS, shift)));
    }
    simulation.unlucky_step = 1 + (uint64_t)(STEPS * draw_uniform(seed));
    for (uint64_t step = 1; step <= STEPS; step++)
        take_step(&simulation, step, seed);
    finish(&simulation);
    return *profile;
}
