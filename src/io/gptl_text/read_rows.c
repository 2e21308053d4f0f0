/* This file splits the rows of text reports into names and numbers, and builds a profile from a
 * summary's rows. */
#include "io/gptl_text/read_rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/word_table.h"
#include "core/names.h"
#include "format/header.h"
#include "profile/notes.h"
#include "profile/shares.h"

static bool is_gap(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '(' ||
           character == ')';
}

void split_row(const struct input *input, const char *line, size_t count, struct fields_row *row)
{
    const char *at = next_line(input, line);
    row->count = 0;
    while (row->count < count && row->count < MOST_FIELDS) {
        while (at > line && is_gap(at[-1]))
            at--;
        if (at == line)
            break;
        while (at > line && !is_gap(at[-1]))
            at--;
        row->fields[MOST_FIELDS - ++row->count] = at;
    }
    memmove(row->fields, row->fields + MOST_FIELDS - row->count, row->count * sizeof *row->fields);
    while (at > line && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    row->name_end = at;
}

/* Returns whether the 'y' or '-', a count, and another count or a dash begin here. */
static bool are_climate_fields(const char *at)
{
    if (at[-1] != ' ' || (*at != 'y' && *at != '-') || at[1] != ' ')
        return false;
    at += 1 + strspn(at + 1, " ");
    if (!isdigit((unsigned char)*at))
        return false;
    at += strspn(at, "0123456789.e+");
    const size_t gap = strspn(at, " ");
    const size_t length = at[gap] == '-' ? 1 : strspn(at + gap, "0123456789");
    return gap && length && is_gap(at[gap + length]);
}

void split_climate_row(const struct input *input, const char *line, size_t least,
                       struct fields_row *row)
{
    const char *end = next_line(input, line);
    const bool is_quoted = line[strspn(line, "* ")] == '"';
    const char *at = line + 1;
    *row = (struct fields_row){.name_end = line};
    for (; at < end; at++) {
        row->name_end = at[-1] == ' ' ? row->name_end : at;
        if (row->name_end > line && are_climate_fields(at) &&
            (!is_quoted || row->name_end[-1] == '"'))
            break;
    }
    for (; at < end && row->count < MOST_FIELDS; at++)
        if (is_gap(at[-1]) && !is_gap(*at))
            row->fields[row->count++] = at;
    if (row->count < least)
        fail_at(input, line, "a row should have a name, 'y' or '-', and a field for each heading%s",
                end == input->end ? ": the file is cut short" : "");
}

const char *unquote(const char *start, struct fields_row *row)
{
    if (row->name_end - start < 3 || *start != '"' || row->name_end[-1] != '"')
        return start;
    row->name_end--;
    return start + 1;
}

int find_heading(const struct fields_row *headings, const char *word)
{
    for (size_t i = 0; i < headings->count; i++)
        if (strncmp(headings->fields[i], word, strlen(word)) == 0 &&
            (is_gap(headings->fields[i][strlen(word)]) || !headings->fields[i][strlen(word)]))
            return (int)i;
    return -1;
}

static uint64_t scaled(const struct input *input, const struct fields_row *row, int field,
                       double scale)
{
    if (field < 0)
        return 0;
    const char *text = row->fields[field];
    char *end = NULL;
    const double value = strtod(text, &end) * scale;
    if (*text == '-' && (is_gap(text[1]) || !text[1]))
        return 0;
    if (end == text || (*end && !is_gap(*end)) || !(value >= 0 && value < 9e18))
        fail_at(input, text, "\"%.*s\" should be a number from 0 up", (int)strcspn(text, " \n"),
                text);
    return (uint64_t)(value + 0.5);
}

uint64_t row_count(const struct input *input, const struct fields_row *row, int field)
{
    return scaled(input, row, field, 1);
}

uint64_t row_ns(const struct input *input, const struct fields_row *row, int field)
{
    return scaled(input, row, field, 1e9);
}

struct place row_place(const struct input *input, const struct fields_row *row, int field,
                       bool has_thread)
{
    return (struct place){row_ns(input, row, field), (uint32_t)row_count(input, row, field + 1),
                          has_thread ? (uint32_t)row_count(input, row, field + 2) : 0};
}

bool is_written_by_stint(const struct input *input)
{
    const char *line = find_line(input, input->bytes, "GPTL version info:");
    line = line ? line : find_line(input, input->bytes, "$Id: ");
    return line && memmem(line, (size_t)(next_line(input, line) - line), "(Stint ", 7);
}

const struct name *row_name(const struct input *input, const char *start, const char *end,
                            bool has_escapes)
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
        fail_at(input, start,
                "a row should have a name of 1 to %d bytes, and a field for each heading",
                MAX_NAME_BYTES);
    need_memory(stint_header_create());
    const bool is_root = strcmp(text, "MPI_Init_thru_Finalize") == 0;
    const kind_number kind = is_root ? NAME_IMPLICIT_ROOT : stint_kind_from_prefix(text);
    const struct name *name = stint_name_make("", text, kind);
    need_memory(name != NULL);
    return name;
}

void set_rank_times(struct merged_stats *stats, stint_wide mean_ns, stint_wide deviation_ns)
{
    const uint64_t ranks = stats->ranks;
    stats->rank_sum_ns = stats->rank_busy_sum_ns = mean_ns * ranks;
    stats->rank_squares =
        ranks ? ranks * mean_ns * mean_ns + (ranks - 1) * deviation_ns * deviation_ns : 0;
}

static void add_row(struct profile *profile, const struct name *name, struct merged_stats stats)
{
    stats.first_seen.value = profile->regions.count;
    profile->paths.rows[profile->paths.count++] =
        (struct row){.stats = stats, .parent = NO_PARENT, .region = profile->regions.count};
    profile->regions.rows[profile->regions.count++] =
        (struct row){.stats = stats,
                     .name = stint_profile_add_text(profile, name->text, name->length),
                     .kind = name->kind};
}

void read_flat_profile(const struct input *input, const char *first, row_reader *read_row,
                       const void *layout, struct profile *profile)
{
    struct room room = {0};
    const char *end = first;
    for (; end < input->end && !strchr("\n", end[strspn(end, " \t")]); end = next_line(input, end))
        room.regions = ++room.paths;
    room.text_bytes = (size_t)(end - first) + 1;
    need_memory(stint_profile_reserve(profile, room));

    struct word_table seen = {NULL, 0, 0};
    for (const char *line = first; line < end; line = next_line(input, line)) {
        struct merged_stats stats;
        const struct name *name = read_row(input, line, layout, &stats);
        uint64_t *times = stint_word_at(&seen, name->id);
        need_memory(times != NULL);
        if ((*times)++)
            fail_at(input, line, "there is a row \"%.200s\" already", name->text);
        add_row(profile, name, stats);
    }
    stint_word_table_release(&seen);
    need_memory(stint_notes_set(profile, NOTE_RUN, 0, SHAPE_NOTE, "summary"));
}
