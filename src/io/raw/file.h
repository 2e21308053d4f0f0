/* The files that hold a process's arena: timing.*.raw, which a signal handler wrote, and
 * timing.*.live, which the process has mapped. They are copied, never mapped: they may shrink. */
#ifndef STINT_IO_RAW_FILE_H
#define STINT_IO_RAW_FILE_H

#include "io/raw/check.h"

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

#endif
