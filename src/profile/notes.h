/* The notes of a profile hold facts about the run, its diagnostics, and the hosts of its ranks.
 * They are the one section that belongs to no module. */
#pragma once

#include <time.h>

#include "profile/profile.h"

enum note_kind {
    NOTE_RUN,     /* Command, clock, date and so on. */
    NOTE_FACT,    /* Attached by the program. */
    NOTE_REMARK,  /* The key is its text, and the value empty. */
    NOTE_MISTAKE, /* The key is an error's text, and it has a count. */
    NOTE_HOST     /* The key is empty. Only the lowest rank, and those with an extreme, keep one. */
};

/* The remarks on how a run ended, and on where its threads then were, begin with these words. */
#define CUT_SHORT_REMARK "the run was cut short"
#define LAST_SEEN_REMARK "when last seen"

/* Where ranks disagree on a key, the lowest rank's value stands. */
struct note {
    enum note_kind kind;
    uint32_t rank;
    const char *key, *value; /* They share one block from malloc. */
    uint64_t count;          /* Summed over ranks. */
    bool is_dropped;         /* It is set only while notes are being removed. */
};

struct notes {
    struct note *all; /* Sorted by kind, then key or rank. */
    uint32_t count;
};

extern const struct section stint_notes_section;

/* These three return false when memory has run out. The date is that at which the run began, and
 * the count is added to that of the mistake with this text. */
bool stint_notes_set(struct profile *profile, enum note_kind kind, uint32_t rank, const char *key,
                     const char *value);
bool stint_notes_set_date(struct profile *profile, time_t began);
bool stint_notes_count(struct profile *profile, uint32_t rank, const char *text, uint64_t count);
/* Removes the notes of a kind whose keys begin with the prefix. */
void stint_notes_remove(struct profile *profile, enum note_kind kind, const char *prefix);

struct notes stint_notes_of(const struct profile *profile);
/* These return the value under a key, or the host of a rank, or null if there is none. */
const char *stint_notes_get(const struct profile *profile, enum note_kind kind, const char *key);
const char *stint_notes_host(const struct profile *profile, uint32_t rank);
