/* This file writes the page's findings, and the tables that are their evidence. cli/page/data.js
 * describes the members. */
#include "cli/exports/html.h"

#include <stdlib.h>
#include <string.h>

#include "cli/exports/listings.h"
#include "io/json/values.h"
#include "report/findings.h"

enum { MOST_ROWS_IN_TABLE = 2000 };

/* These lines hold no control characters, so only what is special in JSON or HTML is escaped. */
static void put_line(const char *text, size_t length)
{
    putchar_unlocked('"');
    for (const char *at = text; at < text + length; at++)
        printf(strchr("\"\\<", *at) ? "\\u%04x" : "%c", *at);
    putchar_unlocked('"');
}

static void put_lines(const char *key, const char *text)
{
    printf(",\n\"%s\":[", key);
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\n");
        fputs(line == text ? "" : ",", stdout);
        put_line(line, length);
        line += length + (line[length] != '\0');
    }
    putchar_unlocked(']');
}

static void put_finding(const struct finding *finding)
{
    printf("{\"kind\":\"%s\",\"isCause\":%s,\"text\":", stint_finding_word(finding->kind),
           stint_is_cause(finding) ? "true" : "false");
    put_line(finding->text, strlen(finding->text));
    if (finding->region) {
        fputs(",\"region\":", stdout);
        put_shown_json(finding->region);
    }
    if (finding->has_rank)
        stint_json_integer(stdout, ",\"rank\":", finding->rank);
    putchar_unlocked('}');
}

void put_page_findings(const struct profile *profile)
{
    struct diagnosis diagnosis;
    char *text = findings_text(profile, "");
    put_lines("opening", text);
    free(text);
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out && stint_put_blocks(AFTER_FINDINGS, out, "", profile, NULL) &&
                fclose(out) == 0);
    put_lines("afterFindings", text);
    free(text);
    need_memory(stint_diagnose(profile, &diagnosis));
    fputs(",\n\"findings\":[", stdout);
    for (size_t i = 0; i < diagnosis.count; i++) {
        fputs(i ? ",\n" : "", stdout);
        put_finding(&diagnosis.findings[i]);
    }
    putchar_unlocked(']');
    stint_diagnosis_free(&diagnosis);
}

/* A path is given with its line in the page's tree. */
static void put_cell(const struct listing_column *column, const struct listed_cell *cell,
                     const uint32_t *lines_of_paths)
{
    if (column->form == FORM_FIGURE) {
        put_page_value("", column->unit, cell->value);
    } else if (column->form == FORM_PATH && !cell->value.is_missing) {
        stint_json_integer(stdout, "[", lines_of_paths[(size_t)cell->value.whole]);
        putchar_unlocked(',');
        put_shown_json(cell->text ? cell->text : "");
        putchar_unlocked(']');
    } else {
        put_shown_json(cell->text ? cell->text : "");
    }
}

static void put_table(const struct listed *listed, const uint32_t *lines_of_paths)
{
    size_t count = 0;
    printf("{\"name\":\"%s\",\"leftOut\":%zu,\"columns\":[", listed->listing->name,
           listed->left_out);
    for (size_t i = 0; i < listed->column_count; i++) {
        const struct listing_column *column = &listed->listing->columns[i];
        if (!column->heading)
            continue;
        printf("%s{\"name\":\"%s\",\"unit\":\"%s\",\"values\":[", count++ ? ",\n" : "",
               column->heading, column->form == FORM_FIGURE ? page_unit(column->unit) : "text");
        for (size_t row = 0; row < listed->row_count; row++) {
            fputs(row ? "," : "", stdout);
            put_cell(column, listed_cell(listed, row, i), lines_of_paths);
        }
        fputs("]}", stdout);
    }
    putchar_unlocked(']');
    put_lines("notes", listed->notes);
    putchar_unlocked('}');
}

void put_page_tables(const struct report *report)
{
    const struct rows *paths = &report->profile->paths;
    uint32_t *lines_of_paths = allocate(paths->count, sizeof *lines_of_paths);
    size_t count = 0;
    for (uint32_t i = 0; i < report->view.count; i++)
        lines_of_paths[report->view.lines[i].row - paths->rows] = i;
    fputs(",\n\"tables\":[", stdout);
    for (const struct listing *listing = &stint_findings_listing;
         (listing = listing_after(listing));) {
        struct listed listed = {.listing = listing,
                                .profile = report->profile,
                                .audience = FOR_PEOPLE,
                                .has_short_names = report->options->with_whole_names != NULL,
                                .most_rows = MOST_ROWS_IN_TABLE};
        collect_rows(&listed);
        if (listed.row_count) {
            fputs(count++ ? ",\n" : "", stdout);
            put_table(&listed, lines_of_paths);
        }
        listed_free(&listed);
    }
    putchar_unlocked(']');
    free(lines_of_paths);
}
