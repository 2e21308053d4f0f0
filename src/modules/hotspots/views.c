/* The view `hotspots`, with its notes on the callers and on how the samples were taken. */
#include "modules/hotspots/views.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "modules/hotspots/spots.h"

enum { CALLERS_SHOWN = 8 };
#define LEAST_SHARE_NOTED 0.05

/* This is a function's time with all that it calls, on all paths. */
struct with_callees {
    const struct sampled_function *function;
    double ns;
    double own_ns, heaviest_callee_ns;
};

struct totals {
    struct with_callees *all;
    size_t count;
    struct word_table positions;
};

static struct with_callees *total_for(struct totals *totals,
                                      const struct sampled_function *function)
{
    uint64_t *position = stint_word_at(&totals->positions, stint_function_key(function));
    if (position && !*position) {
        totals->all[totals->count] = (struct with_callees){.function = function};
        *position = ++totals->count;
    }
    return position ? &totals->all[*position - 1] : NULL;
}

static bool is_called_by_itself(const struct samples *samples, uint32_t frame)
{
    const uint64_t key = stint_function_key(stint_function_of(samples, frame));
    for (int depth = 0; depth < ALL_CALLERS && (frame = samples->frames[frame].caller) != NO_PARENT;
         depth++)
        if (stint_function_key(stint_function_of(samples, frame)) == key)
            return true;
    return false;
}

static bool add_totals(struct totals *totals, const struct samples *samples)
{
    struct {
        double ns, heaviest_callee_ns;
    } *below = calloc((size_t)samples->frame_count + 1, sizeof *below);
    bool ok = below != NULL;
    for (uint32_t i = samples->frame_count; ok && i-- > 0;) {
        const struct sampled_frame *frame = &samples->frames[i];
        const double ns = below[i].ns + (double)frame->ns;
        struct with_callees *total = total_for(totals, stint_function_of(samples, i));
        ok = total != NULL;
        if (frame->caller != NO_PARENT) {
            double *heaviest = &below[frame->caller].heaviest_callee_ns;
            below[frame->caller].ns += ns;
            *heaviest = below[i].ns > *heaviest ? below[i].ns : *heaviest;
        }
        if (total)
            total->own_ns += (double)frame->ns;
        if (total && !is_called_by_itself(samples, i)) {
            total->ns += ns;
            total->heaviest_callee_ns += below[i].heaviest_callee_ns;
        }
    }
    free(below);
    return ok;
}

static int by_total(const void *a, const void *b)
{
    const struct with_callees *first = a;
    const struct with_callees *second = b;
    return first->ns == second->ns ? strcmp(first->function->name, second->function->name)
                                   : (first->ns < second->ns ? 1 : -1);
}

/* A function that only leads to one other caller says no more than that one, and one that calls
 * little is in the table already. */
static bool is_worth_noting(const struct with_callees *total, double whole_ns)
{
    const double nearly_all = 0.95 * total->ns;
    return total->ns >= LEAST_SHARE_NOTED * whole_ns && total->heaviest_callee_ns < nearly_all &&
           total->own_ns < nearly_all && !stint_is_pseudo_function(total->function);
}

static bool note_callers(FILE *out, const struct profile *profile, double whole_ns)
{
    size_t functions = 1;
    for (uint32_t i = 0; i <= profile->paths.count; i++)
        functions +=
            stint_samples_at(profile, i) ? stint_samples_at(profile, i)->function_count : 0;
    struct totals totals = {.all = calloc(functions, sizeof *totals.all)};
    bool ok = totals.all != NULL;
    for (uint32_t i = 0; ok && i <= profile->paths.count; i++)
        ok = !stint_samples_at(profile, i) || add_totals(&totals, stint_samples_at(profile, i));
    if (ok)
        qsort(totals.all, totals.count, sizeof *totals.all, by_total);
    size_t shown = 0;
    for (size_t i = 0; ok && i < totals.count && shown < CALLERS_SHOWN; i++) {
        if (!is_worth_noting(&totals.all[i], whole_ns))
            continue;
        fprintf(out, "%s%6.1f%%  ", shown++ ? "" : "\nFunctions with all that they call:\n",
                100 * totals.all[i].ns / whole_ns);
        stint_put_function_name(out, totals.all[i].function->name);
        fputc('\n', out);
    }
    free(totals.all);
    stint_word_table_release(&totals.positions);
    return ok;
}

static const struct sampling_facts *facts_of(const struct profile *profile)
{
    static const struct sampling_facts unknown = {0};
    const struct sampling_facts *facts = stint_section_data(profile->sections, SAMPLING_SECTION);
    return facts ? facts : &unknown;
}

static void put_timer_remark(FILE *out, const char *prefix, const struct profile *profile)
{
    const struct sampling_facts *facts = facts_of(profile);
    if (!facts->ranks_with_timer)
        return;
    fprintf(out, "%sHot spots were sampled with a CPU-time timer and a signal", prefix);
    if (facts->ranks_with_timer < facts->ranks)
        fprintf(out, " on %" PRIu64 " of the ranks", facts->ranks_with_timer);
    fputs(", since perf_event_open is forbidden or was turned off.\n", out);
}

static uint64_t samples_in(const struct profile *profile, stint_wide ns)
{
    const stint_wide count = (ns * facts_of(profile)->rate + 500000000) / 1000000000;
    return count ? (uint64_t)count : 1;
}

static void note_method(FILE *out, const struct profile *profile, const struct spots *spots)
{
    fprintf(out,
            "\nThere are %" PRIu64 " samples, %u for each second of a thread. Times are sums over "
            "threads, and means over ranks.\n",
            samples_in(profile, spots->ns), facts_of(profile)->rate);
    if ((double)spots->cut_ns >= LEAST_SHARE_NOTED * (double)spots->ns)
        fprintf(out, "%.0f%% of the samples lack their outer callers, since the stack was cut.\n",
                100 * (double)spots->cut_ns / (double)spots->ns);
    put_timer_remark(out, "", profile);
}

static bool list_spots(const struct profile *profile, struct listing_sink *sink)
{
    struct spots spots;
    const uint64_t ranks = stint_max(facts_of(profile)->ranks, 1);
    bool ok = stint_spots_of(profile, &spots);
    for (size_t i = 0; ok && i < spots.count; i++) {
        const struct spot *spot = &spots.all[i];
        const double share = (double)spot->ns / (double)spots.ns;
        const struct listing_cell cells[] = {stint_exact_cell(spot->path, spot->path != NO_PARENT),
                                             stint_text_cell(spot->function->name),
                                             stint_text_cell(stint_base_name(spot->source)),
                                             stint_text_cell(spot->function->library),
                                             stint_text_cell(spot->source),
                                             stint_exact_cell(samples_in(profile, spot->ns), true),
                                             stint_real_cell(share, true),
                                             stint_exact_cell(spot->ns / ranks, true),
                                             stint_text_cell(spot->caller),
                                             stint_text_cell(spot->inlined_in),
                                             stint_text_cell(spot->function->library),
                                             stint_exact_cell(spot->path, spot->path != NO_PARENT)};
        sink->add_row(sink, cells, share);
    }
    if (ok && spots.count) {
        ok = note_callers(sink->notes, profile, (double)spots.ns);
        note_method(sink->notes, profile, &spots);
    }
    free(spots.all);
    return ok;
}

static const struct listing_column columns[] = {
    {"path", .form = FORM_PATH},
    {"function", "function", .form = FORM_FUNCTION},
    {NULL, "hottest line", .form = FORM_TEXT},
    {"library", .form = FORM_TEXT},
    {"source", .form = FORM_TEXT},
    {"samples", .unit = UNIT_COUNT},
    {"share", "share", .unit = UNIT_SHARE},
    {"mean_s", "time", .unit = UNIT_TIME},
    {"caller", "called from", .form = FORM_FUNCTION},
    {"inlined_in", .form = FORM_FUNCTION},
    {NULL, "library", .form = FORM_TEXT},
    {NULL, "region", .form = FORM_PATH},
    {0},
};

const struct listing stint_hotspots_listings[] = {
    {.name = "hotspots",
     .columns = columns,
     .list = list_spots,
     .if_empty = "The profile has no samples. The run was too short, or was made without gptl run "
                 "and GPTL_HOTSPOTS=1."},
    {0},
};

static void put_fact(const struct block_context *context)
{
    put_timer_remark(context->out, context->prefix, context->profile);
}

const struct block stint_hotspots_blocks[] = {
    {AMONG_FINDINGS, 90, put_fact},
    {0},
};
