/* This file writes numbers and strings as JSON. It avoids printf where it can, since a profile has
 * many numbers. */
#include "io/json/values.h"

#include "base/text.h"

static void put(FILE *out, const char *text)
{
    while (*text)
        putc_unlocked(*text++, out);
}

static void put_digits(FILE *out, stint_wide value, int at_least)
{
    char digits[40];
    int count = 0;
    /* Wide division is slow, and seldom needed. */
    for (; value > UINT64_MAX; value /= 10)
        digits[count++] = (char)('0' + (int)(value % 10));
    for (uint64_t rest = (uint64_t)value; rest || count < at_least; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0)
        putc_unlocked(digits[--count], out);
}

const char *stint_json_key(FILE *out, const char *key)
{
    put(out, ",\"");
    put(out, key);
    putc_unlocked('"', out);
    return ":";
}

void stint_json_member(struct json_object object, const char *key)
{
    put(object.out, object.is_profile ? ",\n\"" : ",\"");
    put(object.out, key);
    put(object.out, object.is_profile ? "\": " : "\":");
}

void stint_json_integer(FILE *out, const char *before, stint_wide value)
{
    put(out, before);
    put_digits(out, value, 1);
}

void stint_json_seconds(FILE *out, const char *before, stint_wide ns)
{
    stint_json_integer(out, before, ns / 1000000000);
    if (ns % 1000000000) {
        putc_unlocked('.', out);
        put_digits(out, ns % 1000000000, 9);
    }
}

bool stint_json_string(FILE *out, const char *before, const char *text)
{
    bool is_exact = true;
    put(out, before);
    putc_unlocked('"', out);
    while (*text) {
        uint32_t character = 0;
        const size_t length = stint_utf8_decode(text, &character);
        if (length == 0) {
            put(out, "\\ufffd");
            is_exact = false;
        } else if (character == '"' || character == '\\') {
            fprintf(out, "\\%c", *text);
        } else if (stint_is_control(character)) {
            fprintf(out, "\\u%04x", character);
        } else {
            for (size_t i = 0; i < length; i++)
                putc_unlocked(text[i], out);
        }
        text += length ? length : 1;
    }
    putc_unlocked('"', out);
    return is_exact;
}

void stint_json_hex_string(FILE *out, const char *before, const char *bytes)
{
    fprintf(out, "%s\"", before);
    for (; *bytes; bytes++)
        fprintf(out, "%02x", (unsigned char)*bytes);
    putc_unlocked('"', out);
}

void stint_json_location(FILE *out, struct place place)
{
    stint_json_integer(out, ",\"rank\":", place.rank);
    stint_json_integer(out, ",\"thread\":", place.thread);
    putc_unlocked('}', out);
}
