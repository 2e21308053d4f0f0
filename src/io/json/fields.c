#include "io/json/fields.h"

#include <string.h>

static const json_t *member(struct fields fields, const char *key, json_type type,
                            const char *wanted)
{
    const json_t *value = json_object_get(fields.object, key);
    if (value && json_typeof(value) != type)
        fail_at(fields.input, fields.place, "\"%s\" should be %s", key, wanted);
    return value;
}

struct fields fields_of(struct fields outer, const json_t *value, const char *what)
{
    if (value && !json_is_object(value))
        fail_at(outer.input, outer.place, "%s should be an object", what);
    return (struct fields){outer.input, outer.place, value};
}

struct fields field_object(struct fields fields, const char *key)
{
    return (struct fields){fields.input, fields.place,
                           member(fields, key, JSON_OBJECT, "an object")};
}

const json_t *field_array(struct fields fields, const char *key)
{
    return member(fields, key, JSON_ARRAY, "an array");
}

const char *field_text(struct fields fields, const char *key)
{
    return json_string_value(member(fields, key, JSON_STRING, "a string"));
}

bool field_flag(struct fields fields, const char *key)
{
    return !json_is_false(json_object_get(fields.object, key)) &&
           member(fields, key, JSON_TRUE, "true or false");
}

int field_word(struct fields fields, const char *key, const char *const *words, int count)
{
    const char *word = field_text(fields, key);
    for (int i = 0; word && i < count; i++)
        if (words[i] && strcmp(words[i], word) == 0)
            return i;
    if (word)
        fail_at(fields.input, fields.place, "\"%s\" cannot be \"%.80s\"", key, word);
    return 0;
}

void field_require(struct fields fields, const char *key)
{
    if (!json_object_get(fields.object, key))
        fail_at(fields.input, fields.place, "\"%s\" is missing", key);
}

stint_wide field_value(struct fields fields, const json_t *value, const char *key, uint64_t scale,
                       stint_wide most)
{
    if (!value)
        return 0;
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > 1e29)
        fail_at(fields.input, fields.place, "\"%s\" should be a number from 0 up", key);
    /* The whole part apart, so that the product loses nothing. */
    const stint_wide whole = json_is_integer(value) ? (stint_wide)json_integer_value(value)
                             : number < 1e19        ? (uint64_t)number
                                                    : (stint_wide)number;
    const double fraction =
        json_is_integer(value) || number >= 1e19 ? 0 : number - (double)(uint64_t)whole;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
    const stint_wide result = whole * scale + (uint64_t)(fraction * (double)scale + 0.5);
    if (result > most || (scale == 1 && fraction != 0))
        fail_at(fields.input, fields.place, "\"%s\" cannot be %.17g", key, number);
    return result;
}

uint64_t field_count(struct fields fields, const char *key, uint64_t most)
{
    return (uint64_t)field_value(fields, json_object_get(fields.object, key), key, 1, most);
}

stint_wide field_sum(struct fields fields, const char *key)
{
    return field_value(fields, json_object_get(fields.object, key), key, 1, LARGEST_SUM);
}

stint_wide field_ns(struct fields fields, const char *key)
{
    return field_value(fields, json_object_get(fields.object, key), key, 1000000000, LARGEST_SUM);
}

stint_wide field_digits(struct fields fields, const char *key)
{
    const char *digits = field_text(fields, key);
    stint_wide value = 0;
    if (digits && (!*digits || strlen(digits) > 39 || digits[strspn(digits, "0123456789")]))
        fail_at(fields.input, fields.place, "\"%s\" should be a string of up to 39 digits", key);
    for (; digits && *digits; digits++)
        if (__builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, *digits - '0', &value))
            fail_at(fields.input, fields.place, "\"%s\" should be under 2^128", key);
    return value;
}

struct place field_place(struct fields fields, uint64_t value)
{
    return (struct place){value, (uint32_t)field_count(fields, "rank", UINT32_MAX),
                          (uint32_t)field_count(fields, "thread", UINT32_MAX)};
}
