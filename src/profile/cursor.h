/* Walking over data to size it, write it or read it. One walk serves for all three, so they cannot
 * disagree. Numbers take seven bits a byte, since most are small. */
#ifndef STINT_PROFILE_CURSOR_H
#define STINT_PROFILE_CURSOR_H

#include "modules/steps/series.h"
#include "profile/figures.h"

struct packet {
    unsigned char *bytes; /* From malloc. */
    size_t size;
};

struct cursor {
    struct packet packet; /* Without bytes while sizing. */
    size_t at;
    bool is_reading;
    bool has_failed;
};

/* Writes the value and returns it, or returns what it reads. */
stint_wide stint_walk_number(struct cursor *cursor, stint_wide value);
/* The same for a number that must be below a bound. One that is not reads as 0. */
uint32_t stint_walk_below(struct cursor *cursor, uint32_t value, uint64_t bound);
/* What is read stays in the packet. Null if that is too short. */
const char *stint_walk_bytes(struct cursor *cursor, const char *bytes, size_t size);
void stint_walk_word(struct cursor *cursor, uint64_t *value);
void stint_walk_histogram(struct cursor *cursor, struct histogram *sizes);
void stint_walk_place(struct cursor *cursor, struct place *place);
/* It may be null. When reading it must be, and is then set even if the walk fails. */
void stint_walk_series(struct cursor *cursor, struct series **series);
void stint_walk_metric(struct cursor *cursor, struct metric *metric);

/* Walks twice, to size and to write. The packet is empty when memory has run out. */
struct packet stint_pack(void (*walk)(struct cursor *cursor, void *data), void *data);

/* Each entry takes some bytes, so a count beyond the packet's size is a lie. */
static inline uint64_t stint_count_bound(const struct cursor *cursor)
{
    return cursor->is_reading ? cursor->packet.size : UINT64_MAX;
}

#endif
