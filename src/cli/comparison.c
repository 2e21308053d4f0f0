#include "cli/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "core/key.h"
#include "core/word_table.h"
#include "profile/shares.h"
#include "profile/tallies.h"
#include "profile/trends.h"

enum { STANDARD_ERRORS = 3 };

double growth(const struct change *change)
{
    return change->ns[AFTER] - change->ns[BEFORE];
}

/* The part of a region's time that is compared. Runs of different lengths are brought to the
 * first's. */
static double share_compared(const struct comparison *comparison, int side,
                             const struct series *series)
{
    if (!comparison->skips_warm_up || !series)
        return !comparison->skips_warm_up;
    const double later = (double)stint_later_steps(series).ns;
    return later > 0 ? later / (later + (double)(series->first.ns + series->rest.ns)) *
                           (double)(comparison->runs[BEFORE].profile.steps->steps - 1) /
                           (double)(comparison->runs[side].profile.steps->steps - 1)
                     : 0;
}

/* How far a time may move by the spread of its steps alone. A path has its share of its region's.
 */
double noise_of(const struct comparison *comparison, const struct series *const series[SIDES],
                const double ns[SIDES])
{
    const double error = stint_step_noise_ns(series[BEFORE], series[AFTER]);
    double noise = 0;
    for (int side = 0; error > 0 && side < SIDES; side++) {
        const struct bin later = stint_later_steps(series[side]);
        const double others = comparison->skips_warm_up
                                  ? 0
                                  : (double)(series[side]->first.ns + series[side]->rest.ns);
        if (later.ns)
            noise += STANDARD_ERRORS * error * (double)later.samples * ns[side] /
                     ((double)later.ns + others) / SIDES;
    }
    return noise;
}

bool is_noise(const struct change *change)
{
    return __builtin_fabs(growth(change)) < change->noise_ns;
}

/* Only one of the runs may have had the wrappers, so their region is no part of a path. */
static void line_up(struct comparison *comparison, int side, struct word_table *index)
{
    const struct profile *profile = &comparison->runs[side].profile;
    const struct rows *rows = comparison->is_flat ? &profile->regions : &profile->paths;
    uint64_t *hashes = allocate(rows->count, sizeof *hashes);
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->rows[i];
        const struct row *region = comparison->is_flat ? row : &profile->regions.rows[row->region];
        const char *name = stint_profile_text(profile, region->name);
        const uint64_t above =
            comparison->is_flat || row->parent == NO_PARENT ? 0 : hashes[row->parent];
        const uint64_t hash = stint_mix(above, stint_hash(name, strlen(name)));
        hashes[i] = region->kind == NAME_UMBRELLA ? above : hash;
        const double share = share_compared(comparison, side, region->series);
        if (row->stats.ranks == 0 || !(share > 0))
            continue;
        uint64_t *number = stint_word_at(index, hash | 1);
        need_memory(number != NULL);
        if (!*number) {
            comparison->changes[comparison->count] = (struct change){.position = comparison->count};
            *number = ++comparison->count;
        }
        const struct tally *gpu =
            region->kind == NAME_GPU_WORK
                ? stint_row_tally(profile, row, stint_profile_column(profile, "gpu_time"))
                : NULL;
        comparison->changes[*number - 1].rows[side] = row;
        comparison->changes[*number - 1].series[side] = region->series;
        comparison->changes[*number - 1].ns[side] +=
            share *
            stint_per_rank(&row->stats, (double)(gpu ? gpu->total : row->stats.rank_sum_ns));
    }
    free(hashes);
}

bool is_over_limit(const struct comparison *comparison, const struct change *change)
{
    return comparison->has_gate && change->ns[AFTER] >= comparison->least_ns &&
           change->ns[AFTER] > change->ns[BEFORE] * (1 + comparison->allowance) * (1 + 1e-12);
}

/* A new path may be an old one renamed. If it is new work, its parent or the whole run shows that.
 */
bool fails_gate(const struct comparison *comparison, const struct change *change)
{
    return change->rows[BEFORE] && change->rows[AFTER] && is_over_limit(comparison, change) &&
           !is_noise(change);
}

void compare(struct comparison *comparison)
{
    struct word_table index = {NULL, 0, 0};
    size_t most = 0;
    for (const struct loaded_run *run = comparison->runs; run < comparison->runs + SIDES; run++)
        most += (size_t)run->profile.paths.count + run->profile.regions.count;
    comparison->changes = allocate(most, sizeof *comparison->changes);
    for (int side = 0; side < SIDES; side++)
        line_up(comparison, side, &index);
    stint_word_table_release(&index);
    for (struct change *change = comparison->changes;
         change < comparison->changes + comparison->count; change++)
        change->noise_ns = noise_of(comparison, change->series, change->ns);
}
