/* What the openmp module adds to the settings, the columns, the sections and the views. */
#include "base/description.h"
#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "profile/shares.h"
#include "report/columns.h"
#include "report/findings.h"
#include "settings/options.h"

// clang-format off
static const struct setting settings[] = {
    {"GPTL_OPENMP", &stint_a_switch, .default_value = 1,
     .flag = {.name = "no-openmp", .value = "0",
              .help = "leave parallel regions out, and give each thread a tree", .place = 35}},
    {0},
};
// clang-format on

/* The thread table takes what a profile needs of the parallel regions. */
static bool leave_behind(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder, (void)own, (void)data;
    return true;
}

/* A caller's sums include those of its children, so an excluded child has nothing to give it. */
static void *no_sums(const void *data)
{
    (void)data;
    return stint_team_sums_merge(NULL, &(struct team_sums){0});
}

const struct section stint_openmp_sections[] = {
    [TEAM_SUMS] = {.name = "openmp",
                   .merge = stint_team_sums_merge,
                   .walk = stint_team_sums_walk,
                   .write = stint_team_sums_write,
                   .read = stint_team_sums_read,
                   .from_snapshot = stint_team_sums_from_snapshot,
                   .own_part = no_sums,
                   .is_inclusive = true},
    [SITE_SPREADS] = {.name = "parallel_regions",
                      .merge = stint_spreads_join,
                      .walk = stint_spreads_walk,
                      .release = stint_spreads_release,
                      .from_snapshot = leave_behind},
    [THREAD_TABLE] = {.name = "thread_table",
                      .merge = stint_spreads_choose,
                      .walk = stint_spreads_walk,
                      .write = stint_thread_table_write,
                      .read = stint_thread_table_read,
                      .release = stint_spreads_release,
                      .from_snapshot = stint_thread_table_make},
    {0},
};

static bool has_teams(const struct profile *profile)
{
    const struct team_sums *sums = stint_team_sums(profile->sections);
    return sums && sums->widest_team > 1;
}

static struct value sum_of(const struct value_source *source)
{
    const struct team_sums *sums = stint_team_sums(source->row->sections);
    return stint_exact_value(sums ? sums->ns[source->column->which] : 0,
                             stint_team_sums(source->profile->sections) != NULL);
}

static struct value mean_over_ranks(const struct value_source *source)
{
    const double ns = sum_of(source).real;
    return stint_real_value(stint_per_rank(&source->row->stats, ns), ns > 0);
}

static const struct column columns[] = {
    {"thread_wait_s", NULL, UNIT_TIME, PATH_WAIT, .value = sum_of},
    {NULL, "thread wait", UNIT_TIME, PATH_LOST, mean_over_ranks, has_teams, .is_sparse = true},
    {NULL, "serial", UNIT_TIME, PATH_SERIAL, mean_over_ranks, has_teams, .is_sparse = true},
    {0},
};

static const struct block blocks[] = {
    {AMONG_FINDINGS, 25, stint_put_fork_cost},
    {0},
};

static const size_t record_sizes[] = {sizeof(struct team_site), sizeof(struct team_path),
                                      sizeof(struct tree_teams), 0};

const struct description stint_openmp_description = {
    .name = "openmp",
    .settings = settings,
    .columns = columns,
    .blocks = blocks,
    .listings = stint_openmp_listings,
    .diagnose = stint_diagnose_teams,
    .sections = stint_openmp_sections,
    .record_sizes = record_sizes,
    .reader = &stint_openmp_reader,
};
