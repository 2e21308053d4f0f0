/* A profile's notes: facts about the run, and the hosts of ranks. */
#ifndef STINT_PROFILE_NOTES_H
#define STINT_PROFILE_NOTES_H

#include <time.h>

#include "profile/profile.h"

/* Keeps the notes sorted. Returns false when memory has run out. */
bool stint_notes_set(struct profile *profile, enum note_kind kind, uint32_t rank, const char *key,
                     const char *value);
/* The same for when the run began, on the lowest rank. */
bool stint_notes_set_date(struct profile *profile, time_t began);
/* The same for a mistake, whose count it adds to. */
bool stint_notes_count(struct profile *profile, uint32_t rank, const char *text, uint64_t count);

/* The value under a key, or the host of a rank; null if there is none. */
const char *stint_notes_get(const struct profile *profile, enum note_kind kind, const char *key);
const char *stint_notes_host(const struct profile *profile, uint32_t rank);

/* The last step of a merge, after the rows. The profile has room for all of from's notes and text,
 * and `marks` holds a zeroed byte for each note of both. */
void stint_notes_merge(struct profile *into, const struct profile *from, bool *marks);

#endif
