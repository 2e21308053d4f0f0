/* These functions write JSON values. Each first writes `before`, which is the punctuation and the
 * key. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "profile/stats.h"

/* This is an object that has members already. It is the profile, whose members take a line each, or
 * a row. */
struct json_object {
    FILE *out;
    bool is_profile;
};

/* Begins another member of the object, up to its value. */
void stint_json_member(struct json_object object, const char *key);
/* Writes a comma and the key, and returns what is to come before its value. */
const char *stint_json_key(FILE *out, const char *key);
void stint_json_integer(FILE *out, const char *before, stint_wide value);
/* Writes nanoseconds as seconds, without losing a digit. */
void stint_json_seconds(FILE *out, const char *before, stint_wide ns);
/* Bytes that are not UTF-8 become U+FFFD, and the result is then false. */
bool stint_json_string(FILE *out, const char *before, const char *text);
void stint_json_hex_string(FILE *out, const char *before, const char *bytes);
/* Writes the rank and the thread as the last members of an object, and closes it. */
void stint_json_location(FILE *out, struct place place);
