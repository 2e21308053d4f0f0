#include "profile/pack.h"

#include <string.h>

#include "profile/tallies.h"

/* Ranks of a coupled job may carry different releases. */
enum { PACKET_FORMAT = 3 << 24 | TOTAL_KINDS << 16 | COUNT_KINDS << 8 | TIME_KINDS };

static void stats(struct cursor *cursor, struct stats *value)
{
    for (int i = 0; i < TIME_KINDS; i++)
        value->ns[i] = stint_walk_number(cursor, value->ns[i]);
    value->rank_sum_ns = stint_walk_number(cursor, value->rank_sum_ns);
    value->rank_busy_sum_ns = stint_walk_number(cursor, value->rank_busy_sum_ns);
    for (int i = 0; i < DIRECTIONS; i++)
        value->bytes[i] = stint_walk_number(cursor, value->bytes[i]);
    value->rank_squares = stint_walk_number(cursor, value->rank_squares);
    for (int i = 0; i < COUNT_KINDS; i++)
        stint_walk_word(cursor, &value->count[i]);
    stint_walk_word(cursor, &value->shortest_ns);
    stint_walk_word(cursor, &value->longest_ns);
    stint_walk_word(cursor, &value->threads);
    stint_walk_word(cursor, &value->ranks);
    for (int i = 0; i < EXTREME_KINDS; i++)
        stint_walk_place(cursor, &value->extreme[i]);
    stint_walk_place(cursor, &value->first_seen);
    for (int i = 0; i < (value->ranks > 1 ? RANK_BINS : 1); i++)
        value->rank_bins[i] = (uint32_t)stint_walk_number(cursor, value->rank_bins[i]);
}

/* String by string, which leaves behind the text of notes that a merge has dropped. */
static text_offset text(struct cursor *cursor, struct profile *profile, text_offset offset)
{
    if (!cursor->is_reading) {
        stint_walk_bytes(cursor, profile->text + offset, strlen(profile->text + offset) + 1);
        return offset;
    }
    const char *start = (const char *)cursor->packet.bytes + cursor->at;
    const size_t left = cursor->packet.size - cursor->at;
    const size_t length = strnlen(start, left);
    if (length == left) {
        cursor->has_failed = true;
        return 0;
    }
    cursor->at += length + 1;
    return stint_profile_add_text(profile, start, length);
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

static void heading(struct cursor *cursor, struct profile *profile)
{
    cursor->has_failed |= stint_walk_number(cursor, PACKET_FORMAT) != PACKET_FORMAT;
    for (int i = 0; i < TOTAL_KINDS; i++)
        stint_walk_word(cursor, &profile->total[i]);
    profile->lowest_rank = (uint32_t)stint_walk_number(cursor, profile->lowest_rank);
    profile->threads_on_lowest_rank =
        (uint32_t)stint_walk_number(cursor, profile->threads_on_lowest_rank);

    const uint64_t bound = stint_count_bound(cursor);
    walk_metrics(cursor, profile, bound);
    struct room room = {.text_bytes = cursor->packet.size};
    room.tally_blocks = stint_walk_below(cursor, profile->tally_blocks,
                                         bound / stint_max(profile->metric_count, 1));
    room.regions = stint_walk_below(cursor, profile->regions.count, bound);
    room.paths = stint_walk_below(cursor, profile->paths.count, bound);
    room.histograms = stint_walk_below(cursor, profile->histogram_count, bound);
    room.notes = stint_walk_below(cursor, profile->note_count, bound);
    if (cursor->is_reading && !cursor->has_failed)
        cursor->has_failed = !stint_profile_reserve(profile, room);
    if (cursor->is_reading && cursor->has_failed)
        return;
    if (cursor->is_reading && room.regions)
        memset(profile->regions.rows, 0, room.regions * sizeof(struct row));
    profile->regions.count = (uint32_t)room.regions;
    profile->paths.count = (uint32_t)room.paths;
    profile->histogram_count = (uint32_t)room.histograms;
    profile->note_count = (uint32_t)room.notes;
    profile->tally_blocks = (uint32_t)room.tally_blocks;
}

static void walk_rows(struct cursor *cursor, struct profile *profile, struct rows *rows)
{
    for (uint32_t i = 0; i < rows->count && !cursor->has_failed; i++) {
        struct row row = cursor->is_reading ? (struct row){0} : rows->rows[i];
        if (rows == &profile->regions) {
            row.name = text(cursor, profile, row.name);
            row.kind = (uint8_t)stint_walk_below(cursor, row.kind, stint_kind_count());
            cursor->has_failed |= stint_kind(row.kind)->is_address;
            if (stint_kind(row.kind)->is_function && !cursor->has_failed)
                text(cursor, profile, row.name + strlen(profile->text + row.name) + 1);
            row.sizes = stint_walk_below(cursor, row.sizes, profile->histogram_count + 1U);
            stint_walk_series(cursor, &row.series);
        } else {
            row.parent =
                stint_walk_below(cursor, row.parent + 1, i + 1) - 1; /* NO_PARENT wraps to 0. */
            row.region = stint_walk_below(cursor, row.region, profile->regions.count);
        }
        row.tallies = stint_walk_below(cursor, row.tallies, profile->tally_blocks + 1U);
        stats(cursor, &row.stats);
        if (cursor->is_reading)
            rows->rows[i] = row;
    }
}

static void walk_tallies(struct cursor *cursor, struct profile *profile)
{
    const size_t count = (size_t)profile->tally_blocks * profile->metric_count;
    for (size_t i = 0; i < count && !cursor->has_failed; i++) {
        struct tally tally = cursor->is_reading ? (struct tally){0} : profile->tallies[i];
        stint_walk_word(cursor, &tally.threads);
        if (tally.threads) {
            tally.total = stint_walk_number(cursor, tally.total);
            tally.self = stint_walk_number(cursor, tally.self);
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
    heading(cursor, profile);
    walk_rows(cursor, profile, &profile->regions);
    walk_rows(cursor, profile, &profile->paths);
    for (uint32_t i = 0; i < profile->histogram_count && !cursor->has_failed; i++)
        stint_walk_histogram(cursor, &profile->histograms[i]);
    walk_tallies(cursor, profile);
    stint_walk_series(cursor, &profile->steps);
    for (uint32_t i = 0; i < profile->note_count && !cursor->has_failed; i++) {
        struct note note = cursor->is_reading ? (struct note){0} : profile->notes[i];
        note.kind = (enum note_kind)stint_walk_below(cursor, note.kind, NOTE_HOST + 1);
        note.rank = (uint32_t)stint_walk_number(cursor, note.rank);
        note.key = text(cursor, profile, note.key);
        note.value = text(cursor, profile, note.value);
        stint_walk_word(cursor, &note.count);
        if (cursor->is_reading)
            profile->notes[i] = note;
    }
}

struct packet stint_profile_pack(const struct profile *profile)
{
    struct profile view = *profile;
    return stint_pack(walk, &view);
}

bool stint_profile_unpack(struct packet packet, struct profile *profile)
{
    struct cursor cursor = {.packet = packet, .is_reading = true};
    *profile = (struct profile){0};
    walk(&cursor, profile);
    if (!cursor.has_failed && cursor.at == packet.size)
        return true;
    stint_profile_free(profile);
    return false;
}
