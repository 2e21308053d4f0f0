/* This file reads a table that sums up all ranks: timing.summary, as any release of GPTL or Stint
 * wrote it, or a climate model's global statistics. Such a table has no tree, so each region
 * becomes a path at the top level. */
#include <stdlib.h>
#include <string.h>

#include "base/word_table.h"
#include "io/gptl_text/read_rows.h"
#include "io/readers.h"
#include "profile/notes.h"
#include "profile/shares.h"

#define RANKS_LINE "Total ranks in communicator="

struct summary {
    struct headings headings;
    struct text_row *rows;
    size_t count, text_bytes;
    uint64_t ranks, threads;
};

const char *find_summary(const struct input *input, const char *from)
{
    for (const char *line = from; (line = find_indented_line(input, line, "name"));
         line = next_line(input, line)) {
        struct headings headings;
        read_headings(input, line, &headings);
        const bool *has = headings.has;
        if (has[HEADING_NAME] && has[HEADING_CALLS] && (has[HEADING_TOTAL] || has[HEADING_LONGEST]))
            return line;
    }
    return NULL;
}

/* A summary has only a mean and a deviation to make the sums over ranks from. */
static void set_rank_times(struct merged_stats *stats, stint_wide mean_ns, stint_wide deviation_ns)
{
    const uint64_t ranks = stats->ranks;
    stats->rank_sum_ns = stats->rank_busy_sum_ns = mean_ns * ranks;
    stats->rank_squares =
        ranks ? ranks * mean_ns * mean_ns + (ranks - 1) * deviation_ns * deviation_ns : 0;
}

/* Takes an extreme, with the rank and the thread that follow it. */
static struct place place_at(const uint64_t *value)
{
    return (struct place){value[0], (uint32_t)value[1], (uint32_t)value[2]};
}

static struct merged_stats stats_of(const struct summary *summary, const struct text_row *row)
{
    const bool *has = summary->headings.has;
    const uint64_t *value = row->value;
    struct merged_stats stats = {
        .count = {[COUNT_CALLS] = value[HEADING_CALLS], [COUNT_OPEN] = row->is_open},
        .shortest_ns = NEVER_TIMED};
    if (!row->has_figures)
        return stats;
    stats.ranks = stint_min(has[HEADING_RANKS] ? value[HEADING_RANKS] : summary->ranks, UINT32_MAX);
    stats.threads = has[HEADING_THREADS] ? value[HEADING_THREADS] : stats.ranks;
    struct place slowest = place_at(&value[HEADING_LONGEST]);
    struct place fastest = place_at(&value[HEADING_SHORTEST]);
    if (has[HEADING_TOTAL]) {
        const uint64_t mean = value[HEADING_TOTAL] / stint_max(stats.threads, 1);
        set_rank_times(&stats, mean, 0);
        /* The extremes have only milliseconds, where the total has seven digits. */
        slowest.value = stats.threads > 1 ? stint_max(slowest.value, mean) : mean;
        fastest.value = stats.threads > 1 ? stint_min(fastest.value, mean) : mean;
    } else {
        set_rank_times(&stats, has[HEADING_MEAN] ? value[HEADING_MEAN] : slowest.value,
                       value[HEADING_DEVIATION]);
    }
    stats.ns[TIME_TOTAL] = stats.ns[TIME_SELF] =
        has[HEADING_TOTAL] ? value[HEADING_TOTAL] : stats.rank_sum_ns;
    stats.extreme[SLOWEST] = stats.extreme[BUSIEST] = slowest;
    stats.extreme[FASTEST_RANK] = stats.extreme[FASTEST_THREAD] = fastest;
    return stats;
}

/* A summary has no closing line, so only its last row can show that it was cut. */
static void check_last_row(const struct input *input, const struct headings *headings)
{
    const char *end = input->end;
    while (strchr(" \t!~", end[-1]))
        end--;
    if (end[-1] != '\n' && end[-1] != ')' && headings->has[HEADING_LONGEST])
        fail_at(input, end, "the row stops here, unfinished: the file is cut short");
}

/* Reads the rows up to the next blank line, and returns that. */
static const char *read_rows(const struct input *input, const char *top, struct summary *summary)
{
    struct word_table seen = {NULL, 0, 0};
    const size_t margin = indent_of(top);
    const char *line = next_line(input, top);
    for (; line < input->end && !is_blank_line(line); line = next_line(input, line)) {
        const struct text_row row =
            read_text_row(input, &summary->headings, line + stint_min(margin, indent_of(line)));
        if (row.has_figures && next_line(input, line) == input->end)
            check_last_row(input, &summary->headings);
        uint64_t *times = stint_word_at(&seen, row.name->id);
        need_memory(times != NULL);
        if ((*times)++)
            fail_at(input, line, "there is a row \"%.200s\" already", row.name->text);
        summary->rows = grow(summary->rows, summary->count, sizeof *summary->rows);
        summary->rows[summary->count++] = row;
        summary->text_bytes += row.name->length + 1;
    }
    stint_word_table_release(&seen);
    if (summary->count == 0 && line == input->end && summary->headings.has[HEADING_THREADS])
        fail_at(input, line, "the table stops here, before its first row: the file is cut short");
    return line;
}

/* The oldest summaries do not give the job's size, but no job is smaller than its rows show. */
static void count_ranks(const struct input *input, struct summary *summary)
{
    const char *line = find_indented_line(input, input->bytes, RANKS_LINE);
    uint64_t ranks = line ? strtoul(strchr(line, '=') + 1, NULL, 10) : climate_rank_count(input);
    if (line && (ranks == 0 || ranks > UINT32_MAX))
        fail_at(input, line, "the number of ranks should come here");
    const bool is_stated = ranks > 0;
    for (size_t i = 0; i < summary->count; i++) {
        const uint64_t *value = summary->rows[i].value;
        const uint64_t highest =
            stint_max(value[HEADING_LONGEST_RANK], value[HEADING_SHORTEST_RANK]);
        ranks = stint_max(ranks, stint_max(value[HEADING_RANKS], is_stated ? 0 : highest + 1));
        summary->threads = stint_max(summary->threads, value[HEADING_THREADS]);
    }
    summary->ranks = stint_min(stint_max(ranks, 1), UINT32_MAX);
    summary->threads = stint_max(summary->threads, summary->ranks);
}

static void add_rows(const struct summary *summary, struct profile *profile)
{
    need_memory(
        stint_profile_reserve(profile, (struct room){.regions = summary->count,
                                                     .paths = summary->count,
                                                     .text_bytes = summary->text_bytes + 1}));
    for (uint32_t i = 0; i < summary->count; i++) {
        const struct name *name = summary->rows[i].name;
        struct merged_stats stats = stats_of(summary, &summary->rows[i]);
        stats.first_seen.value = i;
        profile->paths.rows[profile->paths.count++] =
            (struct row){.stats = stats, .parent = NO_PARENT, .region = i};
        profile->regions.rows[profile->regions.count++] =
            (struct row){.stats = stats,
                         .name = stint_profile_add_text(profile, name->text, name->length),
                         .kind = name->kind};
    }
    profile->total[TOTAL_RANKS] = summary->ranks;
    profile->total[TOTAL_THREADS] = summary->threads;
}

/* Returns what a reader must know of the figures that the table lacks, or null. */
static const char *remark_on(const bool has[HEADINGS])
{
    if (has[HEADING_THREADS])
        return "global statistics have no deviations, and their means are over all threads";
    if (!has[HEADING_TOTAL] && !has[HEADING_MEAN] && has[HEADING_LONGEST_RANK])
        return "this summary has no means, so every rank is given the time of the slowest, and no "
               "imbalance can be found";
    return NULL;
}

bool read_summary_text(const struct input *input, struct profile *profile)
{
    const char *top = find_summary(input, input->bytes);
    if (!top)
        return false;
    struct summary summary = {.rows = NULL};
    read_headings(input, top, &summary.headings);
    summary.headings.is_stints = is_written_by_stint(input);
    const char *second = find_summary(input, next_line(input, top));
    if (second)
        fail_at(input, second, "a second summary begins here; give each a file of its own");
    const char *end = read_rows(input, top, &summary);
    count_ranks(input, &summary);
    add_rows(&summary, profile);
    free(summary.rows);

    const char *remark = remark_on(summary.headings.has);
    need_memory(stint_notes_set(profile, NOTE_RUN, 0, SHAPE_NOTE, "summary") &&
                (!remark || stint_notes_set(profile, NOTE_REMARK, 0, remark, "")));
    if (end == input->end && summary.headings.has[HEADING_THREADS])
        warn_of_early_end(
            input, "the statistics lack their closing blank line, so rows may be missing", profile);
    return true;
}

bool has_report_top(const struct input *input)
{
    static const char *const signs[] = {"GPTL version info:", "$Id: ",     "GPTL was built",
                                        "Underlying timing",  "Procid = ", RANKS_LINE};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (find_line(input, input->bytes, signs[i]))
            return true;
    return climate_rank_count(input) > 0;
}
