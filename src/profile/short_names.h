/* These functions make a profile for people to read, with C++ names cut down to their scopes and
 * the name itself. */
#ifndef STINT_PROFILE_SHORT_NAMES_H
#define STINT_PROFILE_SHORT_NAMES_H

#include "profile/profile.h"

/* `shown` gets its own regions, in the same order and with names that still differ. It shares all
 * else with `whole`. Returns false when memory has run out. The caller releases it either way. */
bool stint_short_names_make(const struct profile *whole, struct profile *shown);
void stint_short_names_release(struct profile *shown);

#endif
