/* Adds up the sampled frames of each path, function by function. */
#include "modules/hotspots/spots.h"

#include <stdlib.h>

#include "base/arrays.h"
#include "base/text.h"

enum detail { SOURCE, CALLER, HOLDER, DETAILS };

struct listing_of_spots {
    struct spots *spots;
    /* By a function's key, 1 + the position of its spot on this path. By a spot and a detail's
     * text, that text's time so far. */
    struct word_table positions, weights;
};

/* This is what a frame inherits from its callers. */
struct context {
    /* The second is the nearest of another name, as a parallel region has that of its function. */
    const char *caller, *outer_caller;
    bool is_in_mpi, is_cut;
};

const struct samples *stint_samples_at(const struct profile *profile, uint32_t position)
{
    return stint_section_data(position < profile->paths.count
                                  ? profile->paths.rows[position].sections
                                  : profile->sections,
                              SAMPLES_SECTION);
}

uint64_t stint_function_key(const struct sampled_function *function)
{
    return stint_mix(stint_mix((uintptr_t)function->name, (uintptr_t)function->library),
                     (uintptr_t)function->home) |
           1;
}

/* What OpenMP's run-time library does is mostly to spin while it waits. */
static bool is_computing(const struct sampled_function *function)
{
    static const char *const waiters[] = {"libgomp", "libomp", "libiomp", "libgptl", NULL};
    return !stint_is_pseudo_function(function) &&
           !stint_begins_with_any(function->library, waiters) &&
           !stint_is_mpi_function(function->name);
}

static bool is_telling_caller(const struct sampled_function *function)
{
    static const char *const plumbing[] = {"libc.so", "libgomp", "libomp",
                                           "libiomp", "libgptl", NULL};
    return !stint_is_pseudo_function(function) &&
           !stint_begins_with_any(function->library, plumbing) && !strstr(function->name, "+0x");
}

static struct spot *spot_for(struct listing_of_spots *listing, uint32_t path,
                             const struct sampled_function *function)
{
    struct spots *spots = listing->spots;
    uint64_t *position = stint_word_at(&listing->positions, stint_function_key(function));
    if (position && !*position) {
        struct spot *all = stint_with_room(spots->all, spots->count, sizeof *all);
        if (!all)
            return NULL;
        spots->all = all;
        spots->all[spots->count] = (struct spot){path, function, "", "", "", 0, 0};
        *position = ++spots->count;
    }
    return position ? &spots->all[*position - 1] : NULL;
}

static bool weigh(struct listing_of_spots *listing, const struct spot *spot, enum detail detail,
                  const char **heaviest, const char *text, uint64_t ns)
{
    const uint64_t kind = (uint64_t)(spot - listing->spots->all) * DETAILS + detail;
    uint64_t *weight =
        stint_word_at(&listing->weights, stint_mix(kind, *text ? (uintptr_t)text : 0) | 1);
    if (!weight)
        return false;
    *weight = stint_saturating_sum(*weight, ns);
    const uint64_t rival = stint_mix(kind, **heaviest ? (uintptr_t)*heaviest : 0) | 1;
    if (*weight > stint_word_get(&listing->weights, rival))
        *heaviest = text;
    return true;
}

static bool add_frame(struct listing_of_spots *listing, uint32_t path,
                      const struct sampled_function *function, const struct sampled_frame *frame,
                      struct context context)
{
    struct spot *spot = spot_for(listing, path, function);
    if (!spot)
        return false;
    spot->ns = stint_saturating_sum(spot->ns, frame->ns);
    if (!context.is_in_mpi && is_computing(function))
        spot->computing_ns = stint_saturating_sum(spot->computing_ns, frame->ns);
    listing->spots->ns += frame->ns;
    listing->spots->cut_ns += context.is_cut ? frame->ns : 0;
    return (!*frame->source ||
            weigh(listing, spot, SOURCE, &spot->source, frame->source, frame->ns)) &&
           (!context.caller || !*context.caller ||
            weigh(listing, spot, CALLER, &spot->caller, context.caller, frame->ns)) &&
           weigh(listing, spot, HOLDER, &spot->inlined_in, function->inlined_in, frame->ns);
}

static struct context context_below(struct context above, const struct sampled_function *function)
{
    if (is_telling_caller(function) && function->name != above.caller) {
        above.outer_caller = above.caller;
        above.caller = function->name;
    }
    above.is_in_mpi |= stint_is_mpi_function(function->name);
    above.is_cut |= strcmp(function->name, CUT_CALLERS_NAME) == 0;
    return above;
}

static bool add_path(struct listing_of_spots *listing, uint32_t path, const struct samples *samples,
                     bool is_mpi)
{
    if (!samples)
        return true;
    struct context *contexts = calloc((size_t)samples->frame_count + 1, sizeof *contexts);
    bool ok = contexts != NULL;
    for (uint32_t i = 0; ok && i < samples->frame_count; i++) {
        const struct sampled_frame *frame = &samples->frames[i];
        const struct sampled_function *function = stint_function_of(samples, i);
        struct context above = frame->caller == NO_PARENT ? (struct context){"", "", is_mpi, false}
                                                          : contexts[frame->caller];
        contexts[i] = context_below(above, function);
        above.caller = above.caller == function->name ? above.outer_caller : above.caller;
        ok = !frame->ns || add_frame(listing, path, function, frame, above);
    }
    free(contexts);
    stint_word_table_release(&listing->positions);
    stint_word_table_release(&listing->weights);
    return ok;
}

static int by_time(const void *a, const void *b)
{
    const struct spot *first = a;
    const struct spot *second = b;
    int order = stint_order_of(second->ns, first->ns);
    order = order ? order : stint_order_of(first->path, second->path);
    return order ? order
                 : (first->function > second->function) - (first->function < second->function);
}

static bool conclude(struct spots *spots, bool ok)
{
    if (spots->all)
        qsort(spots->all, spots->count, sizeof *spots->all, by_time);
    return ok;
}

bool stint_spots_of_path(const struct section_list *sections, struct spots *spots)
{
    struct listing_of_spots listing = {.spots = spots};
    *spots = (struct spots){0};
    return conclude(spots,
                    add_path(&listing, 0, stint_section_data(sections, SAMPLES_SECTION), false));
}

bool stint_spots_of(const struct profile *profile, struct spots *spots)
{
    struct listing_of_spots listing = {.spots = spots};
    *spots = (struct spots){0};
    bool ok = add_path(&listing, NO_PARENT, stint_samples_at(profile, profile->paths.count), false);
    for (uint32_t i = 0; ok && i < profile->paths.count; i++) {
        const struct row *region = &profile->regions.rows[profile->paths.rows[i].region];
        ok = add_path(&listing, i, stint_samples_at(profile, i), stint_kind(region->kind)->is_mpi);
    }
    return conclude(spots, ok);
}
