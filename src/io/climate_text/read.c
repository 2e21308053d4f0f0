/* This file reads the timing files of E3SM and CESM. They hold global statistics, ranks' reports
 * under banners, or both. */
#include <stdlib.h>
#include <string.h>

#include "io/gptl_text/read_rows.h"
#include "io/readers.h"
#include "profile/merge.h"
#include "profile/notes.h"

#define STATISTICS_BANNER "***** GLOBAL STATISTICS ("
#define PROCESS_BANNER "************ PROCESS "

enum field {
    ON,
    RANKS,
    THREADS,
    CALLS,
    TOTAL,
    LONGEST,
    SHORTEST = LONGEST + 3,
    FIELDS = SHORTEST + 3
};

static const struct name *read_row(const struct input *input, const char *line,
                                   const void *is_stints, struct merged_stats *stats)
{
    struct fields_row row;
    split_climate_row(input, line, FIELDS, &row);
    const char *last = row.fields[FIELDS - 1];
    if (last[strspn(last, "0123456789")] != ')')
        fail_at(input, last, "the row stops here, unfinished");
    const uint64_t total = row_ns(input, &row, TOTAL);
    *stats = (struct merged_stats){
        .count =
            {[COUNT_CALLS] = row_count(input, &row, CALLS), [COUNT_OPEN] = *row.fields[ON] == 'y'},
        .ns = {[TIME_TOTAL] = total, [TIME_SELF] = total},
        .ranks = stint_min(row_count(input, &row, RANKS), UINT32_MAX),
        .threads = row_count(input, &row, THREADS),
        .shortest_ns = NEVER_TIMED};
    const uint64_t mean = total / stint_max(stats->threads, 1);
    set_rank_times(stats, mean, 0);

    /* The extremes have only milliseconds, where the total has seven digits. */
    struct place slowest = row_place(input, &row, LONGEST, true);
    struct place fastest = row_place(input, &row, SHORTEST, true);
    slowest.value = stats->threads > 1 ? stint_max(slowest.value, mean) : mean;
    fastest.value = stats->threads > 1 ? stint_min(fastest.value, mean) : mean;
    stats->extreme[SLOWEST] = stats->extreme[BUSIEST] = slowest;
    stats->extreme[FASTEST_RANK] = stats->extreme[FASTEST_THREAD] = fastest;
    const char *start = unquote(line, &row);
    return row_name(input, start, row.name_end, *(const bool *)is_stints);
}

static const char *find_headings(const struct input *input, const char *from)
{
    const char *line = from;
    for (; (line = find_line(input, line, "name ")); line++)
        if (memmem(line, (size_t)(next_line(input, line) - line), " on  processes  threads ", 24))
            break;
    return line;
}

uint32_t climate_rank_count(const struct input *input)
{
    const char *banner = find_line(input, input->bytes, STATISTICS_BANNER);
    return banner ? (uint32_t)stint_min(strtoul(banner + strlen(STATISTICS_BANNER), NULL, 10),
                                        UINT32_MAX)
                  : 0;
}

static void read_statistics(const struct input *input, const char *headings,
                            struct profile *profile)
{
    const char *second = find_headings(input, headings + 1);
    if (second)
        fail_at(input, second, "a second summary begins here; give each a file of its own");
    read_flat_profile(input, next_line(input, headings), read_row,
                      &(bool){is_written_by_stint(input)}, profile);
    uint64_t *total = profile->total;
    total[TOTAL_THREADS] = total[TOTAL_RANKS] = stint_max(climate_rank_count(input), 1);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct merged_stats *stats = &profile->regions.rows[i].stats;
        total[TOTAL_RANKS] = stint_max(total[TOTAL_RANKS], stats->ranks);
        total[TOTAL_THREADS] = stint_max(total[TOTAL_THREADS], stats->threads);
    }
    need_memory(stint_notes_set(
        profile, NOTE_REMARK, 0,
        "global statistics have no deviations, and their means are over all threads", ""));
}

/* The banner's first number is the rank in the communicator that was reported on. */
static void read_processes(const struct input *input, char *banner, struct profile *profile)
{
    for (long previous = -1; banner;) {
        char *next = find_line(input, banner + 1, PROCESS_BANNER);
        struct input part = *input;
        part.bytes = banner;
        part.end = next ? next : input->end;
        const long rank = strtol(banner + strlen(PROCESS_BANNER), NULL, 10);
        if (rank <= previous || rank > INT32_MAX)
            fail_at(input, banner,
                    "a rank above the last should come here; give each run a file of its own");
        struct profile one = {0};
        if (!read_process_text(&part, (uint32_t)rank, &one))
            fail_at(input, part.end,
                    "the report stops here, before its first table: the file is cut short");
        need_memory(stint_profile_merge(profile, &one));
        stint_profile_free(&one);
        previous = rank;
        banner = next;
    }
}

bool read_climate_text(const struct input *input, struct profile *profile)
{
    const char *headings = find_headings(input, input->bytes);
    char *first = find_line(input, input->bytes, PROCESS_BANNER);
    uint32_t processes = 0;
    for (const char *at = first; at; at = find_line(input, at + 1, PROCESS_BANNER))
        processes++;
    /* Models seldom print every rank, and a few ranks' trees would hide the slowest. */
    if (first && (!headings || processes >= climate_rank_count(input)))
        read_processes(input, first, profile);
    else if (headings)
        read_statistics(input, headings, profile);
    return first || headings;
}
