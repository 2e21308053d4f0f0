#include "profile/cursor.h"

#include <stdlib.h>
#include <string.h>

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

stint_wide stint_walk_number(struct cursor *cursor, stint_wide value)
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

void stint_walk_word(struct cursor *cursor, uint64_t *value)
{
    const uint64_t got = (uint64_t)stint_walk_number(cursor, cursor->is_reading ? 0 : *value);
    if (cursor->is_reading)
        *value = got;
}

uint32_t stint_walk_below(struct cursor *cursor, uint32_t value, uint64_t bound)
{
    const stint_wide got = stint_walk_number(cursor, value);
    cursor->has_failed |= got >= bound;
    return got < bound ? (uint32_t)got : 0;
}

const char *stint_walk_bytes(struct cursor *cursor, const char *bytes, size_t size)
{
    if (cursor->is_reading && size > cursor->packet.size - cursor->at) {
        cursor->has_failed = true;
        return NULL;
    }
    if (cursor->is_reading)
        bytes = (const char *)cursor->packet.bytes + cursor->at;
    else if (cursor->packet.bytes)
        memcpy(cursor->packet.bytes + cursor->at, bytes, size);
    cursor->at += size;
    return bytes;
}

void stint_walk_histogram(struct cursor *cursor, struct histogram *sizes)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
            stint_walk_word(cursor, &sizes->messages[direction][size_class]);
}

static void field(struct cursor *cursor, char *characters, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        characters[i] =
            (char)stint_walk_below(cursor, (unsigned char)characters[i], i + 1 < size ? 256 : 1);
        if (!characters[i])
            return;
    }
}

void stint_walk_metric(struct cursor *cursor, struct metric *metric)
{
    field(cursor, metric->name, sizeof metric->name);
    field(cursor, metric->heading, sizeof metric->heading);
    field(cursor, metric->unit, sizeof metric->unit);
    metric->form = (uint8_t)stint_walk_below(cursor, metric->form, METRIC_FORMS);
    metric->role = (uint8_t)stint_walk_below(cursor, metric->role, METRIC_ROLES);
    metric->has_self = stint_walk_below(cursor, metric->has_self, 2);
    metric->is_estimate = stint_walk_below(cursor, metric->is_estimate, 2);
    metric->scale = (uint32_t)stint_walk_number(cursor, metric->scale);
}

void stint_walk_place(struct cursor *cursor, struct place *place)
{
    stint_walk_word(cursor, &place->value);
    place->rank = (uint32_t)stint_walk_number(cursor, place->rank);
    place->thread = (uint32_t)stint_walk_number(cursor, place->thread);
}

static void walk_bin(struct cursor *cursor, struct bin *bin)
{
    bin->ns = stint_walk_number(cursor, bin->ns);
    stint_walk_word(cursor, &bin->samples);
    stint_walk_word(cursor, &bin->calls);
    stint_walk_word(cursor, &bin->longest_call_ns);
    stint_walk_word(cursor, &bin->least_ns);
    stint_walk_place(cursor, &bin->most);
}

void stint_walk_series(struct cursor *cursor, struct series **series)
{
    uint64_t steps = *series ? (*series)->steps : 0;
    stint_walk_word(cursor, &steps);
    if (steps == 0)
        return;
    const uint32_t shift = stint_walk_below(cursor, *series ? (*series)->shift : 0, 64);
    if (cursor->is_reading && !cursor->has_failed && steps <= MOST_STEPS)
        *series = stint_series_new(steps, shift);
    struct series *own = *series;
    cursor->has_failed |= !own;
    if (!own)
        return;
    walk_bin(cursor, &own->first);
    walk_bin(cursor, &own->rest);
    for (uint32_t i = 0; i < own->bin_count && !cursor->has_failed; i++)
        walk_bin(cursor, &own->bins[i]);
    own->slow_count = stint_walk_below(cursor, own->slow_count, SLOWEST_STEPS + 1);
    for (struct slow_step *step = own->slowest; step < own->slowest + own->slow_count; step++) {
        stint_walk_word(cursor, &step->number);
        stint_walk_place(cursor, &step->time);
        stint_walk_word(cursor, &step->calls);
        stint_walk_word(cursor, &step->longest_call_ns);
        stint_walk_word(cursor, &step->usual_ns);
        cursor->has_failed |= step->number < 2 || step->number > steps;
    }
}

struct packet stint_pack(void (*walk)(struct cursor *cursor, void *data), void *data)
{
    struct cursor sizing = {0};
    walk(&sizing, data);
    struct cursor writing = {.packet = {malloc(sizing.at), sizing.at}};
    if (!writing.packet.bytes)
        return (struct packet){NULL, 0};
    walk(&writing, data);
    return writing.packet;
}
