/* This file lists the health of each rank, and of each bin of steps. */
#include <inttypes.h>

#include "modules/health/diagnose.h"
#include "report/units.h"

#define NO_HEALTH "Health is measured under gptl run, with the MPI wrappers, or with GPTL_HEALTH=1."

static const struct listing_column rank_columns[] = {
    {"rank", "rank", FORM_FIGURE, UNIT_RANK},
    {"host", "host", FORM_TEXT, UNIT_COUNT},
    {"wall_s", "wall", FORM_FIGURE, UNIT_TIME},
    {"cpu_s", "CPU", FORM_FIGURE, UNIT_TIME},
    {"runqueue_s", "queued", FORM_FIGURE, UNIT_TIME},
    {"mpi_s", "in MPI", FORM_FIGURE, UNIT_TIME},
    {"wait_s", "waiting", FORM_FIGURE, UNIT_TIME},
    {"threads", NULL, FORM_FIGURE, UNIT_COUNT},
    {"cpus", NULL, FORM_FIGURE, UNIT_COUNT},
    {"peak_rss_bytes", "peak", FORM_FIGURE, UNIT_BYTES},
    {"read_bytes", "read", FORM_FIGURE, UNIT_BYTES},
    {"written_bytes", "written", FORM_FIGURE, UNIT_BYTES},
    {"io_s", "on files", FORM_FIGURE, UNIT_TIME},
    {"busy_threads", "busy", FORM_FIGURE, UNIT_COUNT},
    {"starved_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"paging_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"major_faults", NULL, FORM_FIGURE, UNIT_COUNT},
    {"swapped_bytes", NULL, FORM_FIGURE, UNIT_BYTES},
    {"memory_used_bytes", NULL, FORM_FIGURE, UNIT_BYTES},
    {"memory_limit_bytes", NULL, FORM_FIGURE, UNIT_BYTES},
    {"limited_by", NULL, FORM_TEXT, UNIT_COUNT},
    {"cpu_list", "cores", FORM_TEXT, UNIT_COUNT},
    {"ranks_sharing", NULL, FORM_FIGURE, UNIT_COUNT},
    {0},
};

static struct listing_cell cell_of(const struct rank_health *rank, enum health_figure figure)
{
    return stint_exact_cell(stint_figure_of(rank, figure), rank->of[figure] != UNKNOWN_FIGURE);
}

static void add_rank(struct listing_sink *sink, const struct health *health,
                     const struct rank_health *rank, bool is_extreme)
{
    const struct listing_cell cells[] = {
        stint_exact_cell(rank->rank, true),
        stint_text_cell(rank->text[HEALTH_HOST]),
        cell_of(rank, HEALTH_WALL),
        cell_of(rank, HEALTH_CPU),
        cell_of(rank, HEALTH_RUNQUEUE),
        cell_of(rank, HEALTH_MPI),
        cell_of(rank, HEALTH_WAIT),
        cell_of(rank, HEALTH_THREADS),
        cell_of(rank, HEALTH_CPUS),
        cell_of(rank, HEALTH_PEAK),
        cell_of(rank, HEALTH_READ),
        cell_of(rank, HEALTH_WRITTEN),
        cell_of(rank, HEALTH_FILES),
        cell_of(rank, HEALTH_BUSY_THREADS),
        cell_of(rank, HEALTH_STARVED),
        cell_of(rank, HEALTH_PAGING),
        cell_of(rank, HEALTH_MAJOR_FAULTS),
        cell_of(rank, HEALTH_SWAPPED),
        cell_of(rank, HEALTH_MEMORY_USED),
        cell_of(rank, HEALTH_MEMORY_LIMIT),
        stint_text_cell(rank->text[HEALTH_LIMITED_BY]),
        stint_text_cell(rank->text[HEALTH_CPU_LIST]),
        stint_exact_cell(stint_ranks_sharing(health, rank), *rank->text[HEALTH_CPU_LIST])};
    _Static_assert(COUNT_OF(cells) + 1 == COUNT_OF(rank_columns), "each column has a cell");
    sink->add_row(sink, cells, is_extreme ? 1 : 0.99);
}

static void put_notes(FILE *out, const struct health *health)
{
    const struct rank_health *fullest = stint_first_rank(health, BY_NEARNESS_TO_LIMIT);
    fputs("CPU and queued, the wait for a core, are sums over threads. Busy counts the threads "
          "that compute.\n",
          out);
    if (stint_figure_of(fullest, HEALTH_MEMORY_LIMIT))
        fprintf(out,
                "Memory in use reached %.0f%% of its limit of %s. Paging took %s, with %s major "
                "faults.\n",
                100 * stint_rank_score(fullest, BY_NEARNESS_TO_LIMIT),
                stint_size((double)fullest->of[HEALTH_MEMORY_LIMIT]).text,
                stint_duration((double)health->sums[HEALTH_PAGING]).text,
                stint_number((double)health->sums[HEALTH_MAJOR_FAULTS]).text);
    if (health->listed_count < health->rank_count && health->rank_count > ALL_RANKS_BELOW)
        fprintf(out,
                "Of %" PRIu64 " ranks, the profile has the first %d, the extremes of the others, "
                "and the slowest rank of each of their %d slowest hosts.\n",
                health->rank_count, ALL_RANKS_BELOW, KEPT_HOSTS);
    if (health->steps.count)
        fputs("--view health has these figures by step.\n", out);
}

/* A terminal gets only the first rows unasked, but always the extremes. */
static bool list_ranks(const struct profile *profile, struct listing_sink *sink)
{
    const struct health *health = stint_health_of(profile);
    const struct rank_health *extremes[RANK_ORDERS];
    if (!health)
        return true;
    for (int order = 0; order < RANK_ORDERS; order++)
        extremes[order] = stint_first_rank(health, (enum rank_order)order);
    for (uint32_t i = 0; i < health->listed_count; i++) {
        bool is_extreme = false;
        for (int order = 0; order < RANK_ORDERS; order++)
            is_extreme |= extremes[order] == &health->listed[i];
        add_rank(sink, health, &health->listed[i], is_extreme);
    }
    put_notes(sink->notes, health);
    return true;
}

/* The figures come in the order of enum health_figure. */
static const struct listing_column step_columns[] = {
    {"first_step", "from", FORM_FIGURE, UNIT_RANK},
    {"last_step", "to", FORM_FIGURE, UNIT_RANK},
    {"wall_s", "wall", FORM_FIGURE, UNIT_TIME},
    {"cpu_s", "CPU", FORM_FIGURE, UNIT_TIME},
    {"runqueue_s", "queued", FORM_FIGURE, UNIT_TIME},
    {"starved_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"io_s", "on files", FORM_FIGURE, UNIT_TIME},
    {"paging_s", "paging", FORM_FIGURE, UNIT_TIME},
    {"read_bytes", "read", FORM_FIGURE, UNIT_BYTES},
    {"written_bytes", "written", FORM_FIGURE, UNIT_BYTES},
    {"major_faults", NULL, FORM_FIGURE, UNIT_COUNT},
    {"peak_rss_bytes", "peak", FORM_FIGURE, UNIT_BYTES},
    {0},
};

static bool list_steps(const struct profile *profile, struct listing_sink *sink)
{
    const struct health *health = stint_health_of(profile);
    if (!health || !health->steps.count)
        return true;
    for (uint32_t bin = 0; bin < stint_health_bin_count(&health->steps); bin++) {
        const struct step_span span = stint_health_bin_span(&health->steps, bin);
        struct listing_cell cells[2 + STEP_FIGURES] = {stint_exact_cell(span.first, true),
                                                       stint_exact_cell(span.last, true)};
        for (int i = 0; i < STEP_FIGURES; i++)
            cells[2 + i] = stint_exact_cell(health->steps.bins[bin][i],
                                            health->listed->of[i] != UNKNOWN_FIGURE);
        sink->add_row(sink, cells, 1);
    }
    fputs("Each row sums its steps over all ranks. The peak is the highest of any rank so far.\n",
          sink->notes);
    return true;
}

const struct listing stint_health_listings[] = {
    {"ranks", rank_columns, list_ranks, .if_empty = "This profile lists no ranks. " NO_HEALTH},
    {"health", step_columns, list_steps,
     .if_empty = "This profile has no health by step. The program must call GPTLstep, or run with "
                 "--step-region. " NO_HEALTH},
    {0},
};
