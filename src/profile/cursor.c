/* This file packs and unpacks the numbers, bytes and small records of which packets are made. */
#include "profile/cursor.h"

#include <stdlib.h>
#include <string.h>

stint_wide stint_unpack_number(struct cursor *cursor)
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

void stint_pack_number(struct cursor *cursor, stint_wide value)
{
    do {
        if (cursor->packet.bytes)
            cursor->packet.bytes[cursor->at] =
                (unsigned char)((value & 0x7f) | (value > 0x7f ? 0x80 : 0));
        cursor->at++;
        value >>= 7;
    } while (value);
}

uint32_t stint_walk_below(struct cursor *cursor, uint32_t value, uint64_t bound)
{
    stint_wide bounded = value;
    WALK(cursor, bounded);
    cursor->has_failed |= bounded >= bound;
    return bounded < bound ? (uint32_t)bounded : 0;
}

const char *stint_walk_bytes(struct cursor *cursor, const char *bytes, size_t size)
{
    stint_note_layout(cursor, "bytes");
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

const char *stint_walk_text(struct cursor *cursor, const char *text)
{
    const size_t length = cursor->is_reading
                              ? strnlen((const char *)cursor->packet.bytes + cursor->at,
                                        cursor->packet.size - cursor->at)
                              : strlen(text);
    text = stint_walk_bytes(cursor, text, length + 1);
    return text ? text : "";
}

void *stint_walk_block(struct cursor *cursor, void **block, size_t size)
{
    if (cursor->is_reading)
        *block = calloc(1, size);
    cursor->has_failed |= !*block;
    return *block;
}

static void walk_characters(struct cursor *cursor, char *characters, size_t size)
{
    const char *text = stint_walk_text(cursor, characters);
    if (strlen(text) >= size)
        cursor->has_failed = true;
    else if (cursor->is_reading)
        memcpy(characters, text, strlen(text) + 1);
}

void stint_walk_metric(struct cursor *cursor, struct metric *metric)
{
    walk_characters(cursor, metric->name, sizeof metric->name);
    walk_characters(cursor, metric->heading, sizeof metric->heading);
    walk_characters(cursor, metric->unit, sizeof metric->unit);
    metric->form = (uint8_t)stint_walk_below(cursor, metric->form, METRIC_FORMS);
    metric->role = (uint8_t)stint_walk_below(cursor, metric->role, METRIC_ROLES);
    metric->has_self = stint_walk_below(cursor, metric->has_self, 2);
    metric->is_estimate = stint_walk_below(cursor, metric->is_estimate, 2);
    WALK(cursor, metric->scale);
}

void stint_walk_place(struct cursor *cursor, struct place *place)
{
    WALK(cursor, place->value);
    WALK(cursor, place->rank);
    WALK(cursor, place->thread);
}

/* Packets hold kinds by number, so the version covers the kinds and their order too. */
static uint64_t version_of(struct cursor *cursor)
{
    for (kind_number kind = 0; kind < stint_kind_count(); kind++)
        stint_note_layout(cursor, stint_kind(kind)->word);
    return cursor->layout;
}

struct packet stint_pack(void (*walk)(struct cursor *cursor, void *data), void *data)
{
    struct cursor sizing = {0};
    walk(&sizing, data);
    stint_pack_number(&sizing, version_of(&sizing));
    struct cursor writing = {.packet = {malloc(sizing.at), sizing.at}};
    if (!writing.packet.bytes)
        return (struct packet){NULL, 0};
    walk(&writing, data);
    stint_pack_number(&writing, version_of(&writing));
    return writing.packet;
}

bool stint_unpack(struct packet packet, void (*walk)(struct cursor *cursor, void *data), void *data)
{
    struct cursor cursor = {.packet = packet, .is_reading = true};
    walk(&cursor, data);
    const stint_wide version = stint_unpack_number(&cursor);
    return !cursor.has_failed && version == version_of(&cursor) && cursor.at == packet.size;
}
