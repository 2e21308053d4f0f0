/* A snapshot as bytes, so that the arena can hold a process's earlier runs. */
#ifndef STINT_PROFILE_SNAPSHOT_PACK_H
#define STINT_PROFILE_SNAPSHOT_PACK_H

#include "profile/cursor.h"
#include "profile/snapshot.h"

/* The packet is empty when memory has run out. */
struct packet stint_snapshot_pack(const struct snapshot *snapshot);
/* Its names join this process's. False, and an empty snapshot, if the packet is malformed or memory
 * has run out. */
bool stint_snapshot_unpack(struct packet packet, struct snapshot *snapshot);

#endif
