/* This file reads timing.summary, as GPTL or Stint wrote it. */
#include <stdlib.h>
#include <string.h>

#include "io/gptl_text/read_rows.h"
#include "io/readers.h"
#include "profile/shares.h"

#define RANKS_LINE "Total ranks in communicator="

struct columns {
    size_t count; /* The number of fields after the name. */
    int longest, shortest;
    bool has_threads, is_stints;
};

static bool is_heading(const struct input *input, const char *line)
{
    return strncmp(line, "name ", 5) == 0 &&
           memmem(line, (size_t)(next_line(input, line) - line), " ncalls nranks ", 15);
}

static struct merged_stats stats_of(const struct input *input, const struct fields_row *row,
                                    const struct columns *columns)
{
    struct merged_stats stats = {.count[COUNT_CALLS] = row_count(input, row, 0),
                                 .ranks = stint_min(row_count(input, row, 1), UINT32_MAX),
                                 .shortest_ns = NEVER_TIMED};
    stats.threads = stats.ranks;
    set_rank_times(&stats, row_ns(input, row, 2), row_ns(input, row, 3));
    stats.ns[TIME_TOTAL] = stats.ns[TIME_SELF] = stats.rank_sum_ns;
    stats.extreme[SLOWEST] = stats.extreme[BUSIEST] =
        row_place(input, row, columns->longest, columns->has_threads);
    stats.extreme[FASTEST_RANK] = stats.extreme[FASTEST_THREAD] =
        row_place(input, row, columns->shortest, columns->has_threads);
    return stats;
}

static const struct name *read_row(const struct input *input, const char *line, const void *layout,
                                   struct merged_stats *stats)
{
    const struct columns *columns = layout;
    const char *end = next_line(input, line);
    const char *still_on = memmem(line, (size_t)(end - line), " NOT PRINTED:", 13);
    if (still_on) {
        while (still_on > line && still_on[-1] == ' ')
            still_on--;
        *stats = (struct merged_stats){.count[COUNT_OPEN] = 1, .shortest_ns = NEVER_TIMED};
        return row_name(input, line, still_on, false);
    }
    size_t marks = 0;
    bool is_irregular = false;
    for (; end > line && strchr(" \t\n!~", end[-1]); end--) {
        marks += end[-1] == '!' || end[-1] == '~';
        is_irregular |= end[-1] == '!';
    }
    if (end == line || end[-1] != ')')
        fail_at(input, end, "the row stops here, unfinished%s",
                next_line(input, line) == input->end ? ": the file is cut short" : "");
    struct fields_row row;
    split_row(input, line, columns->count + marks, &row);
    if (row.count < columns->count + marks || row.name_end == line)
        fail_at(input, line, "a row should have a name and a field for each heading%s",
                next_line(input, line) == input->end ? ": the file is cut short" : "");
    *stats = stats_of(input, &row, columns);
    stats->count[COUNT_OPEN] = is_irregular;
    return row_name(input, line, row.name_end, columns->is_stints);
}

static struct columns read_headings(const struct input *input, const char *line)
{
    struct fields_row headings;
    split_row(input, line, MOST_FIELDS, &headings);
    const struct columns columns = {headings.count - 1, find_heading(&headings, "wallmax") - 1,
                                    find_heading(&headings, "wallmin") - 1,
                                    find_heading(&headings, "thread") > 0,
                                    is_written_by_stint(input)};
    if (columns.longest != 4 || columns.shortest != 6 + columns.has_threads ||
        (size_t)columns.shortest + 2 + columns.has_threads > columns.count)
        fail_at(input, line,
                "the headings should be ncalls, nranks, mean_time, std_dev, wallmax and wallmin");
    return columns;
}

bool read_summary_text(const struct input *input, struct profile *profile)
{
    const char *ranks_line = find_line(input, input->bytes, RANKS_LINE);
    if (!ranks_line)
        return false;
    const char *second = find_line(input, ranks_line + 1, RANKS_LINE);
    if (second)
        fail_at(input, second, "a second summary begins here; give each a file of its own");
    const unsigned long ranks = strtoul(ranks_line + strlen(RANKS_LINE), NULL, 10);
    if (ranks == 0 || ranks > UINT32_MAX)
        fail_at(input, ranks_line, "the number of ranks should come here");
    const char *line = ranks_line;
    while (line < input->end && !is_heading(input, line))
        line = next_line(input, line);
    if (line == input->end)
        fail_at(input, line, "the summary stops here, before its table: the file is cut short");
    const struct columns columns = read_headings(input, line);

    read_flat_profile(input, next_line(input, line), read_row, &columns, profile);
    profile->total[TOTAL_RANKS] = profile->total[TOTAL_THREADS] = ranks;
    return true;
}
