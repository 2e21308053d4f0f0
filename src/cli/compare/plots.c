/* This file draws the times of a history's main paths, with blocks in text and with SVG in a
 * page. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/compare/past.h"
#include "cli/exports/formats.h"

enum { MAIN_PATHS = 8, NAME_COLUMNS = 28, FIGURE_COLUMNS = 9, WIDEST_PLOT = 50, NARROWEST = 10 };
enum { PLOT_WIDTH = 1000, PLOT_HEIGHT = 100, MOST_HOVER_AREAS = 200 };

/* Returns each path's time less its children's, summed over the runs. The caller frees the
 * array. */
static double *own_times(const struct past *past)
{
    const struct lineup *lineup = past->lineup;
    double *own = allocate(lineup->count, sizeof *own);
    for (size_t entry = WHOLE_RUN + 1; entry < lineup->count; entry++) {
        const struct entry *about = &lineup->entries[entry];
        for (size_t run = 0; about->role != ROLE_ROOT && run < past->run_count; run++) {
            const double ns = fmax(0, past_ns(past, entry, run));
            own[entry] += ns;
            own[about->parent] -= about->role == ROLE_WORK ? ns : 0;
        }
    }
    return own;
}

/* Returns the entries to plot, from malloc, and sets their number. */
static size_t *choose_entries(const struct past *past, size_t changes_told, bool has_all,
                              size_t *count)
{
    const size_t entry_count = past->lineup->count;
    size_t *entries = allocate(entry_count, sizeof *entries);
    bool *is_chosen = allocate(entry_count, sizeof *is_chosen);
    double *own = own_times(past);
    *count = 0;
    entries[(*count)++] = WHOLE_RUN;
    is_chosen[WHOLE_RUN] = true;
    for (size_t i = 0; i < changes_told + (has_all ? entry_count : MAIN_PATHS); i++) {
        size_t next = i < changes_told ? past->changes[i].entry : has_all ? i - changes_told : 0;
        for (size_t entry = 0; i >= changes_told && !has_all && entry < entry_count; entry++)
            if (!is_chosen[entry] && own[entry] > fmax(0, own[next]))
                next = entry;
        if (!is_chosen[next])
            entries[(*count)++] = next;
        is_chosen[next] = true;
    }
    free(own);
    free(is_chosen);
    return entries;
}

/* Returns the median of the runs from `begin` up to `end` that have the entry, or NAN if none
 * has. */
static double median_ns(const struct past *past, size_t entry, size_t begin, size_t end)
{
    double *values = allocate(end - begin, sizeof *values);
    size_t count = 0;
    for (size_t run = begin; run < end; run++)
        if (!isnan(past_ns(past, entry, run)))
            values[count++] = past_ns(past, entry, run);
    const double median = count ? median_of(values, count) : NAN;
    free(values);
    return median;
}

static void put_text_plot(const struct past *past, size_t entry, size_t width)
{
    double columns[WIDEST_PLOT];
    double highest = 0;
    for (size_t i = 0; i < width; i++) {
        columns[i] =
            median_ns(past, entry, i * past->run_count / width, (i + 1) * past->run_count / width);
        highest = fmax(highest, columns[i]);
    }
    char *name = name_with_callers(past->lineup, entry);
    fputs("  ", stdout);
    stint_put_blanks(
        stdout, stint_elapsed(stint_put_cut_text(stdout, name, NAME_COLUMNS - 3), NAME_COLUMNS));
    printf("%*s%*s  ", FIGURE_COLUMNS, shown(CELL_TIME, past_ns(past, entry, 0)).text,
           FIGURE_COLUMNS, shown(CELL_TIME, past_ns(past, entry, past->run_count - 1)).text);
    for (size_t i = 0; i < width; i++)
        fputs(plot_block(columns[i], highest), stdout);
    putchar('\n');
    free(name);
}

void write_text_plots(const struct past *past, size_t changes_told, bool has_all)
{
    const size_t room = stint_elapsed(NAME_COLUMNS + 2 * FIGURE_COLUMNS + 4,
                                      stint_min(terminal_width(), INT32_MAX));
    const size_t width =
        stint_min(past->run_count, stint_min(stint_max(room, NARROWEST), WIDEST_PLOT));
    size_t count = 0;
    size_t *entries = choose_entries(past, changes_told, has_all, &count);
    put_style(STYLE_BOLD);
    printf("  %-*s%*s%*s  runs 1 to %zu", NAME_COLUMNS,
           past->lineup->is_flat ? "region" : "region < caller", FIGURE_COLUMNS, "first",
           FIGURE_COLUMNS, "last", past->run_count);
    put_style(STYLE_PLAIN);
    putchar('\n');
    for (size_t i = 0; i < count; i++)
        put_text_plot(past, entries[i], width);
    puts("Each plot runs from 0 to its own highest value.");
    free(entries);
}

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>History</title>\n<style>\n"
    ":root { color-scheme: light dark; --panel: #8881; --faint: #767f8a; --line: #3b7fd4; "
    "--change: #dd5533; }\n"
    "body { margin: 0 auto; padding: 16px 24px; max-width: 1400px; overflow-wrap: anywhere; "
    "font: 14px/1.45 system-ui, sans-serif; }\n"
    "h1 { font-size: 18px; } h2 { margin: 0; font-size: 14px; }\n"
    "ul { padding: 8px 12px 8px 30px; border-radius: 6px; background: var(--panel); }\n"
    "main { display: grid; gap: 20px 28px; "
    "grid-template-columns: repeat(auto-fill, minmax(min(380px, 100%), 1fr)); }\n"
    "svg { display: block; width: 100%; height: 120px; background: var(--panel); }\n"
    "path { fill: none; vector-effect: non-scaling-stroke; }\n"
    ".runs { stroke: var(--line); stroke-width: 3.5; stroke-linecap: round; opacity: 0.7; }\n"
    ".fit { stroke: var(--change); stroke-width: 1.5; }\n"
    ".onset { stroke: var(--change); stroke-dasharray: 3 3; }\n"
    "rect { fill: transparent; } rect:hover { fill: #8884; }\n"
    ".axis { display: flex; gap: 12px; justify-content: space-between; color: var(--faint); "
    "font-size: 12px; }\n"
    "</style>\n</head>\n<body>\n";

static void put_html(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    put_escaped(text, "<>&\"'", "&#%d;");
    fputs(after, stdout);
}

/* A frame says where a run and a time lie in a plot. It leaves room above and below the times. */
struct frame {
    size_t runs;
    double low_ns, high_ns;
};

static double x_of(const struct frame *frame, double run)
{
    return PLOT_WIDTH * (run + 0.5) / (double)frame->runs;
}

static double y_of(const struct frame *frame, double ns)
{
    return PLOT_HEIGHT * (frame->high_ns - ns) / (frame->high_ns - frame->low_ns);
}

static struct frame frame_for(const struct past *past, size_t entry)
{
    double low = INFINITY;
    double high = 1;
    for (size_t run = 0; run < past->run_count; run++) {
        low = fmin(low, fmax(0, past_ns(past, entry, run)));
        high = fmax(high, past_ns(past, entry, run));
    }
    return (struct frame){past->run_count, 0.9 * low, 1.1 * high};
}

/* Hovering names the run. In a long history an area covers several, and names the first. */
static void put_hover_areas(const struct past *past, size_t entry, const struct frame *frame)
{
    const size_t stride = (past->run_count + MOST_HOVER_AREAS - 1) / MOST_HOVER_AREAS;
    for (size_t run = 0; run < past->run_count; run += stride) {
        char *label = label_of(&past->runs[run]);
        printf("<rect x=\"%.1f\" width=\"%.1f\" height=\"%d\"><title>%s in ",
               x_of(frame, (double)run - 0.5), x_of(frame, (double)stride - 0.5), PLOT_HEIGHT,
               shown(CELL_TIME, past_ns(past, entry, run)).text);
        put_html("", label, "</title></rect>");
        free(label);
    }
}

static void put_svg_plot(const struct past *past, size_t entry)
{
    const struct frame frame = frame_for(past, entry);
    const double *fitted = past->fitted[entry];
    char *name = name_with_callers(past->lineup, entry);
    put_html("<section><h2>", name, "</h2>");
    printf("<div class=\"axis\">The scale is from %s to %s</div>\n",
           shown(CELL_TIME, frame.low_ns).text, shown(CELL_TIME, frame.high_ns).text);
    put_html("<svg role=\"img\" aria-label=\"The time in each run of ", name, "\"");
    printf(" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\"><path class=\"runs\" d=\"",
           PLOT_WIDTH, PLOT_HEIGHT);
    for (size_t run = 0; run < past->run_count; run++)
        if (!isnan(past_ns(past, entry, run)))
            printf("M%.1f %.1fh0", x_of(&frame, (double)run),
                   y_of(&frame, past_ns(past, entry, run)));
    fputs("\"/><path class=\"fit\" d=\"", stdout);
    for (size_t run = 0; fitted && run < past->run_count; run++)
        printf("%c%.1f %.1f", run ? 'L' : 'M', x_of(&frame, (double)run),
               y_of(&frame, fitted[run]));
    fputs("\"/><path class=\"onset\" d=\"", stdout);
    for (size_t i = 0; i < past->change_count; i++)
        if (past->changes[i].entry == entry)
            printf("M%.1f 0V%d", x_of(&frame, (double)past->changes[i].shift.first - 0.5),
                   PLOT_HEIGHT);
    fputs("\"/>", stdout);
    put_hover_areas(past, entry, &frame);
    put_html("</svg>\n<div class=\"axis\"><span>", past->runs[0].name, "</span>");
    put_html("<span>", past->runs[past->run_count - 1].name, "</span></div></section>\n");
    free(name);
}

static void put_html_list(const struct texts *sentences, size_t first, const char *item)
{
    for (size_t i = first; i < sentences->count; i++) {
        fputs(i == first ? "<ul>\n" : "", stdout);
        put_html(item, sentences->all[i], i + 1 < sentences->count ? "</li>\n" : "</li>\n</ul>\n");
    }
}

void write_history_page(const struct past *past, const struct sheet *sheet, size_t changes_told,
                        bool has_all)
{
    size_t count = 0;
    size_t *entries = choose_entries(past, changes_told, has_all, &count);
    fputs(page_head, stdout);
    put_html("<h1>", sheet->opening.all[0], "</h1>\n");
    put_html_list(&sheet->opening, 1, "<li>");
    put_html_list(&sheet->warnings, 0, "<li><b>Warning:</b> ");
    puts("<main>");
    for (size_t i = 0; i < count; i++)
        put_svg_plot(past, entries[i]);
    puts("</main>\n<p class=\"axis\">A dot is a run. Where a path changed, the line is its course "
         "without the noise, and dashes mark where each change began.</p>\n</body>\n</html>");
    free(entries);
}
