/* Giving a snapshot's functions their names in place of their addresses. */
#ifndef STINT_PROFILE_RENAME_H
#define STINT_PROFILE_RENAME_H

#include "profile/snapshot.h"

/* `resolve` replaces each of the addresses. Those that get the same name become one region. When
 * memory has run out the result is false, and the snapshot only fit to be freed. */
bool stint_snapshot_rename(struct snapshot *snapshot,
                           bool (*resolve)(const struct name **names, size_t count));

#endif
