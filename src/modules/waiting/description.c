/* What the waiting module adds to the settings, the columns, the sections and the reports. */
#include "base/description.h"
#include "modules/waiting/efficiency.h"
#include "modules/waiting/waiting.h"
#include "profile/shares.h"
#include "settings/options.h"

// clang-format off
static const struct setting settings[] = {
    {"GPTL_WAITING", &stint_a_switch, .default_value = 1,
     .flag = {.name = "no-waiting", .value = "0",
              .help = "do not tell waiting from transfer in MPI", .place = 48}},
    {0},
};
// clang-format on

enum { WAITING, BLAME };

static struct value sum_over_ranks(const struct value_source *source)
{
    return stint_exact_value(source->column->which == WAITING ? stint_row_wait_ns(source->row)
                                                              : stint_row_blame_ns(source->row),
                             stint_run_waiting(source->profile) != NULL);
}

/* All ranks bear the waiting that a row causes, so its blame is a mean over them all. */
static struct value mean_over_ranks(const struct value_source *source)
{
    const double ns = sum_over_ranks(source).real;
    const uint64_t ranks = source->column->which == WAITING ? source->row->stats.ranks
                                                            : source->profile->total[TOTAL_RANKS];
    return stint_real_value(ranks ? ns / (double)ranks : 0, ns > 0);
}

static const struct column columns[] = {
    {"wait_s", NULL, UNIT_TIME, WAITING, .value = sum_over_ranks},
    {"blame_s", NULL, UNIT_TIME, BLAME, .value = sum_over_ranks},
    {NULL, "waiting", UNIT_TIME, WAITING, mean_over_ranks, .is_sparse = true},
    {NULL, "blame", UNIT_TIME, BLAME, mean_over_ranks, .is_sparse = true},
    {0},
};

static const struct block blocks[] = {
    {AFTER_FINDINGS, 10, stint_put_efficiency_tree},
    {0},
};

const struct description stint_waiting_description = {
    .name = "waiting",
    .settings = settings,
    .columns = columns,
    .blocks = blocks,
    .listings = stint_efficiency_listings,
    .diagnose = stint_find_waiting,
    .sections = stint_waiting_sections,
};
