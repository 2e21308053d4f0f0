/* This file finds the members of a parsed profile, and turns its numbers into exact integers. */
#include "io/json/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A number of so many digits still fits 128 bits when it is multiplied by a thousand million. */
enum { MOST_WHOLE_DIGITS = 29 };

void stint_field_refuse(struct fields where, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    where.document->fail_at(where.document->input, where.place, "%s", cause);
}

static bool is_of_type(struct fields fields, enum json_type type)
{
    return fields.value && fields.value->type == type;
}

static struct fields first_within(struct fields container, enum json_type type)
{
    const bool has_any = is_of_type(container, type) && container.value->length;
    container.value = has_any ? container.value + 1 : NULL;
    return container;
}

size_t stint_field_length(struct fields array)
{
    return is_of_type(array, JSON_ARRAY) ? array.value->length : 0;
}

struct fields stint_field_first(struct fields array)
{
    return first_within(array, JSON_ARRAY);
}

struct fields stint_field_first_member(struct fields object)
{
    return first_within(object, JSON_OBJECT);
}

struct fields stint_field_next(struct fields value)
{
    value.value = value.value->next ? value.value + value.value->next : NULL;
    return value;
}

struct fields stint_field(struct fields object, const char *key)
{
    const struct json_document *document = object.document;
    struct fields member = first_within(object, JSON_OBJECT);
    while (member.value) {
        /* Most keys differ in their first byte, so comparing that saves a call. */
        const char *own = document->strings + member.value->key;
        if (*own == *key && strcmp(own, key) == 0)
            break;
        member.value = member.value->next ? member.value + member.value->next : NULL;
    }
    if (member.value && object.value == document->values)
        member.place = document->input->bytes + member.value->start;
    return member;
}

static struct fields member_of_type(struct fields object, const char *key, enum json_type type,
                                    const char *wanted)
{
    const struct fields member = stint_field(object, key);
    if (member.value && member.value->type != type)
        stint_field_refuse(member, "\"%s\" should be %s", key, wanted);
    return member;
}

void stint_field_expect_object(struct fields value, const char *what)
{
    if (!is_of_type(value, JSON_OBJECT))
        stint_field_refuse(value, "%s should be an object", what);
}

void stint_field_require(struct fields object, const char *key)
{
    if (!stint_field(object, key).value)
        stint_field_refuse(object, "\"%s\" is missing", key);
}

struct fields stint_field_object(struct fields object, const char *key)
{
    return member_of_type(object, key, JSON_OBJECT, "an object");
}

struct fields stint_field_array(struct fields object, const char *key)
{
    return member_of_type(object, key, JSON_ARRAY, "an array");
}

const char *stint_field_text(struct fields object, const char *key)
{
    const struct json_value *string = member_of_type(object, key, JSON_STRING, "a string").value;
    return string ? object.document->strings + string->text : NULL;
}

bool stint_field_flag(struct fields object, const char *key)
{
    return !is_of_type(stint_field(object, key), JSON_FALSE) &&
           member_of_type(object, key, JSON_TRUE, "true or false").value;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Converts a number as the library writes it, without the rounding of a double. Returns false for
 * any other: one with a sign, an exponent, or more decimals than the scale has. */
static bool convert_exactly(const char *text, uint64_t scale, stint_wide *result)
{
    stint_wide whole = 0;
    uint64_t fraction = 0;
    int digits = 0;
    for (; is_digit(*text) && digits < MOST_WHOLE_DIGITS; text++, digits++)
        whole = 10 * whole + (unsigned)(*text - '0');
    if (*text == '.') {
        for (text++; is_digit(*text) && scale >= 10; text++) {
            fraction = 10 * fraction + (unsigned)(*text - '0');
            whole *= 10;
            scale /= 10;
        }
    }
    *result = (whole + fraction) * scale;
    return digits > 0 && !is_digit(*text) && *text != 'e' && *text != 'E';
}

stint_wide stint_field_number(struct fields value, const char *key, uint64_t scale, stint_wide most)
{
    if (!value.value)
        return 0;
    const bool is_number = value.value->type == JSON_NUMBER;
    const char *text = value.document->input->bytes + value.value->start;
    stint_wide result = 0;
    const bool is_exact = is_number && convert_exactly(text, scale, &result);
    if (is_exact && result <= most)
        return result;

    const double number = is_number ? strtod(text, NULL) : -1;
    if (number < 0 || number > 1e29)
        stint_field_refuse(value, "\"%s\" should be a number from 0 up", key);
    /* The whole part is scaled apart, so that the product loses nothing. */
    const stint_wide whole = (stint_wide)number;
    const double fraction = number - (double)whole;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
    result = whole * scale + (uint64_t)(fraction * (double)scale + 0.5);
    if (is_exact || result > most || (scale == 1 && fraction != 0))
        stint_field_refuse(value, "\"%s\" cannot be %.17g", key, number);
    return result;
}

uint64_t stint_field_count(struct fields object, const char *key, uint64_t most)
{
    return (uint64_t)stint_field_number(stint_field(object, key), key, 1, most);
}

stint_wide stint_field_ns(struct fields object, const char *key)
{
    return stint_field_number(stint_field(object, key), key, NS_PER_SECOND, LARGEST_SUM);
}

uint64_t stint_field_duration(struct fields object, const char *key)
{
    return (uint64_t)stint_field_number(stint_field(object, key), key, NS_PER_SECOND, UINT64_MAX);
}

struct place stint_field_place(struct fields object, uint64_t value)
{
    return (struct place){value, (uint32_t)stint_field_count(object, "rank", UINT32_MAX),
                          (uint32_t)stint_field_count(object, "thread", UINT32_MAX)};
}
