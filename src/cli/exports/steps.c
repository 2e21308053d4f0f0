/* This file writes the regions' times per step, as plots in text and as CSV. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "io/json/values.h"
#include "modules/steps/trends.h"
#include "profile/shares.h"
#include "report/table.h"

#define WHOLE_STEP "(whole step)"

enum {
    PLOTTED_UNASKED = 6,
    NAME_COLUMNS = 16,
    FIGURE_COLUMNS = 3 * 9,
    WIDEST_PLOT = 50,
    NARROWEST_PLOT = 10
};

/* Each column shows the mean of some steps, and the highest column without a spike has the full
 * height. A column is blank where the region did not run. */
static void put_plot(const struct series *series, uint64_t steps, size_t width, double step_ns)
{
    const uint64_t bins = stint_max(stint_bins_for(steps, series->shift), series->bin_count);
    struct bin columns[WIDEST_PLOT] = {0};
    bool has_spike[WIDEST_PLOT] = {0};
    width = stint_min(width, bins);
    for (uint32_t i = 0; i < series->bin_count; i++)
        stint_bin_merge(&columns[i * width / bins], &series->bins[i]);
    for (const struct slow_step *step = series->slowest;
         step < series->slowest + series->slow_count; step++)
        has_spike[((step->number - 2) >> series->shift) * width / bins] |=
            stint_is_spike(series, step, step_ns);
    double highest = 0;
    for (size_t i = 0; i < width; i++)
        highest = fmax(highest, has_spike[i] ? 0 : stint_bin_mean(&columns[i]));
    for (size_t i = 0; i < width; i++)
        fputs(has_spike[i] ? "^" : plot_block(stint_bin_mean(&columns[i]), highest), stdout);
}

static void put_line(const char *name, const struct series *series, const struct series *whole,
                     size_t name_columns)
{
    const struct bin later = stint_later_steps(series);
    const size_t room =
        stint_elapsed(name_columns + FIGURE_COLUMNS + 4, stint_min(terminal_width(), INT32_MAX));
    fputs("  ", stdout);
    const size_t used = stint_put_cut_text(
        stdout, name, stint_text_columns(name) > name_columns ? name_columns - 3 : name_columns);
    stint_put_blanks(stdout, stint_elapsed(used, name_columns));
    printf("%9s%9s%9s  ", stint_duration(stint_bin_mean(&series->first)).text,
           stint_duration(stint_bin_mean(&later)).text,
           stint_duration((double)later.most.value).text);
    if (room >= NARROWEST_PLOT)
        put_plot(series, whole->steps, stint_min(room, WIDEST_PLOT), stint_usual_step_ns(whole));
    putchar('\n');
}

static double self_time_in_steps(const struct row *region)
{
    const double total = (double)region->stats.ns[TIME_TOTAL];
    return total > 0 ? stint_part_over_ranks(&region->stats, TIME_SELF) *
                           (double)stint_later_steps(stint_series_of(region)).ns / total
                     : 0;
}

struct choice {
    const struct row *region;
    const char *name;
    const struct series *series;
    double weight;
};

static int heaviest_first(const void *a, const void *b)
{
    const struct choice *first = a;
    const struct choice *second = b;
    if (first->weight != second->weight)
        return first->weight < second->weight ? 1 : -1;
    return (first->region > second->region) - (first->region < second->region);
}

/* Lists each of the view's regions that has a series with enough bins. The caller frees the
 * list. */
static struct choice *choose_regions(const struct report *report, uint32_t least_bins,
                                     size_t *count)
{
    const struct rows *regions = &report->profile->regions;
    struct choice *choices = allocate(regions->count, sizeof *choices);
    bool *is_chosen = allocate(regions->count, sizeof *is_chosen);
    *count = 0;
    for (size_t i = 0; i < report->view.count; i++) {
        const struct row *region = report->view.lines[i].region;
        const struct series *series = region ? stint_series_of(region) : NULL;
        if (!series || series->bin_count < least_bins || is_chosen[region - regions->rows])
            continue;
        is_chosen[region - regions->rows] = true;
        choices[(*count)++] =
            (struct choice){region, stint_profile_text(report->profile, region->name), series,
                            self_time_in_steps(region)};
    }
    free(is_chosen);
    return choices;
}

void write_step_plots(const struct report *report)
{
    const struct series *whole = stint_steps_of(report->profile);
    if (!whole || whole->bin_count == 0)
        return;
    size_t count = 0;
    struct choice *choices = choose_regions(report, 1, &count);
    if (!report->has_all_steps) {
        qsort(choices, count, sizeof *choices, heaviest_first);
        count = stint_min(count, PLOTTED_UNASKED);
        while (count > 0 && choices[count - 1].weight < choices->weight / 100)
            count--;
    }
    size_t names = strlen(WHOLE_STEP);
    for (size_t i = 0; i < count; i++)
        names = stint_max(names, stint_text_columns(choices[i].name));
    names = stint_min(names, terminal_width() > 100 ? 2 * NAME_COLUMNS : NAME_COLUMNS);

    put_style(STYLE_BOLD);
    printf("\n  %-*s%9s%9s%9s", (int)names, "per step", "first", "mean", "max");
    if (terminal_width() >= names + FIGURE_COLUMNS + 4 + 2 * (size_t)NARROWEST_PLOT)
        printf("  steps 2 to %" PRIu64, whole->steps);
    put_style(STYLE_PLAIN);
    putchar('\n');
    put_line(WHOLE_STEP, whole, whole, names);
    for (size_t i = 0; i < count; i++)
        put_line(choices[i].name, choices[i].series, whole, names);
    put_wrapped("Each plot runs from 0 to its own highest mean; ^ is a spike.\n");
    free(choices);
}

static void put_csv_bin(const char *name, const char *part, const struct bin *bin, uint64_t first,
                        uint64_t last)
{
    put_csv_cell(&name, 1, "");
    printf(",%s,%" PRIu64 ",%" PRIu64, part, first, last);
    stint_json_integer(stdout, ",", bin->samples);
    stint_json_integer(stdout, ",", bin->calls);
    stint_json_seconds(stdout, ",", bin->ns);
    stint_json_seconds(stdout, ",", bin->ns / stint_max(bin->samples, 1));
    stint_json_seconds(stdout, ",", bin->least_ns);
    stint_json_seconds(stdout, ",", bin->most.value);
    stint_json_integer(stdout, ",", bin->most.rank);
    stint_json_seconds(stdout, ",", bin->longest_call_ns);
    putchar_unlocked('\n');
}

static void put_csv_series(const char *name, const struct series *series, uint64_t steps)
{
    put_csv_bin(name, "first", &series->first, 1, 1);
    for (uint32_t i = 0; i < series->bin_count; i++) {
        const uint64_t first = stint_first_step_of(series, i);
        put_csv_bin(name, "steps", &series->bins[i], first, first + stint_steps_in(series, i) - 1);
    }
    if (series->rest.ns || series->rest.calls)
        put_csv_bin(name, "rest", &series->rest, steps + 1, steps + 1);
}

void write_steps_csv(const struct report *report)
{
    const struct series *whole = stint_steps_of(report->profile);
    size_t count = 0;
    struct choice *choices = choose_regions(report, 0, &count);
    puts("region,part,first_step,last_step,samples,calls,total_s,mean_s,min_s,max_s,max_rank,"
         "longest_call_s");
    put_csv_series(WHOLE_STEP, whole, whole->steps);
    for (size_t i = 0; i < count; i++)
        put_csv_series(choices[i].name, choices[i].series, whole->steps);
    free(choices);
}
