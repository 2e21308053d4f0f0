/* A file in memory, and complaints about places in it. */
#ifndef STINT_IO_INPUT_H
#define STINT_IO_INPUT_H

#include "base/failure.h"

struct input {
    const char *path;
    char *bytes; /* Terminated, past any byte-order mark, and with every line end made LF. */
    char *end;
    const char *first_line; /* Of the file, of which this may be a part. */
    char *memory;
};

/* "-" is standard input. */
struct input input_read(const char *path);
void input_free(struct input *input);

/* Names the file, the line and the column. Clang makes only the attribute, and not _Noreturn, a
 * part of its type, which a pointer to it needs. */
__attribute__((noreturn)) void fail_at(const struct input *input, const char *place,
                                       const char *format, ...) PRINTF_LIKE(3, 4);

/* The first line from `from` on that begins so, or null. */
char *find_line(const struct input *input, const char *from, const char *beginning);
/* The end, after the last line. */
char *next_line(const struct input *input, const char *line);

#endif
