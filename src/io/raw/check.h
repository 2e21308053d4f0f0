/* Checking a copy of another process's arena, which may be torn, damaged or forged. Afterwards the
 * snapshot code can follow whatever it follows in this process's own. */
#ifndef STINT_IO_RAW_CHECK_H
#define STINT_IO_RAW_CHECK_H

#include "profile/cursor.h"
#include "profile/reading.h"

struct raw_copy {
    struct source source; /* With the arena and the header set. */
    size_t size;
    size_t budget; /* Records still to be visited. Shared ones must not multiply the work. */
    uint64_t lost_paths;
};

/* Sets the source's trees, from malloc. Returns what is wrong with the header, or null. */
const char *raw_check(struct raw_copy *copy);

/* False if it is damaged. No blob is an empty packet. */
bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet);

#endif
