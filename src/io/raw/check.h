/* Checking a copy of another process's arena, which may be torn, damaged or forged. Afterwards the
 * snapshot code can follow whatever it follows in this process's own. */
#ifndef STINT_IO_RAW_CHECK_H
#define STINT_IO_RAW_CHECK_H

#include "profile/cursor.h"
#include "profile/reader.h"

/* Sets the source's trees, from malloc. Returns what is wrong with the header, or null. */
const char *raw_check(struct raw_copy *copy);

/* False if it is damaged. No blob is an empty packet. */
bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet);

#endif
