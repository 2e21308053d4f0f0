/* Older profiles mark some functions with a whole path and a line, or with an address. */
#pragma once

#include "profile/profile.h"

/* Gives those functions the names that they would get now, so that runs can be compared. The result
 * differs only where the other function of that name was never called. Other names stay as they
 * are. */
void update_old_names(struct profile *profile);
