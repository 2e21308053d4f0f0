/* This file reads the threads' step records into a snapshot's series, and makes a profile's series
 * from those. */
#include "modules/steps/series.h"

#include <stdlib.h>

#include "core/clock.h"

enum { ATTEMPTS = 10000, NEIGHBOURS = 4 };

/* Functions have no steps because they are sampled, and work on a GPU because it has no wall
 * time. */
static bool has_steps(const struct snapshot_region *region)
{
    const struct kind *kind = stint_kind_of(region);
    return !kind->is_address && !kind->is_function && kind->has_wall_time;
}

/* Sums are converted as they grow, so that rounding loses nothing. */
struct converter {
    uint64_t scale, so_far;
};

static struct bin bin_of(struct converter *converter, const struct step_bin *bin)
{
    const uint64_t scale = converter->scale;
    const uint64_t before = stint_ticks_to_ns(converter->so_far, scale);
    converter->so_far += LOAD(bin->time);
    return (struct bin){.ns = stint_elapsed(before, stint_ticks_to_ns(converter->so_far, scale)),
                        .samples = LOAD(bin->steps),
                        .calls = LOAD(bin->calls),
                        .longest_call_ns = stint_ticks_to_ns(LOAD(bin->longest), scale),
                        .least_ns = stint_ticks_to_ns(LOAD(bin->least), scale),
                        .most.value = stint_ticks_to_ns(LOAD(bin->most), scale)};
}

static struct series *copy_record(const struct source *source, const struct step_record *record,
                                  struct step_count count, unsigned own_shift)
{
    const struct step_bin *bins = stint_resolve(source->arena, ACQUIRE(record->bins));
    const unsigned shift = (unsigned)stint_max(own_shift, stint_shift_for(count.steps, count.bins));
    struct series *series = stint_series_new(bins ? count.steps : 1, shift);
    struct converter converter = {
        record->is_in_ns ? UINT64_C(1) << TICK_SCALE_BITS : source->tick_scale, 0};
    if (!series)
        return NULL;
    series->first = bin_of(&converter, &(struct step_bin){.steps = 1,
                                                          .time = LOAD(record->first.time),
                                                          .calls = LOAD(record->first.calls),
                                                          .longest = LOAD(record->first.longest)});
    for (uint64_t i = 0; bins && i < count.bins && i >> (shift - own_shift) < series->bin_count;
         i++) {
        const struct bin bin = bin_of(&converter, &bins[i * stint_bin_stride(count.bins)]);
        stint_bin_merge(&series->bins[i >> (shift - own_shift)], &bin);
    }
    for (const struct one_step *step = record->slowest; step < record->slowest + SLOWEST_STEPS;
         step++) {
        const struct slow_step slow = {
            .number = LOAD(step->number),
            .time.value = stint_ticks_to_ns(LOAD(step->time), converter.scale),
            .calls = LOAD(step->calls),
            .longest_call_ns = stint_ticks_to_ns(LOAD(step->longest), converter.scale)};
        if (slow.number > 1 && slow.number <= series->steps)
            stint_series_add_slow_step(series, &slow);
    }
    return series;
}

/* A record that is always caught while its bins are being merged is read as if it had no steps. */
static struct series *read_record(const struct source *source, const struct step_record *record,
                                  struct step_count count)
{
    for (int attempt = 0; record && attempt < (source->checked ? 1 : ATTEMPTS); attempt++) {
        const uint32_t halvings = ACQUIRE(record->halvings);
        if (halvings % 2 || halvings / 2 >= 64)
            continue;
        struct series *series = copy_record(source, record, count, halvings / 2);
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        if (!series || LOAD(record->halvings) == halvings)
            return series;
        free(series);
    }
    return stint_series_new(1, 0);
}

static bool read_series(const struct source *source, const struct step_record *record,
                        struct step_count count, struct section_list **sections)
{
    struct series *series = read_record(source, record, count);
    return series && stint_section_set(sections, SERIES_SECTION, series);
}

static bool read_whole_steps(const struct source *source, struct snapshot *snapshot)
{
    const struct process_steps *steps = stint_process_steps(source->header);
    const struct step_count count = {source->now ? ACQUIRE(steps->count) : 0, LOAD(steps->bins)};
    if (!stint_section_add(&snapshot->sections, STEP_COUNT_SECTION, &count))
        return false;
    return !count.steps || read_series(source, stint_resolve(source->arena, ACQUIRE(steps->whole)),
                                       count, &snapshot->sections);
}

static struct bin rest_of(const struct series *series, const struct thread_figures *figures)
{
    struct bin so_far = series ? stint_later_steps(series) : (struct bin){0};
    if (series)
        stint_bin_merge(&so_far, &series->first);
    const uint64_t total = figures->ns[TIME_TOTAL];
    return (struct bin){
        .ns = so_far.ns < total ? total - so_far.ns : 0,
        .calls = figures->count[COUNT_CALLS] - stint_min(so_far.calls, figures->count[COUNT_CALLS]),
        .longest_call_ns = series ? series->rest.longest_call_ns : figures->longest_ns};
}

/* Shares a region's rest among some steps. Its calls go to the first. */
static bool spread_rest(struct snapshot_region *region, uint64_t first, uint64_t last,
                        uint32_t most_bins)
{
    struct bin rest = rest_of(stint_series_in(region->sections), &region->figures);
    if (!rest.ns && !rest.calls)
        return true;
    struct series *more = stint_series_new(last, stint_shift_for(last, most_bins));
    if (!more)
        return false;
    const uint64_t each = (uint64_t)rest.ns / (last - first + 1);
    rest.ns = rest.least_ns = rest.most.value = (uint64_t)rest.ns - each * (last - first);
    rest.samples = 1;
    if (first == 1) {
        more->first = rest;
    } else {
        more->bins[stint_bin_of(first, more->shift)] = rest;
        stint_series_add_slow_step(
            more, &(struct slow_step){first, rest.most, rest.calls, rest.longest_call_ns, 0});
    }
    for (uint64_t done = first; done < last;) {
        const uint32_t bin = (uint32_t)stint_bin_of(done + 1, more->shift);
        const uint64_t count =
            stint_first_step_of(more, bin) - 1 + stint_steps_in(more, bin) - done;
        stint_bin_merge(&more->bins[bin], &(struct bin){.ns = (stint_wide)each * count,
                                                        .samples = count,
                                                        .least_ns = each,
                                                        .most.value = each});
        done += count;
    }
    const bool ok = stint_section_add(&region->sections, SERIES_SECTION, more);
    if (ok)
        stint_series_in(region->sections)->rest.longest_call_ns = 0;
    free(more);
    return ok;
}

static bool read_steps(const struct tree_reading *reading)
{
    const struct source *source = reading->source;
    const struct tree *tree = reading->tree;
    struct thread_snapshot *thread = reading->thread;
    const struct step_count count = stint_step_count(reading->snapshot);
    if (count.steps == 0)
        return true;
    const struct stepper *stepper = stint_stepper(tree);
    const uint64_t closed = ACQUIRE(stepper->closed);
    bool ok = true;
    for (uint32_t i = 0; ok && i < reading->node_count; i++) {
        const uint32_t index = thread->paths[i].region;
        struct snapshot_region *region = &thread->regions[index];
        const struct region *own = stint_table_get(source->arena, &tree->regions, index);
        if (!has_steps(region) || stint_is_about_to_be_reset(source, tree, own))
            continue;
        if (!stint_series_in(region->sections))
            ok = read_series(source, stint_table_get(source->arena, &stepper->records, index),
                             count, &region->sections);
        const struct node *node = stint_table_get(source->arena, &tree->nodes, i);
        const struct bin longest = {.longest_call_ns = stint_read_longest_in_step(source, node)};
        if (ok)
            stint_bin_merge(&stint_series_in(region->sections)->rest, &longest);
    }
    /* The steps that the thread has not yet closed are closed here, as its next call would
     * (steps.c). */
    for (uint32_t i = 0; ok && closed < count.steps && i < thread->region_count; i++) {
        struct snapshot_region *region = &thread->regions[i];
        ok = !stint_series_in(region->sections) ||
             spread_rest(region, closed + 1,
                         region->figures.count[COUNT_OPEN] ? count.steps : closed + 1, count.bins);
    }
    return ok;
}

static bool is_sound_step_record(const struct raw_copy *copy, stint_ref ref)
{
    const struct step_record *steps = stint_copy_record(copy, ref, sizeof *steps);
    const uint32_t capacity = stint_process_steps(copy->source.header)->bins;
    const size_t bytes =
        stint_block_bytes(capacity) - (stint_bin_stride(capacity) - 1) * sizeof(struct step_bin);
    return steps ? !steps->bins || stint_copy_record(copy, steps->bins, bytes) : !ref;
}

static const char *check_header(struct raw_copy *copy)
{
    const struct process_steps *steps = stint_process_steps(copy->source.header);
    if (steps->count > MOST_STEPS || steps->bins > MOST_STEP_BINS ||
        !is_sound_step_record(copy, steps->whole))
        return "its steps are damaged";
    return NULL;
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    const stint_ref ref = stint_copy_entry(copy, stint_stepper(tree)->records, node->region_index);
    return is_sound_step_record(copy, ref);
}

const struct reader stint_steps_reader = {
    .read_process = read_whole_steps,
    .add_to_rows = read_steps,
    .check_header = check_header,
    .is_sound_path = is_sound_path,
};

bool stint_end_last_step(struct snapshot *earlier, const struct snapshot *later)
{
    const uint64_t step = stint_step_count(earlier).steps + 1;
    const struct step_count count = stint_step_count(later);
    bool ok = true;
    for (uint32_t t = 0; count.steps >= step && t < earlier->thread_count; t++) {
        struct thread_snapshot *thread = &earlier->threads[t];
        for (uint32_t i = 0; i < thread->region_count; i++)
            if (has_steps(&thread->regions[i]))
                ok &= spread_rest(&thread->regions[i], step, step, count.bins);
    }
    return ok;
}

/* Counts the steps in which the region did not run. `left` keeps the sum within the total, which
 * was read at another moment. */
static void close_bin(struct bin *bin, uint64_t steps, struct place where,
                      struct thread_figures *left)
{
    const uint64_t ns = bin->ns < left->ns[TIME_TOTAL] ? (uint64_t)bin->ns : left->ns[TIME_TOTAL];
    bin->ns = ns;
    bin->calls = stint_min(bin->calls, left->count[COUNT_CALLS]);
    left->ns[TIME_TOTAL] -= ns;
    left->count[COUNT_CALLS] -= bin->calls;
    where.value = steps == 1 ? ns : stint_min(bin->most.value, ns);
    bin->most = where;
    const uint64_t least_ns = bin->samples < steps ? 0 : stint_min(bin->least_ns, ns / steps);
    bin->least_ns = steps == 1 ? ns : least_ns;
    bin->samples = steps;
}

/* Returns the usual time on the higher side of a step, so that a lasting rise is not taken for a
 * spike. */
static uint64_t usual_around(const struct series *series, const struct slow_step *step)
{
    const uint64_t own = stint_bin_of(step->number, series->shift);
    double sides[2][NEIGHBOURS];
    size_t counts[2] = {0, 0};
    for (uint64_t i = own - stint_min(own, NEIGHBOURS);
         i <= own + NEIGHBOURS && i < series->bin_count; i++)
        if (i != own)
            sides[i > own][counts[i > own]++] = stint_bin_mean(&series->bins[i]);
    const double before = stint_median(sides[0], counts[0]);
    const double after = stint_median(sides[1], counts[1]);
    const double usual = before > after ? before : after;
    return counts[0] + counts[1] && usual < (double)step->time.value ? (uint64_t)usual
                                                                     : step->time.value;
}

static uint64_t part_of(stint_wide ns, uint64_t kept, uint64_t of)
{
    return (uint64_t)(ns * kept / of);
}

static void shrink_bin(struct bin *bin, uint64_t kept, uint64_t of)
{
    bin->ns = part_of(bin->ns, kept, of);
    bin->least_ns = part_of(bin->least_ns, kept, of);
    bin->most.value = part_of(bin->most.value, kept, of);
}

/* Totals have the function hooks taken out, but steps are as the clock read them. Each step gives
 * up the same share. */
static void take_out_hooks(struct series *series, const struct thread_figures *figures)
{
    const uint64_t kept = figures->ns[TIME_TOTAL];
    const uint64_t of = stint_saturating_sum(kept, figures->ns[TIME_IN_HOOKS]);
    if (kept == of)
        return;
    shrink_bin(&series->first, kept, of);
    for (uint32_t i = 0; i < series->bin_count; i++)
        shrink_bin(&series->bins[i], kept, of);
    for (uint32_t i = 0; i < series->slow_count; i++)
        series->slowest[i].time.value = part_of(series->slowest[i].time.value, kept, of);
}

static bool is_root(const struct snapshot_region *region, uint64_t later_ns)
{
    return stint_kind_of(region)->is_implicit_root || stint_kind_of(region)->is_function ||
           (stint_series_in(region->sections) &&
            region->figures.count[COUNT_CALLS] + region->figures.count[COUNT_OPEN] == 1 &&
            stint_later_steps(stint_series_in(region->sections)).ns >= later_ns - later_ns / 100);
}

/* The first step begins when the library does, which may be long before the region that holds the
 * whole run: MPI_Init lies between them. That time belongs to no step. */
static void fit_into_run(struct series *steps, const struct thread_snapshot *thread)
{
    struct thread_figures run = NO_FIGURES;
    const uint64_t later_ns = (uint64_t)stint_later_steps(steps).ns;
    uint64_t rest_ns = 0;
    bool has_root = false;
    for (const struct snapshot_path *path = thread->paths;
         path < thread->paths + thread->path_count; path++) {
        if (path->parent != NO_PARENT)
            continue;
        const struct snapshot_region *region = &thread->regions[path->region];
        const uint64_t raw_ns = path->figures.ns[TIME_TOTAL] + path->figures.ns[TIME_IN_HOOKS];
        stint_figures_add(&run, &path->figures);
        if (raw_ns < later_ns - later_ns / 100 || !is_root(region, later_ns))
            continue;
        has_root = true;
        if (stint_series_in(region->sections))
            rest_ns = (uint64_t)rest_of(stint_series_in(region->sections),
                                        &(struct thread_figures){.ns[TIME_TOTAL] = raw_ns})
                          .ns;
    }
    if (has_root)
        steps->first.ns = stint_min(
            (uint64_t)steps->first.ns,
            stint_elapsed(later_ns + rest_ns, run.ns[TIME_TOTAL] + run.ns[TIME_IN_HOOKS]));
    take_out_hooks(steps, &run);
    /* A whole step is its own one call. */
    steps->first.longest_call_ns = (uint64_t)steps->first.ns;
    for (uint32_t i = 0; i < steps->bin_count; i++)
        steps->bins[i].longest_call_ns = steps->bins[i].most.value;
    for (uint32_t i = 0; i < steps->slow_count; i++)
        steps->slowest[i].longest_call_ns = steps->slowest[i].time.value;
}

bool stint_series_from_snapshot(const struct section_holder *holder, const void *data,
                                void **series)
{
    const struct snapshot *snapshot = holder->snapshot;
    const struct snapshot_region *region = holder->region;
    const struct place where = holder->where;
    const struct series *own = data;
    const struct step_count count = stint_step_count(snapshot);
    if (!count.steps || holder->path || (region && !has_steps(region)))
        return true;
    const uint64_t steps = !region || (own && own->steps > 1) ? count.steps : 1;
    const struct series span = {.steps = steps, .shift = stint_shift_for(steps, count.bins)};
    struct series *whole = stint_series_merged(&span, own);
    if (!whole)
        return false;
    if (region)
        take_out_hooks(whole, &region->figures);
    else if (snapshot->thread_count)
        fit_into_run(whole, &snapshot->threads[0]);
    struct thread_figures left = region ? region->figures
                                        : (struct thread_figures){.count[COUNT_CALLS] = UINT64_MAX,
                                                                  .ns[TIME_TOTAL] = UINT64_MAX};
    close_bin(&whole->first, 1, where, &left);
    for (uint32_t i = 0; i < whole->bin_count; i++)
        close_bin(&whole->bins[i], stint_steps_in(whole, i), where, &left);
    whole->rest = region ? rest_of(own ? whole : NULL, &region->figures) : (struct bin){0};
    close_bin(&whole->rest, 1, where, &left);
    for (struct slow_step *step = whole->slowest; step < whole->slowest + whole->slow_count;
         step++) {
        step->time = (struct place){step->time.value, where.rank, where.thread};
        step->usual_ns = usual_around(whole, step);
    }
    *series = whole;
    return true;
}
