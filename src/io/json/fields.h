/* The members of an object of a JSON profile, checked. One that is absent reads as zero, or null.
 */
#ifndef STINT_IO_JSON_FIELDS_H
#define STINT_IO_JSON_FIELDS_H

#include "io/json/outline.h"
#include "profile/stats.h"

#define LARGEST_SUM ((stint_wide)1 << 100)

struct fields {
    const struct input *input;
    const char *place;
    const json_t *object;
};

/* The value must be an object, or absent. */
struct fields fields_of(struct fields outer, const json_t *value, const char *what);
struct fields field_object(struct fields fields, const char *key);
const json_t *field_array(struct fields fields, const char *key);
const char *field_text(struct fields fields, const char *key);
bool field_flag(struct fields fields, const char *key);
/* Its position among the words, of which some may be null. */
int field_word(struct fields fields, const char *key, const char *const *words, int count);
void field_require(struct fields fields, const char *key);

/* A number from 0 up, times the scale and rounded, which must then be at most `most`. */
stint_wide field_value(struct fields fields, const json_t *value, const char *key, uint64_t scale,
                       stint_wide most);
uint64_t field_count(struct fields fields, const char *key, uint64_t most);
stint_wide field_sum(struct fields fields, const char *key);
stint_wide field_ns(struct fields fields, const char *key);
/* A string of digits. */
stint_wide field_digits(struct fields fields, const char *key);
/* The rank and the thread. */
struct place field_place(struct fields fields, uint64_t value);

#endif
