/* Packs and stores the samples, and the facts of how they were taken. */
#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"
#include "modules/hotspots/samples.h"

static const char *walk_text(struct cursor *cursor, struct samples_draft *draft, const char *text)
{
    text = stint_walk_text(cursor, cursor->is_reading ? "" : text);
    return cursor->is_reading ? stint_draft_text(draft, text) : text;
}

static void walk_function(struct cursor *cursor, struct samples_draft *draft,
                          struct sampled_function *function)
{
    function->name = walk_text(cursor, draft, function->name);
    function->library = walk_text(cursor, draft, function->library);
    function->home = walk_text(cursor, draft, function->home);
    function->inlined_in = walk_text(cursor, draft, function->inlined_in);
    WALK(cursor, function->build);
    WALK(cursor, function->offset);
}

/* Reading goes through a draft, so whatever the packet holds becomes a sound tree. */
static void walk_frames(struct cursor *cursor, struct samples_draft *draft,
                        const struct samples *samples, uint32_t *numbers)
{
    for (uint32_t i = 0; i < samples->frame_count && !cursor->has_failed; i++) {
        struct sampled_frame frame = numbers ? (struct sampled_frame){0} : samples->frames[i];
        frame.caller = stint_walk_below(cursor, frame.caller + 1, i + 1) - 1; /* NO_PARENT wraps. */
        frame.function = stint_walk_below(cursor, frame.function, samples->function_count);
        frame.source = walk_text(cursor, draft, frame.source);
        WALK(cursor, frame.ns);
        if (numbers && !cursor->has_failed)
            numbers[i] = stint_draft_frame(
                draft, frame.caller == NO_PARENT ? NO_PARENT : numbers[frame.caller],
                samples->functions[frame.function], frame.source, frame.ns);
    }
}

static void walk_samples(struct cursor *cursor, void **data)
{
    struct samples samples = cursor->is_reading ? (struct samples){0} : *(struct samples *)*data;
    const uint64_t bound = stint_count_bound(cursor);
    samples.is_unnamed = stint_walk_below(cursor, samples.is_unnamed, 2);
    samples.callers_kept = stint_walk_below(cursor, samples.callers_kept, ALL_CALLERS + 1);
    samples.function_count = stint_walk_below(cursor, samples.function_count, bound);
    samples.frame_count = stint_walk_below(cursor, samples.frame_count, bound);
    struct samples_draft draft = {.samples.is_unnamed = samples.is_unnamed};
    uint32_t *numbers = NULL;
    if (cursor->is_reading) {
        samples.functions = calloc((size_t)samples.function_count + 1, sizeof *samples.functions);
        numbers = calloc((size_t)samples.frame_count + 1, sizeof *numbers);
        cursor->has_failed |= !samples.functions || !numbers;
    }
    for (uint32_t i = 0; samples.functions && i < samples.function_count && !cursor->has_failed;
         i++) {
        struct sampled_function function = samples.functions[i];
        walk_function(cursor, &draft, cursor->is_reading ? &samples.functions[i] : &function);
    }
    walk_frames(cursor, &draft, &samples, numbers);
    if (cursor->is_reading) {
        free(samples.functions);
        free(numbers);
        *data = stint_draft_finish(&draft, samples.callers_kept);
        cursor->has_failed |= !*data;
    }
}

static void put_if_known(FILE *out, const char *before, const char *text)
{
    if (*text)
        stint_json_string(out, before, text);
}

static void write_samples(struct json_object object, const void *data)
{
    const struct samples *samples = data;
    FILE *out = object.out;
    stint_json_member(object, "samples");
    fputs("{\"functions\":[", out);
    for (uint32_t i = 0; i < samples->function_count; i++) {
        const struct sampled_function *function = &samples->functions[i];
        stint_json_string(out, i ? ",{\"name\":" : "{\"name\":", function->name);
        put_if_known(out, ",\"library\":", function->library);
        put_if_known(out, ",\"file\":", function->home);
        put_if_known(out, ",\"inlined_in\":", function->inlined_in);
        fputc('}', out);
    }
    fputs("],\"frames\":[", out);
    for (uint32_t i = 0; i < samples->frame_count; i++) {
        const struct sampled_frame *frame = &samples->frames[i];
        stint_json_integer(out, i ? ",{\"function\":" : "{\"function\":", frame->function);
        if (frame->caller != NO_PARENT)
            stint_json_integer(out, ",\"caller\":", frame->caller);
        put_if_known(out, ",\"source\":", frame->source);
        if (frame->ns)
            stint_json_seconds(out, ",\"self_s\":", frame->ns);
        fputc('}', out);
    }
    fputc(']', out);
    if (samples->callers_kept != ALL_CALLERS)
        stint_json_integer(out, ",\"callers_kept\":", samples->callers_kept);
    fputc('}', out);
}

static struct sampled_function read_function(struct samples_draft *draft, struct fields one)
{
    stint_field_expect_object(one, "a sampled function");
    stint_field_require(one, "name");
    return (struct sampled_function){
        .name = stint_draft_text(draft, stint_field_text(one, "name")),
        .library = stint_draft_text(draft, stint_field_text(one, "library")),
        .home = stint_draft_text(draft, stint_field_text(one, "file")),
        .inlined_in = stint_draft_text(draft, stint_field_text(one, "inlined_in"))};
}

static void read_frames(struct samples_draft *draft, struct fields frames,
                        const struct sampled_function *functions, size_t function_count,
                        uint32_t *numbers)
{
    size_t count = 0;
    for (struct fields one = stint_field_first(frames); one.value; one = stint_field_next(one)) {
        stint_field_expect_object(one, "a sampled frame");
        stint_field_require(one, "function");
        const uint64_t function = stint_field_count(one, "function", UINT32_MAX);
        const uint64_t caller = stint_field_count(one, "caller", UINT32_MAX);
        const bool has_caller = stint_field(one, "caller").value != NULL;
        if (function >= function_count)
            stint_field_refuse(one, "a sampled frame's \"function\" is not in the list");
        if (has_caller && caller >= count)
            stint_field_refuse(one, "a sampled frame's \"caller\" should be an earlier frame");
        numbers[count] =
            stint_draft_frame(draft, has_caller ? numbers[caller] : NO_PARENT, functions[function],
                              stint_draft_text(draft, stint_field_text(one, "source")),
                              (uint64_t)stint_field_number(stint_field(one, "self_s"), "self_s",
                                                           NS_PER_SECOND, UINT64_MAX));
        count++;
    }
}

static bool read_samples(struct fields object, void **data)
{
    const struct fields samples = stint_field_object(object, "samples");
    if (!samples.value)
        return true;
    const struct fields listed = stint_field_array(samples, "functions");
    const struct fields frames = stint_field_array(samples, "frames");
    struct sampled_function *functions = calloc(stint_field_length(listed) + 1, sizeof *functions);
    uint32_t *numbers = calloc(stint_field_length(frames) + 1, sizeof *numbers);
    struct samples_draft draft = {.has_failed = !functions || !numbers};
    if (functions && numbers) {
        size_t count = 0;
        for (struct fields one = stint_field_first(listed); one.value; one = stint_field_next(one))
            functions[count++] = read_function(&draft, one);
        read_frames(&draft, frames, functions, count, numbers);
    }
    free(functions);
    free(numbers);
    const uint64_t callers_kept = stint_field(samples, "callers_kept").value
                                      ? stint_field_count(samples, "callers_kept", ALL_CALLERS)
                                      : ALL_CALLERS;
    *data = stint_draft_finish(&draft, (uint32_t)callers_kept);
    return *data != NULL;
}

/* A path has only its own samples, and none of its children's. */
static void *copy_samples(const void *data)
{
    return stint_samples_merge(NULL, data);
}

static void *merge_facts(const void *ours, const void *theirs)
{
    const struct sampling_facts *first = ours ? ours : &(struct sampling_facts){0};
    const struct sampling_facts *second = theirs;
    struct sampling_facts *sum = malloc(sizeof *sum);
    if (sum)
        *sum = (struct sampling_facts){first->ranks + second->ranks,
                                       first->ranks_with_timer + second->ranks_with_timer,
                                       (uint32_t)stint_max(first->rate, second->rate)};
    return sum;
}

/* A snapshot has added up its process's runs, which are all one rank. */
static bool facts_of_rank(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder;
    const struct sampling_facts *facts = own;
    return !facts || (*data = merge_facts(NULL, &(struct sampling_facts){
                                                    1, facts->ranks_with_timer != 0, facts->rate}));
}

static void walk_facts(struct cursor *cursor, void **data)
{
    struct sampling_facts *facts = stint_walk_block(cursor, data, sizeof *facts);
    if (facts) {
        WALK(cursor, facts->ranks);
        WALK(cursor, facts->ranks_with_timer);
        WALK(cursor, facts->rate);
    }
}

static void write_facts(struct json_object object, const void *data)
{
    const struct sampling_facts *facts = data;
    stint_json_member(object, "sampling");
    stint_json_integer(object.out, "{\"rate\":", facts->rate);
    stint_json_integer(object.out, ",\"ranks\":", facts->ranks);
    stint_json_integer(object.out, ",\"ranks_with_timer\":", facts->ranks_with_timer);
    fputc('}', object.out);
}

static bool read_facts(struct fields object, void **data)
{
    const struct fields given = stint_field_object(object, "sampling");
    if (!given.value)
        return true;
    const struct sampling_facts facts = {stint_field_count(given, "ranks", UINT32_MAX),
                                         stint_field_count(given, "ranks_with_timer", UINT32_MAX),
                                         (uint32_t)stint_field_count(given, "rate", UINT32_MAX)};
    *data = merge_facts(NULL, &facts);
    return *data != NULL;
}

const struct section stint_hotspots_sections[] = {
    {.name = "samples",
     .merge = stint_samples_merge,
     .walk = walk_samples,
     .write = write_samples,
     .read = read_samples,
     .release = stint_samples_free,
     .from_snapshot = stint_samples_name,
     .own_part = copy_samples},
    {.name = "sampling",
     .merge = merge_facts,
     .walk = walk_facts,
     .write = write_facts,
     .read = read_facts,
     .from_snapshot = facts_of_rank},
    {0},
};
