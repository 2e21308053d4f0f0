/* An input is a file that has been read into memory. Errors in it name a line and a column. */
#pragma once

#include "base/failure.h"

struct input {
    const char *path;
    char *bytes; /* The text is terminated, has no byte-order mark, and ends its lines with LF. */
    char *end;
    const char *first_line; /* The start of the whole file, of which this input may be a part. */
    char *memory;
};

/* Reads a whole file, which may be compressed with gzip, or ends the command. The path "-" means
 * standard input. */
struct input input_read(const char *path);
/* Reads the text at the start of a regular file. It is empty if there is none to be read. */
struct input input_peek(const char *path, unsigned most_bytes);
void input_free(struct input *input);

/* Returns from malloc the path that a file had before gzip renamed it. */
char *without_gz(const char *path);

/* Ends the command with a message that names the file, the line and the column. It has the
 * attribute because Clang does not make _Noreturn a part of its type, and a pointer to it needs
 * that. */
__attribute__((noreturn)) void fail_at(const struct input *input, const char *place,
                                       const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns the first line from `from` on that has this beginning, or null. */
char *find_line(const struct input *input, const char *from, const char *beginning);
/* This also finds a line that has blanks before that beginning. */
char *find_indented_line(const struct input *input, const char *from, const char *beginning);
/* Returns the start of the next line, or the end of the input after the last line. */
char *next_line(const struct input *input, const char *line);
size_t indent_of(const char *line);
bool is_blank_line(const char *line);
