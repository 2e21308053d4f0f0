/* What the sites module adds: a section, and the view that lists it. */
#include <stdlib.h>

#include "base/description.h"
#include "base/text.h"
#include "modules/sites/rows.h"
#include "profile/shares.h"
#include "report/listing.h"

/* Programs get sums over the ranks, and people means. */
static const struct listing_column columns[] = {
    {"path", NULL, FORM_PATH, 0},
    {"call", "call", FORM_TEXT, 0},
    {"caller", "caller", FORM_FUNCTION, 0},
    {"source", NULL, FORM_TEXT, 0},
    {"calls", NULL, FORM_FIGURE, UNIT_COUNT},
    {"total_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"wait_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"bytes_sent", NULL, FORM_FIGURE, UNIT_BYTES},
    {"bytes_received", NULL, FORM_FIGURE, UNIT_BYTES},
    {NULL, "at", FORM_TEXT, 0},
    {"via", "via", FORM_FUNCTION, 0},
    {"address", NULL, FORM_TEXT, 0},
    {"threads", NULL, FORM_FIGURE, UNIT_NUMBER},
    {"useful_s", NULL, FORM_FIGURE, UNIT_TIME},
    {"fork_s", NULL, FORM_FIGURE, UNIT_TIME},
    {NULL, "region", FORM_PATH, 0},
    {NULL, "time", FORM_FIGURE, UNIT_TIME},
    {NULL, "share", FORM_FIGURE, UNIT_SHARE},
    {NULL, "waiting", FORM_FIGURE, UNIT_TIME},
    {NULL, "calls", FORM_FIGURE, UNIT_COUNT},
    {NULL, "size", FORM_FIGURE, UNIT_BYTES},
    {NULL, "team", FORM_FIGURE, UNIT_NUMBER},
    {NULL, "useful", FORM_FIGURE, UNIT_TIME},
    {NULL, "fork", FORM_FIGURE, UNIT_TIME},
    {0},
};

static void add_row(const struct profile *profile, const struct site_row *row, double whole_ns,
                    struct listing_sink *sink)
{
    const struct site_figures *figures = &row->figures;
    const struct site_frame *caller = &row->caller;
    const double team = stint_team_size(figures);
    const double threads = team * (double)stint_max(profile->total[TOTAL_RANKS], 1);
    const double share = whole_ns > 0 ? (double)figures->total_ns / team / whole_ns : 0;
    const bool is_team = figures->threads != 0;
    const stint_wide explained_ns = figures->useful_ns + figures->wait_ns;
    const stint_wide fork_ns =
        figures->total_ns > explained_ns ? figures->total_ns - explained_ns : 0;
    const bool knows_waiting = stint_knows_waiting(profile, row);
    const double size = stint_mean_message_bytes(figures);
    const struct listing_cell path = stint_exact_cell(row->path, row->path != NO_PARENT);
    const struct listing_cell cells[] = {
        path,
        stint_text_cell(row->call),
        stint_text_cell(caller->function),
        stint_text_cell(caller->source),
        stint_exact_cell(figures->calls, true),
        stint_exact_cell(figures->total_ns, true),
        stint_exact_cell(figures->wait_ns, knows_waiting),
        stint_exact_cell(figures->bytes[SENT], true),
        stint_exact_cell(figures->bytes[RECEIVED], true),
        stint_text_cell(stint_brief_place(caller)),
        stint_text_cell(row->via),
        stint_text_cell(caller->address),
        stint_real_cell(team, is_team),
        stint_exact_cell(figures->useful_ns, is_team),
        stint_exact_cell(fork_ns, is_team),
        path,
        stint_real_cell((double)figures->total_ns / threads, true),
        stint_real_cell(share, true),
        stint_real_cell((double)figures->wait_ns / threads, knows_waiting),
        stint_exact_cell(figures->calls, true),
        stint_real_cell(size, size >= 0),
        stint_real_cell(team, is_team),
        stint_real_cell((double)figures->useful_ns / threads, is_team),
        stint_real_cell((double)fork_ns / threads, is_team),
    };
    _Static_assert(COUNT_OF(cells) + 1 == COUNT_OF(columns), "each column has its cell");
    sink->add_row(sink, cells, share < 1 ? share : 1);
}

static bool list_sites(const struct profile *profile, struct listing_sink *sink)
{
    const double whole_ns = stint_whole_ns(profile);
    struct site_rows rows;
    bool lacks_lines = false;
    if (!stint_site_rows(profile, &rows))
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        add_row(profile, &rows.all[i], whole_ns, sink);
        lacks_lines |= *rows.all[i].caller.address != '\0';
    }
    if (rows.count)
        fputs("Times are means over ranks and teams, calls are sums, and the size is a message's "
              "mean.\n",
              sink->notes);
    if (lacks_lines)
        fputs("Build with -g, or install the debug symbols, to get lines in place of addresses.\n",
              sink->notes);
    free(rows.all);
    return true;
}

static const struct listing listings[] = {
    {.name = "sites",
     .columns = columns,
     .list = list_sites,
     .if_empty = "This profile has no call sites. To record those of MPI and OpenMP, start the "
                 "program with gptl run."},
    {0},
};

const struct description stint_sites_description = {
    .name = "sites",
    .sections = stint_site_sections,
    .listings = listings,
};
