/* This file makes the findings "io" and "memory". */
#include <inttypes.h>

#include "base/system.h"
#include "base/text.h"
#include "modules/health/diagnose.h"
#include "report/findings.h"
#include "report/units.h"

#define NEAR_LIMIT 0.9
/* The time of minor faults is only an upper bound, so it must be a larger part of the wall time. */
#define LEAST_FAULTING_SHARE 0.15

enum { SMALL_CALL_BYTES = 4096, TIMES_TOUCHED_AFRESH = 4 };

/* Returns 0 for a loss that is too small to tell. Estimates can add up to a little more than the
 * wall time. */
static double notable_ns(const struct rank_health *rank, double ns, double least_share)
{
    const double wall_ns = stint_real_figure(rank, HEALTH_WALL);
    return ns >= LEAST_NS_OF_LOSS && ns >= least_share * wall_ns ? stint_lesser(ns, wall_ns) : 0;
}

void stint_put_subject(FILE *out, const struct health *health, const struct rank_health *rank)
{
    if (health->rank_count > 1 || rank->rank > 0 || !*rank->text[HEALTH_HOST]) {
        stint_put_rank(out, (uint32_t)rank->rank, rank->text[HEALTH_HOST]);
    } else {
        fputs("the host ", out);
        stint_put_text(out, rank->text[HEALTH_HOST]);
    }
}

void stint_put_worst_steps(FILE *out, const struct health *health, enum health_figure which)
{
    const uint32_t count = stint_health_bin_count(&health->steps);
    for (uint32_t bin = 0; count > 3 && bin < count; bin++) {
        const struct step_span span = stint_health_bin_span(&health->steps, bin);
        const uint64_t *figures = health->steps.bins[bin];
        /* A look may book time that was lost in earlier steps, so the steps must be slow too. */
        const bool is_slow =
            figures[HEALTH_WALL] >= figures[which] - figures[which] / 10 &&
            figures[HEALTH_WALL] / 2 >=
                health->sums[HEALTH_WALL] / health->steps.count * (span.last - span.first + 1);
        if (figures[which] <= health->sums[which] / 2 || !is_slow)
            continue;
        fprintf(out,
                span.first == span.last ? " Most of it is in step %" PRIu64 "."
                                        : " Most of it is in steps %" PRIu64 " to %" PRIu64 ".",
                span.first, span.last);
        return;
    }
}

/* The record has only the beginning of a long name. */
static const char *whole_name(const struct profile *profile, const char *name)
{
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const char *whole = stint_profile_text(profile, profile->regions.rows[i].name);
        if (strncmp(whole, name, HEALTH_TEXT_BYTES - 1) == 0)
            return whole;
    }
    return name;
}

static void put_named(FILE *out, const char *before, const char *name)
{
    if (*name) {
        fputs(before, out);
        stint_put_cut_text(out, name, HEALTH_TEXT_BYTES);
    }
}

static bool is_writer(const struct rank_health *rank)
{
    const char *call = rank->text[HEALTH_IO_CALL];
    if (*call)
        return strcmp(call, "read") != 0;
    return stint_figure_of(rank, HEALTH_WRITTEN) >= stint_figure_of(rank, HEALTH_READ);
}

static bool is_blocked_on_files(const struct rank_health *rank)
{
    return 2 * stint_real_figure(rank, HEALTH_FILES_IN_KERNEL) <
           stint_real_figure(rank, HEALTH_FILES);
}

/* Tells whether the time goes to calls that move no data, such as open. */
static bool is_handling_files(const struct rank_health *rank)
{
    const char *call = rank->text[HEALTH_IO_CALL];
    return is_blocked_on_files(rank) && *call && !strstr(call, "sync") &&
           strcmp(call, "read") != 0 && strcmp(call, "write") != 0;
}

static void put_io_advice(FILE *out, const struct rank_health *rank, bool is_alone)
{
    const char *call = rank->text[HEALTH_IO_CALL];
    const double bytes =
        stint_real_figure(rank, HEALTH_READ) + stint_real_figure(rank, HEALTH_WRITTEN);
    const double calls = stint_real_figure(rank, HEALTH_IO_CALLS);
    const bool is_blocked = is_blocked_on_files(rank);
    const char *verb = is_writer(rank) ? "Write" : "Read";
    if (is_blocked && strstr(call, "sync"))
        fputs(" The output is synchronous: flush it to the disk less often", out);
    else if (is_handling_files(rank))
        fputs(strcmp(call, "fcntl") == 0 || strcmp(call, "flock") == 0
                  ? " It waits for locks: let fewer processes share each file"
                  : " Use fewer files, and keep them open",
              out);
    else if (!is_blocked && bytes < calls * SMALL_CALL_BYTES)
        fprintf(out, " That is only %s a call: %s larger pieces, through a buffer",
                stint_size(bytes / calls).text, is_writer(rank) ? "write" : "read");
    else if (is_blocked && is_writer(rank))
        fputs(" Write less or less often, without O_SYNC or O_DIRECT, or to a faster disk", out);
    else
        fprintf(out, " %s less, or less often", verb);
    fputs(is_alone ? ". Or share the work among the ranks, with MPI-IO or a file each." : ".", out);
}

/* A rank that is there to write costs nothing while the others have as much work. */
double stint_files_ns(const struct health *health)
{
    const struct rank_health *worst = stint_first_rank(health, BY_FILES);
    double needed_ns = 0;
    for (uint32_t i = 0; i < health->listed_count; i++) {
        const struct rank_health *rank = &health->listed[i];
        const double ns = stint_rank_score(rank, BY_WORK) - stint_real_figure(rank, HEALTH_FILES);
        needed_ns = ns > needed_ns ? ns : needed_ns;
    }
    const double spare_ns = stint_real_figure(worst, HEALTH_WALL) - needed_ns;
    return stint_lesser(stint_real_figure(worst, HEALTH_FILES), spare_ns > 0 ? spare_ns : 0);
}

static void find_io(struct diagnosis *diagnosis, const struct health *health)
{
    const struct rank_health *rank = stint_first_rank(health, BY_FILES);
    const double ns = notable_ns(rank, stint_files_ns(health), LEAST_SHARE_OF_CAUSE);
    if (ns == 0)
        return;
    struct finding finding = stint_finding_on(rank, FINDING_IO, ns);
    if (*rank->text[HEALTH_IO_REGION])
        finding.region = whole_name(diagnosis->profile, rank->text[HEALTH_IO_REGION]);
    const double rest = (double)(health->rank_count - 1);
    const bool is_alone =
        rest > 0 &&
        (double)health->sums[HEALTH_FILES] - stint_real_figure(rank, HEALTH_FILES) < ns / 4 &&
        (double)health->sums[HEALTH_MPI] - stint_real_figure(rank, HEALTH_MPI) >= rest * ns / 2;

    FILE *out = stint_finding_begin(diagnosis, finding);
    if (is_handling_files(rank))
        fputs("Waiting for files costs ", out);
    else
        fputs(is_writer(rank) ? "Writing files costs " : "Reading files costs ", out);
    stint_put_cost(out, diagnosis, ns);
    fputs(is_alone || rest == 0 ? ", on " : ", most on ", out);
    stint_put_subject(out, health, rank);
    put_named(out, ", in ", rank->text[HEALTH_IO_REGION]);
    fputs(is_alone ? ", while the other ranks wait." : ".", out);
    stint_put_worst_steps(out, health, HEALTH_FILES);
    fprintf(out, " It wrote %s and read %s in %s calls",
            stint_size(stint_real_figure(rank, HEALTH_WRITTEN)).text,
            stint_size(stint_real_figure(rank, HEALTH_READ)).text,
            stint_number(stint_real_figure(rank, HEALTH_IO_CALLS)).text);
    put_named(out, ", and is blocked mostly in ", rank->text[HEALTH_IO_CALL]);
    put_named(out, ", on files such as ", rank->text[HEALTH_IO_FILE]);
    fputc('.', out);
    put_io_advice(out, rank, is_alone);
}

/* A host's memory may be full of what the job neither uses nor can free, such as reserved pages. */
static bool is_near_limit(const struct health *health, const struct rank_health *rank)
{
    if (stint_rank_score(rank, BY_NEARNESS_TO_LIMIT) < NEAR_LIMIT)
        return false;
    double peaks = 0;
    for (uint32_t i = 0; i < health->listed_count; i++)
        if (stint_is_same_host(rank, &health->listed[i]))
            peaks += stint_real_figure(&health->listed[i], HEALTH_PEAK);
    return strcmp(rank->text[HEALTH_LIMITED_BY], LIMITED_BY_HOST) != 0 ||
           2 * peaks >= stint_real_figure(rank, HEALTH_MEMORY_LIMIT);
}

static void put_limit(FILE *out, const struct rank_health *rank)
{
    static const struct {
        const char *word, *user, *limit, *advice;
    } limits[] = {
        {LIMITED_BY_GROUP, "its control group", "the job may use",
         "Ask for more memory (srun --mem, or the container's limit), or use more hosts"},
        {LIMITED_BY_ADDRESSES, "its address space", "ulimit -v allows",
         "Raise that limit, or use more ranks"},
        {LIMITED_BY_DATA, "its data", "ulimit -d allows", "Raise that limit, or use more ranks"},
        {LIMITED_BY_HOST, "the memory in use", "the host has", "Spread the job over more hosts"}};
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(limits) &&
           strcmp(limits[kind].word, rank->text[HEALTH_LIMITED_BY]) != 0)
        kind++;
    fprintf(out, "%s reached %s, which is %.0f%% of the %s that %s. %s.", limits[kind].user,
            stint_size(stint_real_figure(rank, HEALTH_MEMORY_USED)).text,
            100 * stint_rank_score(rank, BY_NEARNESS_TO_LIMIT),
            stint_size(stint_real_figure(rank, HEALTH_MEMORY_LIMIT)).text, limits[kind].limit,
            limits[kind].advice);
}

static void put_paging(FILE *out, const struct health *health, const struct rank_health *rank)
{
    stint_put_worst_steps(out, health, HEALTH_PAGING);
    fprintf(out, " It waited for %s pages from the disk",
            stint_number(stint_real_figure(rank, HEALTH_MAJOR_FAULTS)).text);
    if (stint_real_figure(rank, HEALTH_SWAPPED) > 0)
        fprintf(out, ", and had %s in swap",
                stint_size(stint_real_figure(rank, HEALTH_SWAPPED)).text);
    if (is_near_limit(health, rank)) {
        fputs(": ", out);
        put_limit(out, rank);
    } else if (stint_real_figure(rank, HEALTH_SWAPPED) > 0) {
        fputs(". Ask for more memory, or spread the job over more hosts.", out);
    } else {
        fputs(". They belong to mapped files or libraries. Read those in large pieces, or keep "
              "them on a faster disk.",
              out);
    }
}

/* Every program faults each page in once. Only one that does so over and over can mend it. */
static double refaulting_ns(const struct rank_health *rank)
{
    const bool is_repeated = stint_real_figure(rank, HEALTH_PEAK) > 0 &&
                             stint_real_figure(rank, HEALTH_MINOR_FAULTS) * SMALLEST_PAGE >=
                                 TIMES_TOUCHED_AFRESH * stint_real_figure(rank, HEALTH_PEAK);
    return is_repeated
               ? notable_ns(rank, stint_real_figure(rank, HEALTH_FAULTING), LEAST_FAULTING_SHARE)
               : 0;
}

static void find_memory(struct diagnosis *diagnosis, const struct health *health)
{
    const struct rank_health *rank = stint_first_rank(health, BY_PAGING);
    const double paging_ns =
        notable_ns(rank, stint_real_figure(rank, HEALTH_PAGING), LEAST_SHARE_OF_CAUSE);
    const double faulting_ns = refaulting_ns(rank);
    const bool is_paging = paging_ns > 0 && 2 * paging_ns >= faulting_ns;
    if (is_paging || faulting_ns > 0) {
        const double ns = is_paging ? paging_ns : faulting_ns;
        struct finding finding = stint_finding_on(rank, FINDING_MEMORY, ns);
        finding.is_urgent = is_paging && is_near_limit(health, rank);
        FILE *out = stint_finding_begin(diagnosis, finding);
        fputs(is_paging ? "Paging costs " : "Page faults cost up to ", out);
        stint_put_cost(out, diagnosis, ns);
        fputs(", on ", out);
        stint_put_subject(out, health, rank);
        fputc('.', out);
        if (is_paging)
            put_paging(out, health, rank);
        else
            fprintf(out,
                    " It touches %s fresh pages but never holds over %s, so it gives memory back "
                    "and takes it again. Keep large arrays allocated, or raise "
                    "MALLOC_MMAP_THRESHOLD_ and MALLOC_TRIM_THRESHOLD_.",
                    stint_number(stint_real_figure(rank, HEALTH_MINOR_FAULTS)).text,
                    stint_size(stint_real_figure(rank, HEALTH_PEAK)).text);
        if (finding.is_urgent)
            return;
    }
    rank = stint_first_rank(health, BY_NEARNESS_TO_LIMIT);
    if (is_near_limit(health, rank)) {
        struct finding finding = stint_finding_on(rank, FINDING_MEMORY, 0);
        finding.is_urgent = true;
        FILE *out = stint_finding_begin(diagnosis, finding);
        fputs("Memory is near its limit on ", out);
        stint_put_subject(out, health, rank);
        fputs(": ", out);
        put_limit(out, rank);
    }
}

void stint_diagnose_health(struct diagnosis *diagnosis)
{
    const struct health *health = stint_health_of(diagnosis->profile);
    if (!health)
        return;
    stint_find_starvation(diagnosis, health);
    find_io(diagnosis, health);
    find_memory(diagnosis, health);
}
