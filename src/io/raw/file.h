/* The files that hold a process's arena: timing.*.raw, which a signal handler wrote, and
 * timing.*.live, which the process has mapped. They are copied, never mapped: they may shrink. */
#ifndef STINT_IO_RAW_FILE_H
#define STINT_IO_RAW_FILE_H

#include "profile/reader.h"

struct raw_file {
    const char *path;
    struct process process;
    bool is_alive;
};

enum raw_kind { NOT_RAW, RAW_OF_OTHER_RELEASE, RAW_CUT_SHORT, RAW };

/* Reads the header alone. Whatever is no regular file, or has gone, is NOT_RAW. */
enum raw_kind raw_file_peek(const char *path, struct raw_file *file);
/* Why a file of that kind cannot be read. */
const char *raw_obstacle(enum raw_kind kind);

/* Returns why it cannot be copied, or null; free the copy either way. The process's record is read
 * again. */
const char *raw_file_copy(struct raw_file *file, struct raw_copy *copy);
void raw_copy_free(struct raw_copy *copy);

/* Checking a copy of another process's arena, which may be torn, damaged or forged. Afterwards the
 * snapshot code can follow whatever it follows in this process's own. */

/* Sets the source's trees, from malloc. Returns what is wrong with the header, or null. */
const char *raw_check(struct raw_copy *copy);

/* False if it is damaged. No blob is an empty packet. */
bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet);

#endif
