/* This file has the walk that packs a profile and unpacks it. */
#include "profile/pack.h"

#include <string.h>

static void walk_stats(struct cursor *cursor, struct merged_stats *value)
{
    for (int i = 0; i < TIME_KINDS; i++)
        WALK(cursor, value->ns[i]);
    WALK(cursor, value->rank_sum_ns);
    WALK(cursor, value->rank_busy_sum_ns);
    for (int i = 0; i < DIRECTIONS; i++)
        WALK(cursor, value->bytes[i]);
    WALK(cursor, value->rank_squares);
    for (int i = 0; i < COUNT_KINDS; i++)
        WALK(cursor, value->count[i]);
    WALK(cursor, value->shortest_ns);
    WALK(cursor, value->longest_ns);
    WALK(cursor, value->threads);
    WALK(cursor, value->ranks);
    for (int i = 0; i < EXTREME_KINDS; i++)
        stint_walk_place(cursor, &value->extreme[i]);
    stint_walk_place(cursor, &value->first_seen);
    for (int i = 0; i < (value->ranks > 1 ? RANK_BINS : 1); i++)
        WALK(cursor, value->rank_bins[i]);
}

/* Names are packed one by one, which leaves behind the texts that a merge has replaced. */
static text_offset walk_name(struct cursor *cursor, struct profile *profile, text_offset offset)
{
    const char *text = stint_walk_text(cursor, cursor->is_reading ? "" : profile->text + offset);
    if (!cursor->is_reading || cursor->has_failed)
        return offset;
    return stint_profile_add_text(profile, text, strlen(text));
}

static void walk_metrics(struct cursor *cursor, struct profile *profile, uint64_t bound)
{
    const uint32_t count = stint_walk_below(cursor, profile->metric_count, bound);
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        struct metric metric = cursor->is_reading ? (struct metric){0} : profile->metrics[i];
        stint_walk_metric(cursor, &metric);
        if (cursor->is_reading && !cursor->has_failed)
            cursor->has_failed = !stint_profile_add_metric(profile, &metric);
    }
}

/* Returns the numbers of rows and of blocks of tallies that follow. */
static struct room walk_heading(struct cursor *cursor, struct profile *profile)
{
    for (int i = 0; i < TOTAL_KINDS; i++)
        WALK(cursor, profile->total[i]);
    WALK(cursor, profile->lowest_rank);
    WALK(cursor, profile->threads_on_lowest_rank);

    const uint64_t bound = stint_count_bound(cursor);
    walk_metrics(cursor, profile, bound);
    struct room room = {.text_bytes = cursor->packet.size};
    room.tally_blocks = stint_walk_below(cursor, profile->tally_blocks,
                                         bound / stint_max(profile->metric_count, 1));
    room.regions = stint_walk_below(cursor, profile->regions.count, bound);
    room.paths = stint_walk_below(cursor, profile->paths.count, bound);
    if (cursor->is_reading && !cursor->has_failed)
        cursor->has_failed = !stint_profile_reserve(profile, room);
    profile->tally_blocks = (uint32_t)room.tally_blocks;
    return room;
}

static void walk_rows(struct cursor *cursor, struct profile *profile, struct rows *rows,
                      size_t count)
{
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        struct row row = cursor->is_reading ? (struct row){0} : rows->rows[i];
        if (rows == &profile->regions) {
            row.name = walk_name(cursor, profile, row.name);
            row.kind = (uint8_t)stint_walk_below(cursor, row.kind, stint_kind_count());
            cursor->has_failed |= stint_kind(row.kind)->is_address;
            if (stint_kind(row.kind)->is_function && !cursor->has_failed)
                walk_name(cursor, profile, row.name + strlen(profile->text + row.name) + 1);
        } else {
            row.parent =
                stint_walk_below(cursor, row.parent + 1, i + 1) - 1; /* NO_PARENT wraps to 0. */
            row.region = stint_walk_below(cursor, row.region, profile->regions.count);
        }
        row.tallies = stint_walk_below(cursor, row.tallies, profile->tally_blocks + 1U);
        walk_stats(cursor, &row.stats);
        stint_sections_walk(cursor, &row.sections);
        if (cursor->is_reading)
            rows->rows[rows->count++] = row;
    }
}

static void walk_tallies(struct cursor *cursor, struct profile *profile)
{
    const size_t count = (size_t)profile->tally_blocks * profile->metric_count;
    for (size_t i = 0; i < count && !cursor->has_failed; i++) {
        struct merged_tally tally =
            cursor->is_reading ? (struct merged_tally){0} : profile->tallies[i];
        WALK(cursor, tally.threads);
        if (tally.threads) {
            WALK(cursor, tally.total);
            WALK(cursor, tally.self);
            stint_walk_place(cursor, &tally.highest);
            stint_walk_place(cursor, &tally.lowest);
        }
        if (cursor->is_reading)
            profile->tallies[i] = tally;
    }
}

static void walk(struct cursor *cursor, void *data)
{
    struct profile *profile = data;
    const struct room room = walk_heading(cursor, profile);
    walk_rows(cursor, profile, &profile->regions, room.regions);
    walk_rows(cursor, profile, &profile->paths, room.paths);
    walk_tallies(cursor, profile);
    stint_sections_walk(cursor, &profile->sections);
}

struct packet stint_profile_pack(const struct profile *profile)
{
    struct profile view = *profile;
    return stint_pack(walk, &view);
}

bool stint_profile_unpack(struct packet packet, struct profile *profile)
{
    *profile = (struct profile){0};
    if (stint_unpack(packet, walk, profile))
        return true;
    stint_profile_free(profile);
    return false;
}
