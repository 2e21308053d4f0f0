/* Parsing one part of a JSON file. */
#ifndef STINT_IO_JSON_SPAN_H
#define STINT_IO_JSON_SPAN_H

#include <jansson.h>

#include "io/input.h"

struct span {
    const char *start, *end;
};

/* The result lasts until the calling thread parses another, or calls json_span_release. */
json_t *json_span_parse(const struct input *input, struct span span);
void json_span_release(void);

#endif
