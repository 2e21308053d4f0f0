/* This file writes the JSON formats of two other tools, speedscope and Hatchet. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "io/json/values.h"
#include "profile/notes.h"

#define JSON_SPECIALS "\"\\<"
#define JSON_ESCAPE "\\u%04x"

void put_escaped(const char *text, const char *specials, const char *escape)
{
    while (*text) {
        const struct glyph glyph = stint_next_glyph(&text);
        for (size_t i = 0; i < glyph.length; i++) {
            if (strchr(specials, glyph.bytes[i]))
                printf(escape, glyph.bytes[i]);
            else
                putchar_unlocked(glyph.bytes[i]);
        }
    }
}

void put_shown_json(const char *text)
{
    putchar_unlocked('"');
    put_escaped(text, JSON_SPECIALS, JSON_ESCAPE);
    putchar_unlocked('"');
}

static void put_event(const char *type, const struct line *line, stint_wide at, bool is_first)
{
    printf("%s\n{\"type\":\"%s\",\"frame\":%u", is_first ? "" : ",", type, line->row->region);
    stint_json_integer(stdout, ",\"at\":", at);
    putchar_unlocked('}');
}

/* A frame's self time follows its children's, so each is as wide as all its parts. */
void write_speedscope(const struct report *report)
{
    const struct profile *profile = report->profile;
    const struct view *view = &report->view;
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    fputs("{\"$schema\":\"https://www.speedscope.app/"
          "file-format-schema.json\",\"exporter\":\"Stint " PACKAGE_VERSION
          "\",\"shared\":{\"frames\":[",
          stdout);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        fputs(i ? ",\n{\"name\":" : "\n{\"name\":", stdout);
        put_shown_json(stint_profile_text(profile, profile->regions.rows[i].name));
        putchar_unlocked('}');
    }
    fputs("]},\n\"profiles\":[{\"type\":\"evented\",\"unit\":\"nanoseconds\",\"startValue\":0,"
          "\"name\":",
          stdout);
    put_shown_json(command && *command ? command : "profile");
    fputs(",\"events\":[", stdout);
    size_t *open = allocate(view->count, sizeof *open);
    size_t depth = 0;
    stint_wide at = 0;
    for (size_t i = 0; i <= view->count; i++) {
        while (depth > (i < view->count ? view->lines[i].depth : 0)) {
            const struct line *closed = &view->lines[open[--depth]];
            at += closed->row->stats.ns[TIME_SELF];
            put_event("C", closed, at, false);
        }
        if (i < view->count) {
            put_event("O", &view->lines[i], at, i == 0);
            open[depth++] = i;
        }
    }
    free(open);
    stint_json_integer(stdout, "],\n\"endValue\":", at);
    fputs("}]}\n", stdout);
}

/* Hatchet knows an inclusive metric by "(inc)". */
static void put_hatchet_metrics(const struct columns *columns, const struct row *row)
{
    enum { ALWAYS_GIVEN = 5 };
    static const struct {
        const char *before, *key;
    } fixed[] = {{",\"metrics\":{\"time (inc)\":", "total_s"},
                 {",\"time\":", "self_s"},
                 {",\"calls\":", "calls"},
                 {",\"mean time (inc)\":", "mean_s"},
                 {",\"max time (inc)\":", "max_s"},
                 {",\"bytes_sent\":", "bytes_sent"},
                 {",\"bytes_received\":", "bytes_received"}};
    const size_t count =
        columns->profile->total[TOTAL_RANKS_WITH_WRAPPERS] ? COUNT_OF(fixed) : ALWAYS_GIVEN;
    for (size_t i = 0; i < count; i++) {
        const struct column *column = fixed_column(fixed[i].key);
        put_exact_value(fixed[i].before, column->unit, value_in(columns, column, row));
    }
    for (size_t i = columns->first_metric; i < columns->count; i++) {
        const struct column *column = &columns->all[i];
        const struct value value = value_in(columns, column, row);
        fputs(",\"", stdout);
        put_escaped(column->key, JSON_SPECIALS, JSON_ESCAPE);
        fputs(column->metric && !column->is_self ? " (inc)\":" : "\":", stdout);
        if (value.is_missing)
            fputs("null", stdout);
        else if (column->metric)
            printf("%.17g", value.real);
        else
            put_exact_value("", column->unit, value);
    }
    putchar_unlocked('}');
}

void write_hatchet(const struct report *report)
{
    const struct view *view = &report->view;
    const struct columns columns = columns_of(report->profile, FOR_PROGRAMS);
    size_t depth = 0;
    putchar_unlocked('[');
    for (size_t i = 0; i <= view->count; i++) {
        const size_t level = i < view->count ? view->lines[i].depth : 0;
        const bool has_sibling = depth > level;
        for (; depth > level; depth--)
            fputs("]}", stdout);
        if (i == view->count)
            break;
        fputs(has_sibling ? ",\n{\"frame\":{\"name\":" : "\n{\"frame\":{\"name\":", stdout);
        put_shown_json(line_name(report->profile, &view->lines[i]));
        printf(",\"type\":\"%s\"}", stint_kind(view->lines[i].region->kind)->word);
        put_hatchet_metrics(&columns, view->lines[i].row);
        fputs(",\"children\":[", stdout);
        depth++;
    }
    fputs("]\n", stdout);
    free(columns.all);
}
