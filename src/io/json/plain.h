/* A short cut past Jansson's lexer, which is most of the cost of reading a large profile. */
#ifndef STINT_IO_JSON_PLAIN_H
#define STINT_IO_JSON_PLAIN_H

#include <jansson.h>

/* What Jansson would make of the text, if it is as the library writes most rows: no blanks, no
 * escapes, only ASCII, and short decimals from 0 up. Otherwise null, and Jansson must decide.
 * The caller has limited the nesting, and takes back all memory at once. */
json_t *json_plain_parse(const char *start, const char *end);
/* From now on rows may be read without their steps, which are most of a profile that has any. */
void json_plain_skip_series(void);

#endif
