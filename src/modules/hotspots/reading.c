/* Reads the tallies into a snapshot's paths, and checks them in a raw file. */
#include "modules/hotspots/reading.h"

#include <stdlib.h>

#include "modules/hotspots/samples.h"

/* A stack is no deeper than this, unless its file is damaged. */
enum { DEEPEST_STACK = 256 };

/* The samples of no region go to one that spans the run, if there is one. */
struct cover {
    uint32_t thread, path; /* The path is a node's number, or 0 if there is none. */
    bool takes_thread_zero;
};

const char *stint_pseudo_name(struct code code)
{
    static const char *const names[PSEUDO_FUNCTIONS] = {[CUT_CALLERS] = CUT_CALLERS_NAME,
                                                        [IN_KERNEL] = IN_KERNEL_NAME,
                                                        [BLOCKED] = BLOCKED_NAME,
                                                        [NOT_SAMPLED] = NOT_SAMPLED_NAME,
                                                        [OTHER_CODE] = OTHER_CODE_NAME};
    return !code.file && code.offset < PSEUDO_FUNCTIONS ? names[code.offset] : NULL;
}

struct address stint_code_address(const struct source *source, struct code code)
{
    struct address address = {"", 0, 0};
    if (code.file) {
        stint_address_parse(stint_resolve(source->arena, code.file), &address);
        address.offset = code.offset;
    }
    return address;
}

static const struct tally *tally_at(const struct source *source, uint32_t index)
{
    return stint_table_get(source->arena, &stint_sample_log(source->header)->tallies, index);
}

static const struct name *name_of(const struct source *source, const struct tree *tree,
                                  const struct node *node)
{
    const struct region *region =
        stint_table_get(source->arena, &tree->regions, node->region_index);
    return stint_resolve(source->arena, region->name);
}

/* Thread 0's own samples of no region lie before or after its implicit root. */
static struct cover cover_of(const struct source *source)
{
    const struct sample_log *log = stint_sample_log(source->header);
    if (LOAD(log->whole_path))
        return (struct cover){LOAD(log->whole_thread), LOAD(log->whole_path), true};
    const struct tree *tree = source->checked
                                  ? source->checked[0].tree
                                  : stint_table_get(source->arena, &source->header->trees, 0);
    const uint32_t count = source->checked ? source->checked[0].path_count
                           : tree          ? ACQUIRE(tree->node_count)
                                           : 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct node *node = stint_table_get(source->arena, &tree->nodes, i);
        if (!node->parent_number && LOAD(name_of(source, tree, node)->kind) == NAME_IMPLICIT_ROOT)
            return (struct cover){0, i + 1, false};
    }
    return (struct cover){0};
}

static bool is_covered(const struct tally *tally, struct cover cover)
{
    return !tally->path && cover.path && (cover.takes_thread_zero || tally->thread != 0);
}

static uint64_t time_of(const struct source *source, const struct tally *tally,
                        const struct name *name)
{
    return ACQUIRE(tally->resets) < stint_latest_reset(source->header, name) ? 0 : LOAD(tally->ns);
}

static uint32_t add_code(struct samples_draft *draft, const struct source *source, uint32_t caller,
                         struct code code, uint64_t ns)
{
    const struct address address = stint_code_address(source, code);
    const struct sampled_function instruction = {
        .name = stint_draft_text(draft, stint_pseudo_name(code)),
        .library = stint_draft_text(draft, address.path),
        .build = address.build,
        .offset = address.offset};
    return stint_draft_frame(draft, caller, instruction, NULL, ns);
}

/* This is a list of tallies of one path, and what is known of its calls so far. */
struct gathering {
    const struct source *source;
    struct samples_draft draft;
    struct word_table frames; /* By a call's number, 1 + its frame. */
};

static void add_tally(struct gathering *gathering, const struct tally *tally, uint64_t ns)
{
    const struct source *source = gathering->source;
    const struct ref_table *calls = &stint_sample_log(source->header)->calls;
    uint32_t fresh[DEEPEST_STACK];
    size_t count = 0;
    uint32_t number = tally->caller;
    if (ns == 0)
        return;
    for (; number && !stint_word_get(&gathering->frames, number) && count < DEEPEST_STACK;
         number = ((const struct call *)stint_table_get(source->arena, calls, number - 1))->caller)
        fresh[count++] = number;
    uint32_t frame = number ? (uint32_t)stint_word_get(&gathering->frames, number) - 1 : NO_PARENT;
    while (count-- > 0) {
        const struct call *call = stint_table_get(source->arena, calls, fresh[count] - 1);
        uint64_t *known = stint_word_at(&gathering->frames, fresh[count]);
        frame = add_code(&gathering->draft, source, frame, call->code, 0);
        if (known)
            *known = frame + 1U;
    }
    add_code(&gathering->draft, source, frame, tally->code, ns);
}

static bool hang(struct gathering *gathering, struct section_list **list)
{
    const bool is_empty = !gathering->draft.samples.frame_count && !gathering->draft.has_failed;
    stint_word_table_release(&gathering->frames);
    if (is_empty)
        return true;
    gathering->draft.samples.is_unnamed = true;
    struct samples *samples = stint_draft_finish(&gathering->draft, ALL_CALLERS);
    return samples && stint_section_set(list, SAMPLES_SECTION, samples);
}

/* Time that is blocked outside every region, as in MPI_Init, is no part of the run. */
static bool read_process(const struct source *source, struct snapshot *snapshot)
{
    const struct sample_log *log = stint_sample_log(source->header);
    const struct sampling_facts facts = {1, LOAD(log->uses_timer) != 0, LOAD(log->rate)};
    if (!facts.rate)
        return true;
    const struct cover cover = cover_of(source);
    const bool is_unmarked = LOAD(source->header->process.is_unmarked);
    struct gathering gathering = {.source = source};
    for (uint32_t i = 0, count = ACQUIRE(log->tally_count); i < count; i++) {
        const struct tally *tally = tally_at(source, i);
        if (!tally->path && !is_covered(tally, cover) &&
            (is_unmarked || !stint_is_pseudo_code(tally->code, BLOCKED)))
            add_tally(&gathering, tally, time_of(source, tally, NULL));
    }
    return hang(&gathering, &snapshot->sections) &&
           stint_section_add(&snapshot->sections, SAMPLING_SECTION, &facts);
}

/* The tallies of one tree, as a list for each path. */
struct sorted_tallies {
    uint32_t *first; /* For each path, 1 + its first tally, or 0. */
    uint32_t *next;  /* For each tally, 1 + the next of its path, or 0. */
    struct path_times *times;
};

static const struct name *name_of_path(const struct thread_snapshot *thread, uint32_t path)
{
    return thread->regions[thread->paths[path].region].name;
}

static void sort_into_paths(const struct tree_reading *reading, uint32_t count,
                            const struct sorted_tallies *sorted)
{
    const struct thread_snapshot *thread = reading->thread;
    const uint32_t number = (uint32_t)(thread - reading->snapshot->threads);
    const struct cover cover = cover_of(reading->source);
    for (uint32_t i = 0; i < count; i++) {
        const struct tally *tally = tally_at(reading->source, i);
        const bool is_adopted = is_covered(tally, cover);
        const uint32_t path = (is_adopted ? cover.path : tally->path) - 1;
        if ((is_adopted ? cover.thread : tally->thread) != number || path >= reading->node_count)
            continue;
        const uint64_t ns =
            is_adopted ? 0 : time_of(reading->source, tally, name_of_path(thread, path));
        struct path_times *times = &sorted->times[path];
        const bool is_unplaced =
            ns && !tally->caller && stint_is_pseudo_code(tally->code, IN_KERNEL);
        uint64_t *sum = is_unplaced                                  ? &times->kernel_ns
                        : stint_is_pseudo_code(tally->code, BLOCKED) ? &times->blocked_ns
                                                                     : &times->sampled_ns;
        *sum = stint_saturating_sum(*sum, ns);
        if (!is_unplaced) {
            sorted->next[i] = sorted->first[path];
            sorted->first[path] = i + 1;
        }
    }
}

/* A function's time belongs to the region above it, as its samples do. */
static void add_self_times(const struct tree_reading *reading, struct path_times *times)
{
    const struct thread_snapshot *thread = reading->thread;
    for (uint32_t i = reading->node_count; i-- > 0;) {
        const struct snapshot_path *path = &thread->paths[i];
        times[i].self_ns += path->figures.ns[TIME_SELF];
        if (!stint_kind_of(&thread->regions[path->region])->is_address)
            continue;
        if (path->parent != NO_PARENT)
            times[path->parent].self_ns += times[i].self_ns;
        times[i].self_ns = 0;
    }
}

static bool gather_paths(const struct tree_reading *reading, const struct sorted_tallies *sorted)
{
    const struct tally in_kernel = {.code = stint_pseudo_code(IN_KERNEL)};
    bool ok = true;
    for (uint32_t path = 0; ok && path < reading->node_count; path++) {
        struct gathering gathering = {.source = reading->source};
        for (uint32_t i = sorted->first[path]; i; i = sorted->next[i - 1]) {
            const struct tally *tally = tally_at(reading->source, i - 1);
            const struct name *name = tally->path ? name_of_path(reading->thread, path) : NULL;
            add_tally(&gathering, tally, time_of(reading->source, tally, name));
        }
        add_tally(&gathering, &in_kernel, sorted->times[path].kernel_ns);
        ok = hang(&gathering, &reading->thread->paths[path].sections);
    }
    return ok;
}

static bool add_to_rows(const struct tree_reading *reading)
{
    const struct sample_log *log = stint_sample_log(reading->source->header);
    const uint32_t count = ACQUIRE(log->tally_count);
    const uint32_t rate = LOAD(log->rate);
    if (count == 0 || rate == 0)
        return true;
    const size_t paths = (size_t)reading->node_count + 1;
    const struct sorted_tallies sorted = {calloc(paths, sizeof *sorted.first),
                                          calloc(count, sizeof *sorted.next),
                                          calloc(paths, sizeof *sorted.times)};
    bool ok = sorted.first && sorted.next && sorted.times;
    if (ok) {
        sort_into_paths(reading, count, &sorted);
        add_self_times(reading, sorted.times);
        stint_place_kernel_time(sorted.times, reading->node_count, 1000000000 / rate);
        ok = gather_paths(reading, &sorted);
    }
    free(sorted.first);
    free(sorted.next);
    free(sorted.times);
    return ok;
}

static bool is_sound_code(const struct raw_copy *copy, struct code code)
{
    return !code.file || stint_copy_has_name(copy, code.file);
}

static bool is_sound_stack(const struct raw_copy *copy, stint_ref ref)
{
    const struct latest_stack *latest = stint_copy_record(copy, ref, sizeof *latest);
    bool is_sound = latest && latest->count <= LATEST_FRAMES;
    for (uint32_t i = 0; is_sound && i < latest->count; i++)
        is_sound = is_sound_code(copy, latest->code[i]);
    return is_sound || !ref;
}

/* The copy is this process's own, so it keeps the records that are sound. The latest may have been
 * half made, and damage to the samples must not cost the timings. */
static const char *check_header(struct raw_copy *copy)
{
    struct sample_log *log = stint_sample_log(copy->source.header);
    uint32_t calls = 0;
    uint32_t tallies = 0;
    for (; calls < log->call_count && calls < MAX_CALLS; calls++) {
        const struct call *call =
            stint_copy_record(copy, stint_copy_entry(copy, log->calls, calls), sizeof *call);
        if (!call || call->caller > calls || !is_sound_code(copy, call->code))
            break;
    }
    for (; tallies < log->tally_count && tallies < MAX_TALLIES; tallies++) {
        const struct tally *tally =
            stint_copy_record(copy, stint_copy_entry(copy, log->tallies, tallies), sizeof *tally);
        if (!tally || tally->caller > calls || !is_sound_code(copy, tally->code))
            break;
    }
    log->tally_count = tallies;
    for (uint32_t i = 0; log->latest_stacks.top && i <= copy->source.header->thread_count; i++)
        if (!is_sound_stack(copy, stint_copy_entry(copy, log->latest_stacks, i)))
            log->latest_stacks.top = 0;
    return NULL;
}

const struct reader stint_hotspots_reader = {.read_process = read_process,
                                             .add_to_rows = add_to_rows,
                                             .stack_of = stint_latest_stack_text,
                                             .check_header = check_header};
