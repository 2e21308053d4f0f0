/* The JSON formats of other tools: speedscope's, and Hatchet's literal. */
#include <stdlib.h>

#include "base/text.h"
#include "cli/cli.h"
#include "cli/exports/formats.h"
#include "io/json/keys.h"
#include "io/json/values.h"
#include "profile/notes.h"
#include "profile/tallies.h"

static void put_shown(const char *text)
{
    while (*text) {
        const struct glyph glyph = stint_next_glyph(&text);
        for (size_t i = 0; i < glyph.length; i++) {
            const char byte = glyph.bytes[i];
            if (byte == '"' || byte == '\\' || byte == '<')
                printf("\\u%04x", byte);
            else
                putchar_unlocked(byte);
        }
    }
}

void put_shown_json(const char *text)
{
    putchar_unlocked('"');
    put_shown(text);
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
static void put_hatchet_metrics(const struct profile *profile, const struct row *row)
{
    const struct stats *stats = &row->stats;
    stint_json_seconds(stdout, ",\"metrics\":{\"time (inc)\":", stats->ns[TIME_TOTAL]);
    stint_json_seconds(stdout, ",\"time\":", stats->ns[TIME_SELF]);
    stint_json_integer(stdout, ",\"calls\":", stats->count[COUNT_CALLS]);
    stint_json_seconds(stdout, ",\"mean time (inc)\":", stint_stats_mean_ns(stats));
    stint_json_seconds(stdout, ",\"max time (inc)\":", stats->extreme[SLOWEST].value);
    for (int i = 0; profile->total[TOTAL_RANKS_WITH_WRAPPERS] && i < DIRECTIONS; i++)
        stint_json_integer(stdout, stint_json_key(stdout, stint_bytes_keys[i]), stats->bytes[i]);
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct tally *tally = stint_row_tally(profile, row, i);
        for (int is_self = 0; is_self <= metric->has_self; is_self++) {
            fputs(",\"", stdout);
            put_shown(metric->name);
            fputs(is_self ? "\":" : " (inc)\":", stdout);
            if (tally)
                printf("%.17g", stint_metric_value(metric, is_self ? tally->self : tally->total,
                                                   tally->denominator));
            else
                fputs("null", stdout);
        }
    }
    putchar_unlocked('}');
}

void write_hatchet(const struct report *report)
{
    const struct view *view = &report->view;
    size_t depth = 0;
    putchar_unlocked('[');
    for (size_t i = 0; i <= view->count; i++) {
        const size_t level = i < view->count ? view->lines[i].depth : 0;
        const bool has_sibling = depth > level;
        for (; depth > level; depth--)
            fputs("]}", stdout);
        if (i == view->count)
            break;
        const char *kind = stint_kind(view->lines[i].region->kind)->word;
        fputs(has_sibling ? ",\n{\"frame\":{\"name\":" : "\n{\"frame\":{\"name\":", stdout);
        put_shown_json(line_name(report->profile, &view->lines[i]));
        printf(",\"type\":\"%s\"}", kind);
        put_hatchet_metrics(report->profile, view->lines[i].row);
        fputs(",\"children\":[", stdout);
        depth++;
    }
    fputs("]\n", stdout);
}
