/* This file makes the finding "starved": it says why threads waited for a processor. */
#include <inttypes.h>

#include "base/processors.h"
#include "base/text.h"
#include "modules/health/diagnose.h"
#include "report/units.h"

/* Every host has some other work, so a loss must be this part of the wall time. */
#define LEAST_STARVED_SHARE 0.1

enum { MOST_RANKS_NAMED = 4 };

/* A rank that starves while it spins in MPI may lose nothing. So the run cannot get shorter than
 * the most that one rank needs outside MPI. And while some rank sleeps, only work outside MPI can
 * be delayed. */
double stint_starved_ns(const struct health *health)
{
    uint64_t longest_ns = 0;
    double needed_ns = 0;
    double asleep_ns = 0;
    double at_work_ns = 0;
    for (uint32_t i = 0; i < health->listed_count; i++) {
        const struct rank_health *rank = &health->listed[i];
        const double wall_ns = stint_real_figure(rank, HEALTH_WALL);
        const double outside_ns = stint_rank_score(rank, BY_WORK);
        const double awake_ns = stint_lesser(wall_ns, stint_real_figure(rank, HEALTH_CPU) +
                                                          stint_real_figure(rank, HEALTH_RUNQUEUE));
        const double blocked_ns = stint_lesser(wall_ns - awake_ns, outside_ns);
        const double starved_share =
            awake_ns > 0 ? stint_lesser(1, stint_real_figure(rank, HEALTH_STARVED) / awake_ns) : 0;
        const double own_ns = outside_ns - (outside_ns - blocked_ns) * starved_share;
        longest_ns = stint_max(longest_ns, stint_figure_of(rank, HEALTH_WALL));
        needed_ns = own_ns > needed_ns ? own_ns : needed_ns;
        asleep_ns += blocked_ns;
        at_work_ns += outside_ns - blocked_ns;
    }
    const double run_ns = (double)longest_ns;
    return stint_lesser(
        stint_real_figure(stint_first_rank(health, BY_STARVATION), HEALTH_STARVED),
        stint_lesser(run_ns - needed_ns, at_work_ns + run_ns - stint_lesser(run_ns, asleep_ns)));
}

static uint32_t common_processors(const struct rank_health *a, const struct rank_health *b)
{
    return stint_is_same_host(a, b)
               ? stint_processors_in_both(a->text[HEALTH_CPU_LIST], b->text[HEALTH_CPU_LIST])
               : 0;
}

uint32_t stint_ranks_sharing(const struct health *health, const struct rank_health *rank)
{
    uint32_t count = 0;
    for (uint32_t i = 0; *rank->text[HEALTH_CPU_LIST] && i < health->listed_count; i++)
        count += &health->listed[i] != rank && common_processors(rank, &health->listed[i]);
    return count;
}

/* A crowd is a rank and all the others that can run nowhere but on its processors. */
struct crowd {
    const struct rank_health *rank;
    uint64_t ranks, threads, pinned_threads, cpus;
    uint64_t named[MOST_RANKS_NAMED];
    double cpu_ns;
};

/* Threads that crowd each other want their cores for all the time that is lost. On a busy host
 * others may look busy too, only because each short turn comes late. */
static uint64_t threads_in_crowd(const struct rank_health *rank, double lost_ns)
{
    const double wanted_ns =
        stint_real_figure(rank, HEALTH_CPU) + stint_real_figure(rank, HEALTH_RUNQUEUE);
    const uint64_t busy = stint_figure_of(rank, HEALTH_BUSY_THREADS);
    const double most = wanted_ns / lost_ns + 0.5;
    return most < 2 ? stint_min((uint64_t)most, busy) : busy;
}

static struct crowd crowd_of(const struct health *health, const struct rank_health *rank)
{
    const double lost_ns = stint_real_figure(rank, HEALTH_STARVED);
    struct crowd crowd = {.rank = rank,
                          .pinned_threads = stint_min(stint_figure_of(rank, HEALTH_PINNED_THREADS),
                                                      threads_in_crowd(rank, lost_ns)),
                          .cpus = stint_figure_of(rank, HEALTH_CPUS)};
    for (uint32_t i = 0; i < health->listed_count; i++) {
        const struct rank_health *other = &health->listed[i];
        const uint64_t threads = threads_in_crowd(other, lost_ns);
        const uint32_t common = threads ? common_processors(rank, other) : 0;
        if (other != rank && (!common || common != common_processors(other, other)))
            continue;
        if (crowd.ranks < MOST_RANKS_NAMED)
            crowd.named[crowd.ranks] = other->rank;
        crowd.ranks++;
        crowd.threads += threads;
        crowd.cpu_ns += stint_real_figure(other, HEALTH_CPU);
    }
    return crowd;
}

static bool is_throttled(const struct rank_health *rank)
{
    return stint_figure_of(rank, HEALTH_QUOTA) &&
           4 * stint_real_figure(rank, HEALTH_THROTTLED) >= stint_real_figure(rank, HEALTH_STARVED);
}

static bool has_own_cause(const struct crowd *crowd)
{
    return is_throttled(crowd->rank) || (crowd->cpus && crowd->threads > crowd->cpus) ||
           crowd->pinned_threads > 1;
}

/* Of the ranks that starved about as much as the worst, one whose cause is known is preferred. */
static struct crowd choose_crowd(const struct health *health)
{
    const struct rank_health *worst = stint_first_rank(health, BY_STARVATION);
    const struct crowd first = crowd_of(health, worst);
    for (uint32_t i = 0; !has_own_cause(&first) && i < health->listed_count; i++) {
        if (stint_real_figure(&health->listed[i], HEALTH_STARVED) <
            0.7 * stint_real_figure(worst, HEALTH_STARVED))
            continue;
        const struct crowd crowd = crowd_of(health, &health->listed[i]);
        if (has_own_cause(&crowd))
            return crowd;
    }
    return first;
}

/* Writes "one core (3)" or "4 cores (0-3)". */
static void put_cores(FILE *out, const struct crowd *crowd)
{
    fprintf(out, crowd->cpus == 1 ? "one core (" : "%" PRIu64 " cores (", crowd->cpus);
    stint_put_text(out, crowd->rank->text[HEALTH_CPU_LIST]);
    fputc(')', out);
}

static void put_quota(FILE *out, const struct crowd *crowd)
{
    fprintf(out,
            "A CPU quota holds its control group to the time of %.3g core(s), and throttled it for "
            "%s. Raise the quota (the container's --cpus, or cpu.max), or run fewer ranks and "
            "threads.",
            stint_real_figure(crowd->rank, HEALTH_QUOTA) / 1e9,
            stint_duration(stint_real_figure(crowd->rank, HEALTH_THROTTLED)).text);
}

static void put_pinned_threads(FILE *out, const struct crowd *crowd)
{
    const struct rank_health *rank = crowd->rank;
    const uint64_t pinned = crowd->pinned_threads;
    if (crowd->cpus == 1) {
        fprintf(out, "Its %" PRIu64 " busy threads are all bound to ", pinned);
        put_cores(out, crowd);
    } else {
        fprintf(out, "%" PRIu64 " of its busy threads are bound to one and the same core", pinned);
    }
    if (*rank->text[HEALTH_BINDING]) {
        fputs(", with ", out);
        stint_put_text(out, rank->text[HEALTH_BINDING]);
    }
    fputs(". Give each thread a core: ", out);
    fputs(*rank->text[HEALTH_BINDING] ? "set OMP_PLACES=cores and OMP_PROC_BIND=close, and " : "",
          out);
    fputs("bind the process to as many cores as it has threads (mpirun --map-by slot:PE=N, srun -c "
          "N, taskset). Or lower OMP_NUM_THREADS.",
          out);
}

static void put_too_many_threads(FILE *out, const struct crowd *crowd)
{
    if (crowd->ranks > 1)
        fprintf(out, "%" PRIu64 " ranks with %" PRIu64 " busy threads in all share ", crowd->ranks,
                crowd->threads);
    else
        fprintf(out, "It runs %" PRIu64 " busy threads on ", crowd->threads);
    put_cores(out, crowd);
    fprintf(out, ", which is more threads than cores. Set OMP_NUM_THREADS to %" PRIu64 ", or %s.",
            crowd->cpus / stint_max(crowd->ranks, 1),
            crowd->cpus < stint_figure_of(crowd->rank, HEALTH_HOST_CPUS)
                ? "give each rank more cores (mpirun --map-by slot:PE=N, srun -c N)"
                : "use more cores");
}

static void put_shared_cores(FILE *out, const struct crowd *crowd)
{
    const uint64_t host_cpus = stint_figure_of(crowd->rank, HEALTH_HOST_CPUS);
    if (crowd->cpus >= host_cpus) {
        fprintf(out,
                "The host has more ranks than cores: %" PRIu64 " ranks share %" PRIu64
                ". Run at most %" PRIu64 " on each host, or use more hosts.",
                crowd->ranks, crowd->cpus, crowd->cpus);
        return;
    }
    const uint64_t named = stint_min(crowd->ranks, MOST_RANKS_NAMED);
    for (uint64_t i = 0; i < named; i++)
        fprintf(out, "%s%" PRIu64, i == 0 ? "Ranks " : (i + 1 == crowd->ranks ? " and " : ", "),
                crowd->named[i]);
    if (named < crowd->ranks)
        fprintf(out, " and %" PRIu64 " more", crowd->ranks - named);
    fputs(crowd->cpus == 1 ? " are bound to the same core, so they share "
                           : " are bound to the same cores, so they share ",
          out);
    put_cores(out, crowd);
    fprintf(out,
            " of the host's %" PRIu64 ". Give each rank a core of its own (mpirun --bind-to core, "
            "srun --cpu-bind=cores), or ask for more cores.",
            host_cpus);
}

static void put_busy_host(FILE *out, const struct health *health, const struct crowd *crowd)
{
    const bool knows_all_ranks = health->listed_count == health->rank_count;
    fputs("Its threads fit its ", out);
    put_cores(out, crowd);
    fprintf(out,
            ", so the host is busy with other processes%s. Look for them with top, or ask for a "
            "host of your own (srun --exclusive).",
            knows_all_ranks ? "" : ", which may be ranks of this job");
}

static void put_cause(FILE *out, const struct health *health, const struct crowd *crowd)
{
    const struct rank_health *rank = crowd->rank;
    if (!has_own_cause(crowd)) {
        put_busy_host(out, health, crowd);
        return;
    }
    if (is_throttled(rank)) {
        put_quota(out, crowd);
        return;
    }
    const uint64_t pinned = crowd->pinned_threads;
    /* Where every core has its full share of pinned threads, the fault is their number. */
    const bool is_spread = crowd->cpus > 1 && (pinned - 1) * crowd->cpus < crowd->threads &&
                           crowd->threads > crowd->cpus;
    if (crowd->ranks > crowd->cpus)
        put_shared_cores(out, crowd);
    else if (pinned > 1 && !is_spread)
        put_pinned_threads(out, crowd);
    else
        put_too_many_threads(out, crowd);
    /* While threads wait, all their cores are in use, so the job's own time should fill them. */
    if (crowd->threads > crowd->cpus && health->listed_count == health->rank_count &&
        crowd->cpu_ns < 0.7 * (double)crowd->cpus * stint_real_figure(rank, HEALTH_STARVED))
        fputs(" Other processes are busy there too.", out);
}

static bool is_starved(const struct rank_health *rank, double ns)
{
    return ns >= LEAST_NS_OF_LOSS &&
           ns >= LEAST_STARVED_SHARE * stint_real_figure(rank, HEALTH_WALL);
}

void stint_find_starvation(struct diagnosis *diagnosis, const struct health *health)
{
    const double ns = stint_starved_ns(health);
    if (!is_starved(stint_first_rank(health, BY_STARVATION), ns))
        return;
    const struct crowd crowd = choose_crowd(health);
    uint32_t others = 0;
    for (const struct rank_health *rank = health->listed;
         rank < health->listed + health->listed_count; rank++)
        others += rank != crowd.rank && is_starved(rank, stint_real_figure(rank, HEALTH_STARVED));
    FILE *out = stint_finding_begin(diagnosis, stint_finding_on(crowd.rank, FINDING_STARVED, ns));
    fputs("Waiting for a core costs ", out);
    stint_put_cost(out, diagnosis, ns);
    fputs(", on ", out);
    stint_put_subject(out, health, crowd.rank);
    if (others)
        fprintf(out, " and %s%" PRIu32 " other%s",
                health->listed_count < health->rank_count ? "at least " : "", others,
                others == 1 ? "" : "s");
    fputs(".", out);
    stint_put_worst_steps(out, health, HEALTH_STARVED);
    fputc(' ', out);
    put_cause(out, health, &crowd);
}
