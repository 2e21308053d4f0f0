/* timing.summary, from GPTL or from Stint. It has no tree, so each region becomes a path at the top
 * level. */
#include <stdlib.h>
#include <string.h>

#include "cli/readers.h"
#include "cli/text_rows.h"
#include "core/word_table.h"
#include "profile/notes.h"
#include "profile/shares.h"

#define RANKS_LINE "Total ranks in communicator="

struct columns {
    size_t count; /* After the name. */
    int longest, shortest;
    bool has_threads;
};

static bool is_heading(const struct input *input, const char *line)
{
    return strncmp(line, "name ", 5) == 0 &&
           memmem(line, (size_t)(next_line(input, line) - line), " ncalls nranks ", 15);
}

static struct place place_at(const struct input *input, const struct fields_row *row, int field,
                             bool has_threads)
{
    return (struct place){row_ns(input, row, field), (uint32_t)row_count(input, row, field + 1),
                          has_threads ? (uint32_t)row_count(input, row, field + 2) : 0};
}

static struct stats stats_of(const struct input *input, const struct fields_row *row,
                             const struct columns *columns)
{
    struct stats stats = {.count[COUNT_CALLS] = row_count(input, row, 0),
                          .ranks = stint_min(row_count(input, row, 1), UINT32_MAX),
                          .shortest_ns = NEVER_TIMED};
    const stint_wide mean = row_ns(input, row, 2);
    const stint_wide deviation = row_ns(input, row, 3);
    stats.threads = stats.ranks;
    stats.rank_sum_ns = stats.rank_busy_sum_ns = mean * stats.ranks;
    stats.ns[TIME_TOTAL] = stats.ns[TIME_SELF] = stats.rank_sum_ns;
    stats.rank_squares =
        stats.ranks ? stats.ranks * mean * mean + (stats.ranks - 1) * deviation * deviation : 0;
    stats.extreme[SLOWEST] = stats.extreme[BUSIEST] =
        place_at(input, row, columns->longest, columns->has_threads);
    stats.extreme[FASTEST_RANK] = stats.extreme[FASTEST_THREAD] =
        place_at(input, row, columns->shortest, columns->has_threads);
    return stats;
}

static void add_row(struct profile *profile, const struct name *name, struct stats stats)
{
    stats.first_seen.value = profile->regions.count;
    profile->paths.rows[profile->paths.count++] =
        (struct row){.stats = stats, .parent = NO_PARENT, .region = profile->regions.count};
    profile->regions.rows[profile->regions.count++] =
        (struct row){.stats = stats,
                     .name = stint_profile_add_text(profile, name->text, name->length),
                     .kind = name->kind};
}

static const struct name *read_row(const struct input *input, const char *line,
                                   const struct columns *columns, bool is_stints,
                                   struct stats *stats)
{
    const char *end = next_line(input, line);
    const char *still_on = memmem(line, (size_t)(end - line), " NOT PRINTED:", 13);
    if (still_on) {
        while (still_on > line && still_on[-1] == ' ')
            still_on--;
        *stats = (struct stats){.count[COUNT_OPEN] = 1, .shortest_ns = NEVER_TIMED};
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
    return row_name(input, line, row.name_end, is_stints);
}

static struct columns read_headings(const struct input *input, const char *line)
{
    struct fields_row headings;
    split_row(input, line, MOST_FIELDS, &headings);
    const struct columns columns = {headings.count - 1, find_heading(&headings, "wallmax") - 1,
                                    find_heading(&headings, "wallmin") - 1,
                                    find_heading(&headings, "thread") > 0};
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

    const char *first = next_line(input, line);
    struct room room = {0};
    for (line = first;
         line < input->end && line[strspn(line, " \t")] != '\n' && line[strspn(line, " \t")];
         line = next_line(input, line))
        room.regions = ++room.paths;
    room.text_bytes = (size_t)(line - first) + 1;
    need_memory(stint_profile_reserve(profile, room));
    const bool is_stints = is_written_by_stint(input);
    struct word_table seen = {NULL, 0, 0};
    for (const char *row = first; row < line; row = next_line(input, row)) {
        struct stats stats;
        const struct name *name = read_row(input, row, &columns, is_stints, &stats);
        uint64_t *times = stint_word_at(&seen, name->id);
        need_memory(times != NULL);
        if ((*times)++)
            fail_at(input, row, "there is a row \"%.200s\" already", name->text);
        add_row(profile, name, stats);
    }
    stint_word_table_release(&seen);
    profile->total[TOTAL_RANKS] = profile->total[TOTAL_THREADS] = ranks;
    need_memory(stint_notes_set(profile, NOTE_RUN, 0, SHAPE_NOTE, "summary"));
    return true;
}
