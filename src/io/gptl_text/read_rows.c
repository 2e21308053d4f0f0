/* This file finds the columns of a text report by their headings, and splits its rows into a name
 * and numbers. */
#include "io/gptl_text/read_rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "core/names.h"
#include "format/header.h"
#include "profile/notes.h"

/* Parentheses separate fields, as blanks do. */
#define GAPS " \t()"
#define STILL_ON " NOT PRINTED:"

static const struct {
    const char *word;
    enum heading heading;
} spellings[] = {
    {"name", HEADING_NAME},
    {"on", HEADING_ON},
    {"nranks", HEADING_RANKS},
    {"processes", HEADING_RANKS},
    {"threads", HEADING_THREADS},
    {"called", HEADING_CALLS},
    {"count", HEADING_CALLS},
    {"ncalls", HEADING_CALLS},
    {"recurse", HEADING_RECURSIVE},
    {"usr", HEADING_USER},
    {"sys", HEADING_SYSTEM},
    {"wall", HEADING_TOTAL},
    {"wallclock", HEADING_TOTAL},
    {"walltim", HEADING_TOTAL},
    {"walltotal", HEADING_TOTAL},
    {"mean_time", HEADING_MEAN},
    {"std_dev", HEADING_DEVIATION},
    {"max", HEADING_LONGEST},
    {"wallmax", HEADING_LONGEST},
    {"min", HEADING_SHORTEST},
    {"wallmin", HEADING_SHORTEST},
    {"proc", HEADING_LONGEST_RANK},
    {"rank", HEADING_LONGEST_RANK},
    {"thrd", HEADING_LONGEST_THREAD},
    {"thred", HEADING_LONGEST_THREAD},
    {"thread", HEADING_LONGEST_THREAD},
};

static bool is_gap(char character)
{
    return strchr(GAPS "\n", character) != NULL;
}

static size_t field_length(const char *field)
{
    return strcspn(field, GAPS "\n");
}

/* The forks run some headings together, as in "RecurseUsr" and "min%_of_". */
static size_t heading_length(const char *word)
{
    return stint_begins_with(word, "RecurseUsr") ? strlen("Recurse")
                                                 : 1 + strcspn(word + 1, GAPS "\n%");
}

/* A rank or a thread belongs to the extreme before it, and is of no use after any other column. */
static enum heading heading_of(const char *word, size_t length, enum heading previous)
{
    enum heading found = HEADING_OTHER;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strlen(spellings[i].word) == length &&
            strncasecmp(word, spellings[i].word, length) == 0)
            found = spellings[i].heading;
    if (found != HEADING_LONGEST_RANK && found != HEADING_LONGEST_THREAD)
        return found;
    if (previous >= HEADING_SHORTEST)
        return found + (HEADING_SHORTEST - HEADING_LONGEST);
    return previous >= HEADING_LONGEST ? found : HEADING_OTHER;
}

void read_headings(const struct input *input, const char *line, struct headings *headings)
{
    enum heading previous = HEADING_OTHER;
    bool is_past_percent = false; /* That heading quotes a region's name, which may be any words. */
    size_t words = 0;
    *headings = (struct headings){.is_stints = false};
    for (const char *word = line + strspn(line, GAPS);
         word < input->end && *word != '\n' && words < MOST_FIELDS; word += strspn(word, GAPS)) {
        const size_t length = heading_length(word);
        is_past_percent |= *word == '%' && headings->has[HEADING_TOTAL];
        previous = is_past_percent ? HEADING_OTHER : heading_of(word, length, previous);
        if (headings->has[previous] || (previous == HEADING_NAME && words > 0))
            previous = HEADING_OTHER;
        headings->has[previous] = previous != HEADING_OTHER;
        if (previous != HEADING_NAME)
            headings->order[words++] = previous;
        if (previous != HEADING_OTHER)
            headings->count = words;
        word += length;
    }
    /* The headings of the forks' events may run together too, so their rows have no limit. */
    headings->most_fields = headings->has[HEADING_ON] ? MOST_FIELDS : words;
}

static bool is_time(enum heading heading)
{
    return (heading >= HEADING_USER && heading <= HEADING_LONGEST) || heading == HEADING_SHORTEST;
}

/* Converts a field, if it has the form that its column asks for. Every release prints times with a
 * decimal point, which tells them from a number at the end of a name. */
static bool convert(const struct headings *headings, enum heading heading, const char *field,
                    uint64_t *value)
{
    const size_t length = field_length(field);
    const bool is_dash = length == 1 && *field == '-';
    *value = heading == HEADING_ON && *field == 'y';
    if (heading == HEADING_OTHER)
        return true;
    if (heading == HEADING_ON)
        return is_dash || (length == 1 && *value);
    if (is_dash)
        return heading == HEADING_RECURSIVE || (headings->is_stints && is_time(heading));
    char *end = NULL;
    const double number = strtod(field, &end) * (is_time(heading) ? 1e9 : 1);
    const bool is_decimal = memchr(field, '.', length) != NULL;
    if (end != field + length || !(number >= 0 && number < 9e18) ||
        (is_time(heading) ? !is_decimal : is_decimal && !memchr(field, 'e', length)))
        return false;
    *value = (uint64_t)(number + 0.5);
    return true;
}

/* Lists the last `most` fields of a line, and returns their number. */
static size_t split_from_right(const char *start, const char *end, size_t most,
                               const char *fields[MOST_FIELDS])
{
    size_t count = 0;
    while (count < most && count < MOST_FIELDS) {
        while (end > start && is_gap(end[-1]))
            end--;
        while (end > start && !is_gap(end[-1]))
            end--;
        if (end == start)
            break;
        fields[MOST_FIELDS - ++count] = end;
    }
    memmove(fields, fields + MOST_FIELDS - count, count * sizeof *fields);
    return count;
}

static const char *before_blanks(const char *start, const char *at)
{
    while (at > start && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static const struct name *name_between(const struct input *input, const char *start,
                                       const char *end, bool has_escapes)
{
    char text[MAX_NAME_BYTES + 1];
    size_t length = 0;
    const char *at = start;
    for (; at < end && length < MAX_NAME_BYTES; at++) {
        text[length] = *at;
        if (has_escapes && end - at >= 4 && at[0] == '\\' && at[1] == 'x' &&
            isxdigit((unsigned char)at[2]) && isxdigit((unsigned char)at[3])) {
            text[length] = (char)strtoul((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
        }
        length++;
    }
    text[length] = '\0';
    if (!*text || at < end)
        fail_at(input, start, "a row should have a name of 1 to %d bytes", MAX_NAME_BYTES);
    need_memory(stint_header_create());
    const bool is_root = strcmp(text, "MPI_Init_thru_Finalize") == 0;
    const kind_number kind = is_root ? NAME_IMPLICIT_ROOT : stint_kind_from_prefix(text);
    const struct name *name = stint_name_make("", text, kind);
    need_memory(name != NULL);
    return name;
}

/* This is how far a reading of a row got. */
struct attempt {
    size_t matched;
    const char *obstacle; /* The field that did not fit, or null if the row ended. */
};

static struct attempt try_fields(const struct headings *headings, const char *const *fields,
                                 size_t count, struct text_row *row)
{
    size_t i = 0;
    while (i < headings->count && i < count &&
           convert(headings, headings->order[i], fields[i], &row->value[headings->order[i]]))
        i++;
    return (struct attempt){i, i < count ? fields[i] : NULL};
}

static _Noreturn void refuse_row(const struct input *input, const struct headings *headings,
                                 const char *start, struct attempt best)
{
    const char *end = next_line(input, start);
    if (end[-1] != '\n')
        fail_at(input, end, "the row stops here, unfinished: the file is cut short");
    if (!best.matched || !best.obstacle)
        fail_at(input, start, "a row should have a name and a field for each heading");
    fail_at(input, best.obstacle, "\"%.*s\" should be %s", (int)field_length(best.obstacle),
            best.obstacle,
            is_time(headings->order[best.matched]) ? "seconds from 0 up, with a decimal point"
                                                   : "a whole number from 0 up");
}

/* A name may have blanks and numbers in it. It ends at the first place, within the reach of the
 * headings, from which the fields fit their columns. Returns that place. */
static const char *read_fields(const struct input *input, const struct headings *headings,
                               const char *start, const char *end, struct text_row *row)
{
    const char *fields[MOST_FIELDS];
    const size_t count = split_from_right(start, end, headings->most_fields, fields);
    const char *quote = *start == '"' && headings->has[HEADING_ON]
                            ? memrchr(start, '"', (size_t)(end - start))
                            : NULL;
    struct attempt best = {0, NULL};
    for (size_t first = 0; first < count; first++) {
        if (quote && fields[first] < quote)
            continue;
        const struct attempt attempt = try_fields(headings, fields + first, count - first, row);
        if (attempt.matched == headings->count)
            return fields[first];
        best = attempt.matched > best.matched ? attempt : best;
    }
    refuse_row(input, headings, start, best);
}

struct text_row read_text_row(const struct input *input, const struct headings *headings,
                              const char *start)
{
    struct text_row row = {.name = NULL};
    const char *end = next_line(input, start);
    /* The marks at the end of a row of Stint's summary are no fields. */
    for (; end > start && strchr(" \t\n!~", end[-1]); end--)
        row.is_open |= end[-1] == '!';
    const char *notice = memmem(start, (size_t)(end - start), STILL_ON, strlen(STILL_ON));
    end = before_blanks(start, notice ? notice : read_fields(input, headings, start, end, &row));
    row.has_figures = !notice;
    row.is_open |= notice || row.value[HEADING_ON];

    /* Only the forks put names in quotes, and their tables have one of these two columns. */
    const bool may_quote = headings->has[HEADING_ON] || headings->has[HEADING_THREADS];
    const bool is_quoted = may_quote && end - start >= 3 && *start == '"' && end[-1] == '"';
    row.name = name_between(input, start + is_quoted, end - is_quoted, headings->is_stints);
    return row;
}

bool is_written_by_stint(const struct input *input)
{
    const char *line = find_line(input, input->bytes, "GPTL version info:");
    line = line ? line : find_line(input, input->bytes, "$Id: ");
    return line && memmem(line, (size_t)(next_line(input, line) - line), "(Stint ", 7);
}

void warn_of_early_end(const struct input *input, const char *warning, struct profile *profile)
{
    caution("%s: %s", input->path, warning);
    need_memory(stint_notes_set(profile, NOTE_REMARK, profile->lowest_rank, warning, ""));
}
