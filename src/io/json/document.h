/* These functions give the values of a parsed JSON profile, and check them. An absent value reads
 * as zero or null, and a wrong one ends the command with its line and column.
 *
 * Sections read themselves through this interface. It needs no JSON library, so libgptl can hold
 * their readers, though it never calls them. */
#pragma once

#include "io/input.h"
#include "profile/stats.h"

#define LARGEST_SUM ((stint_wide)1 << 100)
#define NS_PER_SECOND UINT64_C(1000000000)

enum json_type {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
};

/* A document's values lie in one array, in the order of the file. A file has 4 GiB at most. */
struct json_value {
    enum json_type type;
    uint32_t start; /* Its offset in the file. */
    uint32_t key;   /* An offset in the document's strings, if it is a member of an object. */
    uint32_t next;  /* How far ahead the next value of its container is, or 0. */
    union {
        uint32_t text;   /* Of a string: an offset in the document's strings. */
        uint32_t length; /* Of a container: how many values it holds itself. */
    };
};

struct json_document {
    const struct input *input;
    __attribute__((noreturn)) void (*fail_at)(const struct input *input, const char *place,
                                              const char *format, ...);
    struct json_value *values;
    char *strings;
    size_t value_count, string_bytes;
};

struct fields {
    const struct json_document *document;
    const struct json_value *value; /* It is null if the value is absent. */
    const char *place; /* Where an error points: at the row, or at the member of the profile. */
};

/* Only the command has these two (parse.c). The first finds a profile among any other text, and
 * returns false if there is no sign of one. */
bool json_parse_profile(const struct input *input, struct json_document *document);
void json_document_free(struct json_document *document);

_Noreturn void stint_field_refuse(struct fields where, const char *format, ...) PRINTF_LIKE(2, 3);

/* These step through the elements of an array, or the members of an object. */
size_t stint_field_length(struct fields array);
struct fields stint_field_first(struct fields array);
struct fields stint_field_first_member(struct fields object);
struct fields stint_field_next(struct fields value);

/* These take a value itself, and a name for it in errors. The number is from 0 up. It is multiplied
 * by the scale and rounded, and must then be at most `most`. */
stint_wide stint_field_number(struct fields value, const char *key, uint64_t scale,
                              stint_wide most);
void stint_field_expect_object(struct fields value, const char *what);

/* The rest take an object, and the key of one of its members. */
struct fields stint_field(struct fields object, const char *key);
void stint_field_require(struct fields object, const char *key);
struct fields stint_field_object(struct fields object, const char *key);
struct fields stint_field_array(struct fields object, const char *key);
const char *stint_field_text(struct fields object, const char *key);
bool stint_field_flag(struct fields object, const char *key);
uint64_t stint_field_count(struct fields object, const char *key, uint64_t most);
/* These read seconds as nanoseconds: a sum over threads, and one thread's time. */
stint_wide stint_field_ns(struct fields object, const char *key);
uint64_t stint_field_duration(struct fields object, const char *key);
/* Reads the members "rank" and "thread". */
struct place stint_field_place(struct fields object, uint64_t value);
