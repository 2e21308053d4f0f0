/* Where the parts of a JSON profile lie. Jansson then parses them one at a time: a tree of the
 * whole would take ten times the file's size, and most of the time. */
#ifndef STINT_IO_JSON_OUTLINE_H
#define STINT_IO_JSON_OUTLINE_H

#include "io/json/span.h"

struct spans {
    struct span *all;
    size_t count;
};

struct json_outline {
    const char *start;
    struct spans keys, values;
    struct spans regions, paths; /* The elements of those two. */
};

/* Finds the profile among any other text. False if there is no sign of one. */
bool json_outline_find(const struct input *input, struct json_outline *outline);
void json_outline_free(struct json_outline *outline);
/* Empty if the profile has no such member. */
struct span json_outline_member(const struct json_outline *outline, const char *key);

#endif
