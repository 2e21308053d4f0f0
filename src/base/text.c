/* Decodes UTF-8, escapes what a terminal must not see, and finds the nearest spelling of a word. */
#include "base/text.h"

size_t stint_utf8_decode(const char *text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;

    const size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    if (value < smallest[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *character = value;
    return length;
}

/* This knows only the main blocks of Unicode. wcwidth would be exact, but depends on the program's
 * locale. */
static size_t columns_of(uint32_t character)
{
    static const struct {
        uint32_t first, last, columns;
    } blocks[] = {
        {0x0300, 0x036f, 0}, {0x1100, 0x115f, 2},   {0x200b, 0x200d, 0},   {0x2e80, 0xa4cf, 2},
        {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0},   {0xff00, 0xff60, 2},
        {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
    };
    for (size_t i = 0; i < COUNT_OF(blocks) && character >= blocks[i].first; i++)
        if (character <= blocks[i].last)
            return blocks[i].columns;
    return 1;
}

bool stint_is_control(uint32_t character)
{
    const bool breaks_or_reorders_line = (character >= 0x2028 && character <= 0x202e) ||
                                         (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7f && character < 0xa0) || breaks_or_reorders_line;
}

struct glyph stint_next_glyph(const char **text)
{
    static const char digits[] = "0123456789abcdef";
    const char *at = *text;
    uint32_t character = 0;
    const size_t length = stint_utf8_decode(at, &character);

    /* A backslash before an x is escaped too, so that no two names look the same. */
    if (length == 0 || stint_is_control(character) || (at[0] == '\\' && at[1] == 'x')) {
        const unsigned char byte = (unsigned char)*at;
        *text += 1;
        return (struct glyph){{'\\', 'x', digits[byte >> 4], digits[byte & 15]}, 4, 4};
    }
    struct glyph glyph = {.length = length, .columns = columns_of(character)};
    memcpy(glyph.bytes, at, length);
    *text += length;
    return glyph;
}

size_t stint_text_columns(const char *text)
{
    size_t columns = 0;
    while (*text)
        columns += stint_next_glyph(&text).columns;
    return columns;
}

size_t stint_put_text(FILE *out, const char *text)
{
    size_t columns = 0;
    while (*text) {
        const struct glyph glyph = stint_next_glyph(&text);
        for (size_t i = 0; i < glyph.length; i++)
            putc_unlocked(glyph.bytes[i], out);
        columns += glyph.columns;
    }
    return columns;
}

size_t stint_put_cut_text(FILE *out, const char *text, size_t most)
{
    size_t columns = 0;
    while (*text && columns < most) {
        const struct glyph glyph = stint_next_glyph(&text);
        fwrite(glyph.bytes, 1, glyph.length, out);
        columns += glyph.columns;
    }
    fputs(*text ? "..." : "", out);
    return columns + (*text ? 3 : 0);
}

void stint_put_blanks(FILE *out, size_t count)
{
    while (count-- > 0)
        putc_unlocked(' ', out);
}

enum { COMPARED = 64 };

static int folded(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

void stint_spelling_try(struct spelling *spelling, const char *word)
{
    const size_t length = least(spelling->length, COMPARED);
    /* Each entry counts the edits from the word so far to a beginning of the given text. */
    size_t edits[COMPARED + 1];
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (const char *letter = word; *letter; letter++) {
        size_t diagonal = edits[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t replaced = diagonal + (folded(*letter) != folded(spelling->given[i - 1]));
            diagonal = edits[i];
            edits[i] = least(replaced, least(edits[i], edits[i - 1]) + 1);
        }
    }
    /* An abbreviation is a near miss, however much it leaves out. */
    size_t same = 0;
    while (same < length && folded(word[same]) == folded(spelling->given[same]))
        same++;
    const size_t distance = same == length ? least(edits[length], 1) : edits[length];
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
