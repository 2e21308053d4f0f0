/* A profile as bytes, for the journey between ranks. It is no storage format. */
#ifndef STINT_PROFILE_PACK_H
#define STINT_PROFILE_PACK_H

#include "profile/cursor.h"
#include "profile/profile.h"

/* The packet is empty when memory has run out. */
struct packet stint_profile_pack(const struct profile *profile);
/* False, and an empty profile, if the packet is malformed or memory has run out. */
bool stint_profile_unpack(struct packet packet, struct profile *profile);

#endif
