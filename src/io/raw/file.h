/* These functions copy and check the files that hold a process's arena: timing.*.raw, which a
 * signal handler wrote, and timing.*.live, which the process has mapped. The files may shrink, so
 * they are never mapped here. */
#pragma once

#include "profile/reader.h"

struct raw_file {
    const char *path;
    struct process process;
    bool is_alive;
};

enum raw_kind { NOT_RAW, RAW_OF_OTHER_RELEASE, RAW_CUT_SHORT, RAW };

/* Reads the header alone. Whatever is no regular file, or has gone, is NOT_RAW. */
enum raw_kind raw_file_peek(const char *path, struct raw_file *file);
/* Returns why a file of that kind cannot be read. */
const char *raw_obstacle(enum raw_kind kind);

/* Copies the file, and reads the process's record again. Returns why that failed, or null. The
 * caller frees the copy either way. */
const char *raw_file_copy(struct raw_file *file, struct raw_copy *copy);
void raw_copy_free(struct raw_copy *copy);

/* Checks a copy, which may be torn, damaged or forged, so that the snapshot code can safely follow
 * its references. Sets the source's trees, from malloc. Returns what is wrong with the header, or
 * null. */
const char *raw_check(struct raw_copy *copy);

/* Joins the pieces of a blob into a packet, which is empty if there is no blob. Returns false if
 * the blob is damaged. */
bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet);
