/* Putting a report where it was asked for. */
#ifndef STINT_SESSION_OUTPUT_H
#define STINT_SESSION_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* A report ready to be written, any number of times. `write` is false when memory has run out. */
struct document {
    bool (*write)(FILE *out, const void *content);
    const void *content;
    bool appends; /* To what the file holds, and so in place. */
};

/* A file appears whole or not at all; a pipe or a device is written in place; "stderr" is standard
 * error. After a failure the report goes to standard error, and the result is -1. */
int stint_output(const char *path, struct document document);

/* The same, but a document that is too large for standard error stays off it. */
int stint_output_or_fail(const char *path, struct document document);

#endif
