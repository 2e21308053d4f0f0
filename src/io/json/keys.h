/* The words of timing.json, for its writer and its reader. */
#ifndef STINT_IO_JSON_KEYS_H
#define STINT_IO_JSON_KEYS_H

#include "profile/profile.h"

#define JSON_FORMAT "stint-profile"
enum { JSON_FORMAT_VERSION = 1 };

extern const char *const stint_total_keys[TOTAL_KINDS];
extern const char *const stint_count_keys[COUNT_KINDS];
extern const char *const stint_time_keys[TIME_KINDS];
extern const char *const stint_bytes_keys[DIRECTIONS];
extern const char *const stint_extreme_keys[EXTREME_KINDS];
extern const char *const stint_form_words[METRIC_FORMS];
extern const char *const stint_role_words[METRIC_ROLES];

#endif
