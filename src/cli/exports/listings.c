/* This file finds the listings (report/listing.h), collects their rows, and writes them as text or
 * CSV. */
#include "cli/exports/listings.h"

#include <stdlib.h>
#include <string.h>

#include "base/description.h"
#include "base/text.h"
#include "format/demangle.h"
#include "report/findings.h"
#include "report/table.h"

enum { GAP = 2, WIDEST_ALIGNED_TEXT = 48, NARROWEST_TEXT = 12, MOST_ROWS_UNASKED = 40 };
enum { LEVELS_FOR_PEOPLE = 3 };

const struct listing *listing_after(const struct listing *listing)
{
    bool is_next = listing == &stint_findings_listing;
    if (!listing)
        return &stint_findings_listing;
    for (const struct description *const *module = stint_descriptions; *module; module++)
        for (const struct listing *each = (*module)->listings; each && each->name; each++) {
            if (is_next)
                return each;
            is_next = each == listing;
        }
    return NULL;
}

/* Programs get the whole path, and people its innermost names. */
static char *path_text(const struct profile *profile, uint32_t path, enum audience audience)
{
    const size_t most = audience == FOR_PEOPLE ? LEVELS_FOR_PEOPLE : MOST_LEVELS;
    const char *names[MOST_LEVELS];
    size_t count = 0;
    char *text = NULL;
    for (; path < profile->paths.count; path = profile->paths.rows[path].parent) {
        const struct row *row = &profile->paths.rows[path];
        if (audience == FOR_PEOPLE && profile->regions.rows[row->region].kind == NAME_IMPLICIT_ROOT)
            continue;
        if (count == most) {
            names[count - 1] = "...";
            break;
        }
        names[count++] = stint_path_name(profile, row);
    }
    while (count-- > 0)
        append_text(&text, "/", text_of("%s", names[count]));
    return text;
}

static char *text_in(const struct listed *listed, const struct listing_column *column,
                     const struct listing_cell *cell)
{
    if (column->form == FORM_PATH && !cell->value.is_missing)
        return path_text(listed->profile, (uint32_t)cell->value.whole, listed->audience);
    if (column->form == FORM_FIGURE || !cell->text)
        return NULL;
    if (column->form == FORM_FUNCTION && listed->has_short_names) {
        const struct name_parts parts = stint_name_parts(cell->text);
        return text_of("%s", parts.parameters ? parts.brief : cell->text);
    }
    return text_of("%s", cell->text);
}

static void add_row(struct listing_sink *sink, const struct listing_cell *cells, double share)
{
    struct listed *listed = (struct listed *)sink;
    const size_t count = listed->column_count;
    bool is_matched = !listed->match;
    if (share < listed->threshold) {
        listed->left_out++;
        return;
    }
    listed->cells = grow(listed->cells, listed->row_count, count * sizeof *listed->cells);
    struct listed_cell *row = listed->cells + listed->row_count * count;
    for (size_t i = 0; i < count; i++) {
        row[i] = (struct listed_cell){cells[i].value,
                                      text_in(listed, &listed->listing->columns[i], &cells[i])};
        is_matched |= row[i].text && is_match(listed->match, row[i].text);
    }
    const bool has_room = share >= 1 || listed->row_count < listed->most_rows;
    listed->left_out += is_matched && !has_room;
    listed->row_count += is_matched && has_room;
    for (size_t i = 0; !(is_matched && has_room) && i < count; i++)
        free(row[i].text);
}

void collect_rows(struct listed *listed)
{
    size_t bytes = 0;
    const struct listing_column *columns = listed->listing->columns;
    while (columns[listed->column_count].key || columns[listed->column_count].heading)
        listed->column_count++;
    listed->sink =
        (struct listing_sink){add_row, open_memstream(&listed->notes, &bytes), listed->audience};
    need_memory(listed->sink.notes && listed->listing->list(listed->profile, &listed->sink));
    need_memory(fclose(listed->sink.notes) == 0);
}

void listed_free(struct listed *listed)
{
    for (size_t i = 0; i < listed->row_count * listed->column_count; i++)
        free(listed->cells[i].text);
    free(listed->cells);
    free(listed->notes);
}

static void put_csv(const struct listed *listed)
{
    for (size_t line = 0; line <= listed->row_count; line++) {
        size_t written = 0;
        for (size_t i = 0; i < listed->column_count; i++) {
            const struct listing_column *column = &listed->listing->columns[i];
            if (!column->key)
                continue;
            printf("%s%s", written++ ? "," : "", line == 0 ? column->key : "");
            if (line == 0)
                continue;
            const struct listed_cell *cell = listed_cell(listed, line - 1, i);
            if (cell->text)
                put_csv_cell((const char *[]){cell->text}, 1, "");
            else if (column->form == FORM_FIGURE && !cell->value.is_missing)
                put_exact_value("", column->unit, cell->value);
        }
        putchar('\n');
    }
}

/* Returns a cell as people see it, or the heading for line 0. A figure is kept in `figure`. */
static const char *shown_cell(const struct listed *listed, size_t line, size_t index,
                              struct quantity *figure)
{
    const struct listing_column *column = &listed->listing->columns[index];
    if (line == 0)
        return column->heading;
    const struct listed_cell *cell = listed_cell(listed, line - 1, index);
    if (column->form != FORM_FIGURE || cell->value.is_missing)
        return cell->text && *cell->text ? cell->text : NULL;
    *figure = shown_in(column->unit, cell->value.real);
    return figure->text;
}

/* Returns 0 for a column that people do not see. */
static size_t width_of(const struct listed *listed, size_t index)
{
    const char *heading = listed->listing->columns[index].heading;
    size_t width = 0;
    for (size_t line = 1; heading && line <= listed->row_count; line++) {
        struct quantity figure;
        const char *text = shown_cell(listed, line, index, &figure);
        if (text)
            width = stint_max(stint_max(width, strlen(heading)), stint_text_columns(text));
    }
    return stint_min(width, WIDEST_ALIGNED_TEXT);
}

/* The widest texts give way until the table fits the terminal. */
static void fit(const struct listed *listed, size_t *widths)
{
    for (const size_t room = terminal_width();;) {
        size_t used = 0;
        size_t *widest = NULL;
        for (size_t i = 0; i < listed->column_count; i++) {
            used += widths[i] ? widths[i] + GAP : 0;
            if (listed->listing->columns[i].form != FORM_FIGURE && widths[i] > NARROWEST_TEXT &&
                (!widest || widths[i] > *widest))
                widest = &widths[i];
        }
        if (used <= room + GAP || !widest)
            return;
        --*widest;
    }
}

/* A text that does not fit a terminal is cut. Elsewhere it pushes its own row out of line. */
static void put_line(const struct listed *listed, size_t line, const size_t *widths, bool may_cut)
{
    size_t blanks = 0;
    for (size_t turn = 0; turn < 2 * listed->column_count; turn++) {
        const size_t i = turn % listed->column_count;
        const bool is_figure = listed->listing->columns[i].form == FORM_FIGURE;
        struct quantity figure;
        if (!widths[i] || is_figure != (turn < listed->column_count))
            continue;
        const char *text = shown_cell(listed, line, i, &figure);
        text = text ? text : "-";
        const size_t columns = stint_text_columns(text);
        const size_t padding = stint_elapsed(columns, widths[i]);
        stint_put_blanks(stdout, blanks + (is_figure ? padding : 0));
        stint_put_cut_text(stdout, text, may_cut && columns > widths[i] ? widths[i] - 3 : columns);
        blanks = GAP + (is_figure ? 0 : padding);
    }
}

static void put_text(const struct listed *listed)
{
    size_t *widths = allocate(listed->column_count, sizeof *widths);
    const bool may_cut = terminal_width() != SIZE_MAX;
    for (size_t i = 0; i < listed->column_count; i++)
        widths[i] = width_of(listed, i);
    if (may_cut)
        fit(listed, widths);
    for (size_t line = 0; listed->row_count && line <= listed->row_count; line++) {
        if (line == 0)
            put_style(STYLE_BOLD);
        put_line(listed, line, widths, may_cut);
        if (line == 0)
            put_style(STYLE_PLAIN);
        putchar('\n');
    }
    free(widths);
    if (listed->left_out) {
        printf("%zu smaller row(s) are left out; --threshold 0 shows all.\n", listed->left_out);
    } else if (listed->row_count == 0) {
        put_wrapped(listed->match ? "No row is left by these filters." : listed->listing->if_empty);
        putchar('\n');
    }
    put_wrapped(listed->notes);
}

static void put_own_text(const struct listing *listing, const struct profile *profile)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out != NULL);
    listing->put_text(out, profile);
    need_memory(fclose(out) == 0);
    put_wrapped(text);
    free(text);
}

void write_listing(const struct report *report, const struct listing *listing,
                   enum audience audience, bool has_threshold)
{
    const bool is_limited = audience == FOR_PEOPLE && !has_threshold;
    struct listed listed = {.listing = listing,
                            .profile = report->profile,
                            .audience = audience,
                            .has_short_names = report->options->with_whole_names != NULL,
                            .match = report->options->match,
                            .threshold = report->options->threshold,
                            .most_rows = is_limited ? MOST_ROWS_UNASKED : SIZE_MAX};
    if (audience == FOR_PEOPLE)
        put_headline(report->profile);
    if (audience == FOR_PEOPLE && listing->put_text) {
        put_own_text(listing, report->profile);
        return;
    }
    collect_rows(&listed);
    (audience == FOR_PEOPLE ? put_text : put_csv)(&listed);
    listed_free(&listed);
}
