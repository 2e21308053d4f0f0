/* This file divides a run's time into work, waiting, transfer, I/O and what the host took. */
#include "cli/compare/parts.h"

#include <math.h>
#include <stdlib.h>

#include "cli/compare/sheet.h"
#include "cli/compare/shifts.h"
#include "modules/health/diagnose.h"

/* A part is named if it changed by this much of the run, by this time, and by this much of the
 * largest change. */
#define LEAST_SHARE 0.03
#define LEAST_NS 1e7
#define LEAST_SHARE_OF_LARGEST 0.33

static double take(struct parts *parts, enum part from, enum part to, double most_ns)
{
    const double ns = fmax(0, fmin(most_ns, parts->ns[from]));
    parts->ns[from] -= ns;
    parts->ns[to] += ns;
    return ns;
}

/* A cause takes the ranks' own losses from their work, and the rest from the time in MPI. */
static void charge(struct parts *parts, enum part cause, double own_ns, double whole_ns)
{
    whole_ns -= take(parts, PART_WORK, cause, fmin(own_ns, whole_ns));
    whole_ns -= take(parts, PART_WAITING, cause, whole_ns);
    take(parts, PART_TRANSFER, cause, whole_ns);
}

struct parts parts_of(const struct profile *profile)
{
    const struct health *health = stint_health_of(profile);
    if (!health || !health->sums[HEALTH_WALL])
        return (struct parts){.is_known = false};
    double mean[SUMMED_FIGURES];
    for (int i = 0; i < SUMMED_FIGURES; i++)
        mean[i] = (double)health->sums[i] / (double)health->rank_count;
    const bool splits_mpi = health->listed->of[HEALTH_WAIT] != UNKNOWN_FIGURE;
    const double work_ns = fmax(0, mean[HEALTH_WALL] - mean[HEALTH_MPI]);
    const double waiting_ns = fmin(splits_mpi ? mean[HEALTH_WAIT] : INFINITY, mean[HEALTH_MPI]);
    struct parts parts = {{work_ns, waiting_ns, mean[HEALTH_MPI] - waiting_ns}, true, splits_mpi};
    charge(&parts, PART_FILES, mean[HEALTH_FILES], stint_files_ns(health));
    charge(&parts, PART_HOST, mean[HEALTH_PAGING],
           stint_real_figure(stint_first_rank(health, BY_PAGING), HEALTH_PAGING));
    charge(&parts, PART_HOST, mean[HEALTH_STARVED] * work_ns / mean[HEALTH_WALL],
           stint_starved_ns(health));
    return parts;
}

struct parts median_parts(const struct parts *parts, size_t count)
{
    struct parts median = {.splits_mpi = true};
    double *values = allocate(count, sizeof *values);
    for (int part = 0; part < PART_KINDS; part++) {
        size_t known = 0;
        for (size_t i = 0; i < count; i++) {
            values[known] = parts[i].ns[part];
            known += parts[i].is_known;
            median.splits_mpi &= parts[i].splits_mpi || !parts[i].is_known;
        }
        median.ns[part] = median_of(values, known);
        median.is_known = known > 0;
    }
    free(values);
    return median;
}

char *changed_parts(struct parts before, struct parts after)
{
    const bool splits_mpi = before.splits_mpi && after.splits_mpi;
    const char *const names[PART_KINDS] = {
        "work", splits_mpi ? "waiting for other ranks" : "waiting or transfer in MPI",
        "transfer in MPI", "I/O", "the host, by withholding cores or memory"};
    if (!before.is_known || !after.is_known)
        return NULL;
    if (!splits_mpi) {
        take(&before, PART_TRANSFER, PART_WAITING, INFINITY);
        take(&after, PART_TRANSFER, PART_WAITING, INFINITY);
    }
    double growth[PART_KINDS];
    double least_ns = 0;
    double total_growth = 0;
    for (int part = 0; part < PART_KINDS; part++) {
        growth[part] = after.ns[part] - before.ns[part];
        total_growth += growth[part];
        least_ns += LEAST_SHARE * before.ns[part];
    }
    least_ns = fmax(least_ns, LEAST_NS);
    /* Only the parts that moved as the whole did can account for its change. */
    const double sign = total_growth < 0 ? -1 : 1;
    char *text = NULL;
    for (const bool has_changed = fabs(total_growth) >= least_ns; has_changed;) {
        int largest = 0;
        for (int part = 1; part < PART_KINDS; part++)
            largest = sign * growth[part] > sign * growth[largest] ? part : largest;
        if (sign * growth[largest] < least_ns)
            break;
        append_text(
            &text, ", then ",
            text_of("%s (%s)", names[largest], shown(CELL_TIME_CHANGE, growth[largest]).text));
        least_ns = fmax(least_ns, LEAST_SHARE_OF_LARGEST * sign * growth[largest]);
        growth[largest] = 0;
    }
    return text;
}
