/* Builds and merges trees of sampled stacks, and keeps them within their limit. */
#include "modules/hotspots/samples.h"

#include <stdlib.h>

#include "base/arrays.h"
#include "symbols/places.h"

/* A snapshot has a frame for each instruction, and so needs more. */
enum { MAX_UNNAMED_FRAMES = 8 * MAX_SAMPLED_FRAMES };

void stint_samples_free(void *samples)
{
    struct samples *own = samples;
    if (own) {
        free(own->functions);
        free(own->frames);
    }
    free(own);
}

const char *stint_draft_text(struct samples_draft *draft, const char *text)
{
    const char *copy = text && *text ? stint_lasting_text(text) : NULL;
    draft->has_failed |= text && *text && !copy;
    return copy;
}

static const char *or_empty(const char *text)
{
    static const char empty[] = "";
    return text && *text ? text : empty;
}

static uint32_t function_number(struct samples_draft *draft, struct sampled_function function)
{
    struct samples *samples = &draft->samples;
    function.name = or_empty(function.name);
    function.library = or_empty(function.library);
    function.home = or_empty(function.home);
    function.inlined_in = or_empty(function.inlined_in);
    uint64_t *number =
        stint_word_at(&draft->functions, stint_hash((const char *)&function, sizeof function) | 1);
    struct sampled_function *all =
        number && !*number
            ? stint_with_room(samples->functions, samples->function_count, sizeof *all)
            : NULL;
    if (all) {
        samples->functions = all;
        all[samples->function_count] = function;
        *number = ++samples->function_count;
    }
    draft->has_failed |= !number || !*number;
    return draft->has_failed ? 0 : (uint32_t)*number - 1;
}

uint32_t stint_draft_frame(struct samples_draft *draft, uint32_t caller,
                           struct sampled_function function, const char *source, uint64_t ns)
{
    struct samples *samples = &draft->samples;
    const struct sampled_frame frame = {caller, function_number(draft, function), or_empty(source),
                                        0};
    uint64_t *number =
        draft->has_failed
            ? NULL
            : stint_word_at(&draft->frames, stint_hash((const char *)&frame, sizeof frame) | 1);
    struct sampled_frame *all =
        number && !*number ? stint_with_room(samples->frames, samples->frame_count, sizeof *all)
                           : NULL;
    if (all) {
        samples->frames = all;
        all[samples->frame_count] = frame;
        *number = ++samples->frame_count;
    }
    draft->has_failed |= !number || !*number;
    if (draft->has_failed)
        return NO_PARENT;
    uint64_t *sum = &samples->frames[*number - 1].ns;
    *sum = stint_saturating_sum(*sum, ns);
    return (uint32_t)*number - 1;
}

/* Adds the stacks that have time, each with at most so many of its outermost callers. */
static void add_samples(struct samples_draft *draft, const struct samples *from,
                        uint32_t callers_kept)
{
    const struct sampled_function cut = {.name = stint_draft_text(draft, CUT_CALLERS_NAME)};
    struct copied {
        uint32_t depth;
        uint32_t as_caller; /* The new frame that its callees go under. */
        bool is_caller;
    } *all = calloc((size_t)from->frame_count + 1, sizeof *all);
    draft->has_failed |= !all;
    for (uint32_t i = from->frame_count; all && i-- > 0;)
        if (from->frames[i].caller != NO_PARENT && (from->frames[i].ns || all[i].is_caller))
            all[from->frames[i].caller].is_caller = true;
    for (uint32_t i = 0; all && i < from->frame_count; i++) {
        const struct sampled_frame *frame = &from->frames[i];
        const struct sampled_function *function = stint_function_of(from, i);
        const uint32_t caller =
            frame->caller == NO_PARENT ? NO_PARENT : all[frame->caller].as_caller;
        all[i].depth = frame->caller == NO_PARENT ? 0 : all[frame->caller].depth + 1;
        all[i].as_caller = caller;
        if (frame->ns)
            stint_draft_frame(draft, caller, *function, frame->source, frame->ns);
        if (all[i].is_caller && all[i].depth <= callers_kept)
            all[i].as_caller = stint_draft_frame(
                draft, caller, all[i].depth < callers_kept ? *function : cut, NULL, 0);
    }
    free(all);
}

static int by_function(const void *a, const void *b, void *samples)
{
    const struct sampled_function *all = ((const struct samples *)samples)->functions;
    const struct sampled_function *first = &all[*(const uint32_t *)a];
    const struct sampled_function *second = &all[*(const uint32_t *)b];
    int order = strcmp(first->name, second->name);
    order = order ? order : strcmp(first->library, second->library);
    order = order ? order : strcmp(first->home, second->home);
    return order ? order : strcmp(first->inlined_in, second->inlined_in);
}

/* `order` and `place` have room for each function. */
static bool sort_functions(struct samples *samples, uint32_t *order, uint32_t *place)
{
    struct sampled_function *sorted = calloc((size_t)samples->function_count + 1, sizeof *sorted);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < samples->function_count; i++)
        order[i] = i;
    qsort_r(order, samples->function_count, sizeof *order, by_function, samples);
    for (uint32_t i = 0; i < samples->function_count; i++) {
        sorted[i] = samples->functions[order[i]];
        place[order[i]] = i;
    }
    for (uint32_t i = 0; i < samples->frame_count; i++)
        samples->frames[i].function = place[samples->frames[i].function];
    free(samples->functions);
    samples->functions = sorted;
    return true;
}

/* The outermost frames come first, since NO_PARENT wraps. */
static int by_caller(const void *a, const void *b, void *samples)
{
    const struct sampled_frame *all = ((const struct samples *)samples)->frames;
    const struct sampled_frame *first = &all[*(const uint32_t *)a];
    const struct sampled_frame *second = &all[*(const uint32_t *)b];
    int order = stint_order_of(first->caller + 1U, second->caller + 1U);
    order = order ? order : stint_order_of(first->function, second->function);
    return order ? order : strcmp(first->source, second->source);
}

/* Puts the frames in order level by level. `order` and `first_callee` have room for each frame. */
static bool sort_frames(struct samples *samples, uint32_t *order, uint32_t *first_callee)
{
    const uint32_t count = samples->frame_count;
    const struct sampled_frame *frames = samples->frames;
    struct sampled_frame *sorted = calloc((size_t)count + 1, sizeof *sorted);
    uint32_t *was = calloc((size_t)count + 1, sizeof *was);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        first_callee[i] = count;
    }
    qsort_r(order, count, sizeof *order, by_caller, samples);
    for (uint32_t i = count; i-- > 0 && frames[order[i]].caller != NO_PARENT;)
        first_callee[frames[order[i]].caller] = i;
    uint32_t done = 0;
    for (uint32_t caller = NO_PARENT; sorted && was && done < count; caller++) {
        const uint32_t old = caller == NO_PARENT ? NO_PARENT : was[caller];
        for (uint32_t i = old == NO_PARENT ? 0 : first_callee[old];
             i < count && frames[order[i]].caller == old; i++) {
            sorted[done] = frames[order[i]];
            sorted[done].caller = caller;
            was[done++] = order[i];
        }
    }
    free(was);
    free(samples->frames);
    samples->frames = sorted;
    return done == count && sorted;
}

static bool sort(struct samples *samples)
{
    const size_t room = stint_max(samples->function_count, samples->frame_count) + 1;
    uint32_t *scratch = calloc(2 * room, sizeof *scratch);
    const bool ok = scratch && sort_functions(samples, scratch, scratch + room) &&
                    sort_frames(samples, scratch, scratch + room);
    free(scratch);
    return ok;
}

static struct samples *take(struct samples_draft *draft)
{
    struct samples *samples = draft->has_failed ? NULL : malloc(sizeof *samples);
    if (samples) {
        *samples = draft->samples;
    } else {
        free(draft->samples.functions);
        free(draft->samples.frames);
    }
    stint_word_table_release(&draft->functions);
    stint_word_table_release(&draft->frames);
    *draft = (struct samples_draft){.samples.is_unnamed = draft->samples.is_unnamed};
    return samples;
}

/* The result keeps the most callers that fit. What did not fit a part cannot fit the whole, so the
 * order of merges makes no difference. */
struct samples *stint_draft_finish(struct samples_draft *draft, uint32_t callers_kept)
{
    const uint32_t limit = draft->samples.is_unnamed ? MAX_UNNAMED_FRAMES : MAX_SAMPLED_FRAMES;
    struct samples *samples = take(draft);
    while (samples && samples->frame_count > limit && callers_kept > 0) {
        callers_kept /= 2;
        add_samples(draft, samples, callers_kept);
        stint_samples_free(samples);
        samples = take(draft);
    }
    if (samples && (samples->is_unnamed || sort(samples))) {
        samples->callers_kept = callers_kept;
        return samples;
    }
    stint_samples_free(samples);
    return NULL;
}

void *stint_samples_merge(const void *ours, const void *theirs)
{
    const struct samples *first = ours;
    const struct samples *second = theirs;
    struct samples_draft draft = {.samples.is_unnamed = second->is_unnamed};
    const uint32_t callers_kept =
        (uint32_t)stint_min(first ? first->callers_kept : ALL_CALLERS, second->callers_kept);
    if (first)
        add_samples(&draft, first, callers_kept);
    add_samples(&draft, second, callers_kept);
    return stint_draft_finish(&draft, callers_kept);
}

bool stint_is_mpi_function(const char *name)
{
    name += *name == 'P' || *name == 'p';
    const size_t length = strlen(name);
    /* A program's own helpers may begin with "mpi_" too, but Fortran's symbols end in "_". */
    return strncmp(name, "MPI_", 4) == 0 ||
           (strncmp(name, "mpi_", 4) == 0 && name[length - 1] == '_');
}
