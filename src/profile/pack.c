/* Numbers take seven bits a byte, since most are small. One walk over the profile serves to size,
 * to write and to read, so the three cannot disagree. */
#include "profile/pack.h"

#include <stdlib.h>
#include <string.h>

#include "profile/tallies.h"

/* Ranks of a coupled job may carry different releases. */
enum { PACKET_FORMAT = 2 << 24 | TOTAL_KINDS << 16 | COUNT_KINDS << 8 | TIME_KINDS };

struct cursor {
    struct packet packet; /* Without bytes while sizing. */
    size_t at;
    bool is_reading;
    bool has_failed;
};

static stint_wide read_number(struct cursor *cursor)
{
    stint_wide value = 0;
    for (unsigned shift = 0; shift < 128 && cursor->at < cursor->packet.size; shift += 7) {
        const unsigned char byte = cursor->packet.bytes[cursor->at++];
        value |= (stint_wide)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor->has_failed = true;
    return 0;
}

/* Writes the value and returns it, or returns what it reads. */
static stint_wide number(struct cursor *cursor, stint_wide value)
{
    if (cursor->is_reading)
        return read_number(cursor);
    stint_wide rest = value;
    do {
        if (cursor->packet.bytes)
            cursor->packet.bytes[cursor->at] =
                (unsigned char)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
        cursor->at++;
        rest >>= 7;
    } while (rest);
    return value;
}

static void word(struct cursor *cursor, uint64_t *value)
{
    *value = (uint64_t)number(cursor, *value);
}

/* A number that must be below a bound. */
static uint32_t below(struct cursor *cursor, uint32_t value, uint64_t bound)
{
    const stint_wide got = number(cursor, value);
    cursor->has_failed |= got >= bound;
    return (uint32_t)got;
}

static void place(struct cursor *cursor, struct place *value)
{
    word(cursor, &value->value);
    value->rank = (uint32_t)number(cursor, value->rank);
    value->thread = (uint32_t)number(cursor, value->thread);
}

static void stats(struct cursor *cursor, struct stats *value)
{
    for (int i = 0; i < TIME_KINDS; i++)
        value->ns[i] = number(cursor, value->ns[i]);
    value->rank_sum_ns = number(cursor, value->rank_sum_ns);
    value->rank_busy_sum_ns = number(cursor, value->rank_busy_sum_ns);
    for (int i = 0; i < DIRECTIONS; i++)
        value->bytes[i] = number(cursor, value->bytes[i]);
    value->rank_squares = number(cursor, value->rank_squares);
    for (int i = 0; i < COUNT_KINDS; i++)
        word(cursor, &value->count[i]);
    word(cursor, &value->shortest_ns);
    word(cursor, &value->longest_ns);
    word(cursor, &value->threads);
    word(cursor, &value->ranks);
    for (int i = 0; i < EXTREME_KINDS; i++)
        place(cursor, &value->extreme[i]);
    place(cursor, &value->first_seen);
    for (int i = 0; i < (value->ranks > 1 ? RANK_BINS : 1); i++)
        value->rank_bins[i] = (uint32_t)number(cursor, value->rank_bins[i]);
}

/* String by string, which leaves behind the text of notes that a merge has dropped. */
static text_offset text(struct cursor *cursor, struct profile *profile, text_offset offset)
{
    if (!cursor->is_reading) {
        const size_t size = strlen(profile->text + offset) + 1;
        if (cursor->packet.bytes)
            memcpy(cursor->packet.bytes + cursor->at, profile->text + offset, size);
        cursor->at += size;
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

static void field(struct cursor *cursor, char *characters, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        characters[i] = (char)below(cursor, (unsigned char)characters[i], i + 1 < size ? 256 : 1);
        if (!characters[i])
            return;
    }
}

static void walk_metrics(struct cursor *cursor, struct profile *profile, uint64_t bound)
{
    const uint32_t count = below(cursor, profile->metric_count, bound);
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        struct metric metric = cursor->is_reading ? (struct metric){0} : profile->metrics[i];
        field(cursor, metric.name, sizeof metric.name);
        field(cursor, metric.heading, sizeof metric.heading);
        field(cursor, metric.unit, sizeof metric.unit);
        metric.form = (uint8_t)below(cursor, metric.form, METRIC_FORMS);
        metric.role = (uint8_t)below(cursor, metric.role, METRIC_ROLES);
        metric.has_self = below(cursor, metric.has_self, 2);
        metric.is_estimate = below(cursor, metric.is_estimate, 2);
        metric.scale = (uint32_t)number(cursor, metric.scale);
        if (cursor->is_reading && !cursor->has_failed)
            cursor->has_failed = !stint_profile_add_metric(profile, &metric);
    }
}

static void heading(struct cursor *cursor, struct profile *profile)
{
    cursor->has_failed |= number(cursor, PACKET_FORMAT) != PACKET_FORMAT;
    for (int i = 0; i < TOTAL_KINDS; i++)
        word(cursor, &profile->total[i]);
    profile->lowest_rank = (uint32_t)number(cursor, profile->lowest_rank);
    profile->threads_on_lowest_rank = (uint32_t)number(cursor, profile->threads_on_lowest_rank);

    /* Each entry takes some bytes, so a count beyond the packet's size is a lie. */
    const uint64_t bound = cursor->is_reading ? cursor->packet.size : UINT64_MAX;
    walk_metrics(cursor, profile, bound);
    struct room room = {.text_bytes = cursor->packet.size};
    room.tally_blocks =
        below(cursor, profile->tally_blocks, bound / stint_max(profile->metric_count, 1));
    room.regions = below(cursor, profile->regions.count, bound);
    room.paths = below(cursor, profile->paths.count, bound);
    room.histograms = below(cursor, profile->histogram_count, bound);
    room.notes = below(cursor, profile->note_count, bound);
    if (cursor->is_reading && !cursor->has_failed)
        cursor->has_failed = !stint_profile_reserve(profile, room);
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
            row.kind = (uint8_t)below(cursor, row.kind, NAME_ADDRESS);
            if (row.kind == NAME_FUNCTION && !cursor->has_failed)
                text(cursor, profile, row.name + strlen(profile->text + row.name) + 1);
            row.sizes = below(cursor, row.sizes, profile->histogram_count + 1U);
        } else {
            row.parent = below(cursor, row.parent + 1, i + 1) - 1; /* NO_PARENT wraps to 0. */
            row.region = below(cursor, row.region, profile->regions.count);
        }
        row.tallies = below(cursor, row.tallies, profile->tally_blocks + 1U);
        stats(cursor, &row.stats);
        if (cursor->is_reading)
            rows->rows[i] = row;
    }
}

static void walk_histograms(struct cursor *cursor, struct profile *profile)
{
    for (uint32_t i = 0; i < profile->histogram_count && !cursor->has_failed; i++) {
        struct histogram sizes =
            cursor->is_reading ? (struct histogram){0} : profile->histograms[i];
        for (int direction = 0; direction < DIRECTIONS; direction++)
            for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
                word(cursor, &sizes.messages[direction][size_class]);
        if (cursor->is_reading)
            profile->histograms[i] = sizes;
    }
}

static void walk_tallies(struct cursor *cursor, struct profile *profile)
{
    const size_t count = (size_t)profile->tally_blocks * profile->metric_count;
    for (size_t i = 0; i < count && !cursor->has_failed; i++) {
        struct tally tally = cursor->is_reading ? (struct tally){0} : profile->tallies[i];
        word(cursor, &tally.threads);
        if (tally.threads) {
            tally.total = number(cursor, tally.total);
            tally.self = number(cursor, tally.self);
            place(cursor, &tally.highest);
            place(cursor, &tally.lowest);
        }
        if (cursor->is_reading)
            profile->tallies[i] = tally;
    }
}

static void walk(struct cursor *cursor, struct profile *profile)
{
    heading(cursor, profile);
    walk_rows(cursor, profile, &profile->regions);
    walk_rows(cursor, profile, &profile->paths);
    walk_histograms(cursor, profile);
    walk_tallies(cursor, profile);
    for (uint32_t i = 0; i < profile->note_count && !cursor->has_failed; i++) {
        struct note note = cursor->is_reading ? (struct note){0} : profile->notes[i];
        note.kind = (enum note_kind)below(cursor, note.kind, NOTE_HOST + 1);
        note.rank = (uint32_t)number(cursor, note.rank);
        note.key = text(cursor, profile, note.key);
        note.value = text(cursor, profile, note.value);
        word(cursor, &note.count);
        if (cursor->is_reading)
            profile->notes[i] = note;
    }
}

struct packet stint_profile_pack(const struct profile *profile)
{
    struct profile view = *profile;
    struct cursor sizing = {0};
    walk(&sizing, &view);
    struct cursor writing = {.packet = {malloc(sizing.at), sizing.at}};
    if (!writing.packet.bytes)
        return (struct packet){NULL, 0};
    walk(&writing, &view);
    return writing.packet;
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
