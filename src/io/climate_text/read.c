/* This file reads the banners in the timing files of E3SM and CESM. One file may hold the global
 * statistics and several ranks' reports. */
#include <stdlib.h>
#include <string.h>

#include "io/readers.h"
#include "profile/merge.h"

#define STATISTICS_BANNER "***** GLOBAL STATISTICS ("
#define PROCESS_BANNER "************ PROCESS "

uint32_t climate_rank_count(const struct input *input)
{
    const char *banner = find_indented_line(input, input->bytes, STATISTICS_BANNER);
    return banner ? (uint32_t)stint_min(strtoul(strchr(banner, '(') + 1, NULL, 10), UINT32_MAX) : 0;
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
    char *first = find_line(input, input->bytes, PROCESS_BANNER);
    if (!first)
        return false;
    uint32_t processes = 0;
    for (const char *at = first; at; at = find_line(input, at + 1, PROCESS_BANNER))
        processes++;
    /* Models seldom print every rank, and a few ranks' trees would hide the slowest. */
    if (processes >= climate_rank_count(input) || !read_summary_text(input, profile))
        read_processes(input, first, profile);
    return true;
}
