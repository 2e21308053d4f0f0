/* These functions turn profiles and snapshots into bytes and back. A profile travels between ranks
 * in this form, and the arena holds the snapshot of a process's earlier runs in it. It is no
 * storage format. */
#pragma once

#include "profile/profile.h"

/* The packet is empty when memory has run out. */
struct packet stint_profile_pack(const struct profile *profile);
struct packet stint_snapshot_pack(const struct snapshot *snapshot);

/* These return false, with an empty result, if the packet is malformed or of another version, or if
 * memory has run out. The names of a snapshot join those of this process. */
bool stint_profile_unpack(struct packet packet, struct profile *profile);
bool stint_snapshot_unpack(struct packet packet, struct snapshot *snapshot);
