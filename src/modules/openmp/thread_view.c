/* The view `threads` shows the thread table. People get a column for each thread, and programs a
 * row. */
#include <stdlib.h>

#include "base/text.h"
#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "profile/notes.h"
#include "report/diagnosis.h"
#include "report/listing.h"

enum { THREADS_SHOWN = 8, MOST_DIGITS = 48 };

enum column_position {
    RANK,
    PATH,
    FUNCTION,
    SOURCE,
    THREAD,
    SECONDS,
    MOST,
    MEAN,
    SLOWEST_THREAD,
    FIRST_THREAD,
    DIGITS = FIRST_THREAD + THREADS_SHOWN,
    REGION,
    PARENT,
    PARALLEL_REGION,
    PLACE,
    COLUMN_COUNT
};

#define THREAD_COLUMN(number) \
    [FIRST_THREAD + (number)] = {NULL, "thread " #number, .unit = UNIT_TIME}

static const struct listing_column columns[COLUMN_COUNT + 1] = {
    [RANK] = {"rank", .unit = UNIT_RANK},
    [PATH] = {"path", .form = FORM_TEXT},
    [FUNCTION] = {"function", .form = FORM_TEXT},
    [SOURCE] = {"source", .form = FORM_TEXT},
    [THREAD] = {"thread", .unit = UNIT_COUNT},
    [SECONDS] = {"seconds", .unit = UNIT_TIME},
    [MOST] = {NULL, "max", .unit = UNIT_TIME},
    [MEAN] = {NULL, "mean", .unit = UNIT_TIME},
    [SLOWEST_THREAD] = {NULL, "slowest", .unit = UNIT_COUNT},
    THREAD_COLUMN(0),
    THREAD_COLUMN(1),
    THREAD_COLUMN(2),
    THREAD_COLUMN(3),
    THREAD_COLUMN(4),
    THREAD_COLUMN(5),
    THREAD_COLUMN(6),
    THREAD_COLUMN(7),
    [DIGITS] = {NULL, "by thread", .form = FORM_TEXT},
    [REGION] = {NULL, "region", .form = FORM_FUNCTION},
    [PARENT] = {NULL, "under", .form = FORM_FUNCTION},
    [PARALLEL_REGION] = {NULL, "omp parallel in", .form = FORM_FUNCTION},
    [PLACE] = {NULL, "source", .form = FORM_TEXT},
};

static void list_for_programs(const struct spreads *table, const struct spread *spread,
                              struct listing_sink *sink, double share)
{
    for (uint32_t t = 0; t < spread->threads; t++) {
        const struct listing_cell cells[COLUMN_COUNT] = {
            [RANK] = stint_exact_cell(table->rank, true),
            [PATH] = stint_text_cell(spread->path),
            [FUNCTION] = stint_text_cell(spread->function),
            [SOURCE] = stint_text_cell(spread->source),
            [THREAD] = stint_exact_cell(t, true),
            [SECONDS] = stint_exact_cell(spread->ns[t], true)};
        sink->add_row(sink, cells, share);
    }
}

/* Each digit is the time of a thread, or of the slowest of a few neighbours, in tenths of the
 * most. */
static void draw(const struct spread *spread, uint64_t most, char digits[MOST_DIGITS + 1])
{
    const uint32_t each = (spread->threads + MOST_DIGITS - 1) / MOST_DIGITS;
    for (uint32_t t = 0; t < spread->threads; t++) {
        const char digit =
            (char)('0' +
                   stint_min(9, (uint64_t)((stint_wide)spread->ns[t] * 10 / stint_max(most, 1))));
        if (digit > digits[t / each])
            digits[t / each] = digit;
    }
}

/* Copies the name of the region's parent out of its path. */
static void find_parent(const struct spread *spread, char *parent, size_t size)
{
    const size_t end = stint_elapsed(strlen(spread->name) + 1, strlen(spread->path));
    size_t start = end;
    while (start > 0 && spread->path[start - 1] != '/')
        start--;
    snprintf(parent, size, "%.*s", (int)(end - start), spread->path + start);
}

static void list_for_people(const struct spread *spread, bool are_many, struct listing_sink *sink,
                            double share)
{
    const struct extent extent = stint_extent_of(spread);
    char digits[MOST_DIGITS + 1] = "";
    char parent[MAX_NAME_BYTES + 1] = "";
    if (!stint_is_parallel_region(spread))
        find_parent(spread, parent, sizeof parent);
    if (are_many)
        draw(spread, extent.most, digits);
    struct listing_cell cells[COLUMN_COUNT] = {
        [MOST] = stint_exact_cell(extent.most, true),
        [MEAN] = stint_exact_cell(extent.mean, true),
        [SLOWEST_THREAD] = stint_exact_cell(extent.slowest, are_many),
        [DIGITS] = stint_text_cell(digits),
        [REGION] = stint_text_cell(spread->name),
        [PARENT] = stint_text_cell(parent),
        [PARALLEL_REGION] = stint_text_cell(spread->function),
        [PLACE] = stint_text_cell(stint_base_name(spread->source))};
    for (uint32_t t = 0; t < THREADS_SHOWN; t++) {
        const bool is_shown = !are_many && t < spread->threads;
        cells[FIRST_THREAD + t] = stint_exact_cell(is_shown ? spread->ns[t] : 0, is_shown);
    }
    sink->add_row(sink, cells, share);
}

static void put_notes(FILE *out, const struct profile *profile, uint32_t rank, bool are_many)
{
    if (profile->total[TOTAL_RANKS] > 1) {
        fputs("These are the threads of ", out);
        stint_put_rank(out, rank, stint_notes_host(profile, rank));
        fputs(", which are the least even.\n", out);
    }
    if (stint_team_sums(profile->sections))
        fputs("The time in a parallel region leaves out the waiting at its barriers.\n", out);
    if (are_many)
        fputs("Each digit is a thread's time in tenths of the slowest's; -f csv has them all.\n",
              out);
}

static int by_time(const void *a, const void *b)
{
    const struct spread *first = *(const struct spread *const *)a;
    const struct spread *second = *(const struct spread *const *)b;
    const int order = stint_order_of(stint_extent_of(second).most, stint_extent_of(first).most);
    return order ? order : (first > second) - (first < second);
}

static bool list_threads(const struct profile *profile, struct listing_sink *sink)
{
    const struct spreads *table =
        stint_section_data(profile->sections, &stint_openmp_sections[THREAD_TABLE]);
    const struct spread **order = table ? calloc(table->count + 1, sizeof(struct spread *)) : NULL;
    if (!order)
        return !table;
    bool are_many = false;
    for (uint32_t i = 0; i < table->count; i++) {
        order[i] = &table->all[i];
        are_many |= order[i]->threads > THREADS_SHOWN;
    }
    qsort(order, table->count, sizeof(struct spread *), by_time);
    const double run_ns = stint_run_ns(profile);
    for (uint32_t i = 0; i < table->count; i++) {
        const double share = run_ns > 0 ? (double)stint_extent_of(order[i]).most / run_ns : 1;
        if (sink->audience == FOR_PROGRAMS)
            list_for_programs(table, order[i], sink, share);
        else
            list_for_people(order[i], are_many, sink, share);
    }
    put_notes(sink->notes, profile, table->rank, are_many);
    free(order);
    return true;
}

const struct listing stint_openmp_listings[] = {
    {"threads", columns, list_threads,
     .if_empty = "This profile has no parallel region of several threads, and no region that a "
                 "second thread entered."},
    {0},
};
