/* Locates code in its files, and keeps the calls and the tallies within their limits. */
#include "modules/hotspots/recording.h"

#include "base/word_table.h"
#include "core/names.h"
#include "core/run.h"
#include "format/header.h"

/* Past the first limit new tallies lose their callers, and past the second their code too. */
enum { TALLIES_WITH_CALLERS = MAX_TALLIES / 4 * 3, TALLIES_WITH_CODE = MAX_TALLIES / 16 * 15 };
enum { MAX_SEGMENTS = 512 };

static struct known_segment {
    struct segment extent;
    uintptr_t bias;
    stint_ref file;
} segments[MAX_SEGMENTS];
static size_t segment_count;

/* The calls last as long as the process, and the rest as long as the run. */
static struct pool call_pool, run_pool;
static struct word_table call_index, tally_index;

static const struct known_segment *known_segment_of(uintptr_t code)
{
    for (const struct known_segment *known = segments; known < segments + segment_count; known++)
        if (code >= known->extent.start && code < known->extent.end)
            return known;
    return NULL;
}

static void meet(uintptr_t code)
{
    if (known_segment_of(code) || segment_count == MAX_SEGMENTS)
        return;
    struct address file;
    const struct segment extent = stint_address_of_code(code, &file);
    const uintptr_t bias = code - file.offset;
    file.offset = 0;
    const struct name *name = extent.end ? stint_address_name(&file) : NULL;
    if (!name)
        return;
    segments[segment_count++] = (struct known_segment){extent, bias, stint_name_ref(name->id)};
    stint_unwinder_add_file(&file, bias);
}

void stint_forget_code(void)
{
    segment_count = 0;
    stint_unwinder_forget_files();
}

void stint_locate_stack(const struct stopped_thread *thread, struct located_stack *stack)
{
    struct unwound_stack unwound;
    stint_unwind(thread, meet, &unwound);
    for (stack->count = 0; stack->count < unwound.count; stack->count++) {
        const uintptr_t code = unwound.code[stack->count];
        const struct known_segment *known = known_segment_of(code);
        const bool is_in_file = known && code - known->bias <= UINT32_MAX;
        /* An unwinding that has gone astray ends in what is no code. */
        if (!is_in_file && stack->count > 0 && stack->count + 1 == unwound.count) {
            unwound.is_cut = true;
            break;
        }
        stack->code[stack->count] = is_in_file
                                        ? (struct code){known->file, (uint32_t)(code - known->bias)}
                                        : stint_pseudo_code(IN_NO_FILE);
    }
    if (unwound.is_cut)
        stack->code[stack->count++] = stint_pseudo_code(CUT_CALLERS);
}

static uint64_t key_of(struct code code, uint32_t caller)
{
    return stint_mix((uint64_t)code.file << 32 | code.offset, caller) | 1;
}

/* Returns 0 if there is no room for the call. The last place is kept for CUT_CALLERS. */
static uint32_t call_number(struct code code, uint32_t caller)
{
    struct sample_log *log = stint_sample_log(stint_header());
    const uint32_t known = (uint32_t)stint_word_get(&call_index, key_of(code, caller));
    if (known || log->call_count + !stint_is_pseudo_code(code, CUT_CALLERS) >= MAX_CALLS)
        return known;
    const stint_ref ref = stint_pool_take(&call_pool, sizeof(struct call));
    uint64_t *number = ref ? stint_word_at(&call_index, key_of(code, caller)) : NULL;
    if (!number)
        return 0;
    *(struct call *)stint_at(ref) = (struct call){code, caller};
    if (!stint_table_set(&log->calls, &call_pool, log->call_count, ref))
        return 0;
    PUBLISH(log->call_count, log->call_count + 1);
    *number = log->call_count;
    return log->call_count;
}

static uint32_t cut_callers(void)
{
    return call_number(stint_pseudo_code(CUT_CALLERS), 0);
}

uint32_t stint_record_callers(const struct code *code, size_t count)
{
    uint32_t caller = 0;
    for (size_t i = count; i-- > 0;) {
        /* A function that calls itself from one place needs one call, however deep it goes. */
        if (i + 1 < count && memcmp(&code[i], &code[i + 1], sizeof *code) == 0)
            continue;
        caller = call_number(code[i], caller);
        if (!caller)
            return cut_callers();
    }
    return caller;
}

/* Finds the tally, or makes it if there are fewer than `limit`. */
static struct tally *tally_like(struct tally wanted, uint32_t limit)
{
    struct sample_log *log = stint_sample_log(stint_header());
    const uint64_t key =
        stint_mix(key_of(wanted.code, wanted.caller), (uint64_t)wanted.thread << 32 | wanted.path) |
        1;
    const stint_ref known = (stint_ref)stint_word_get(&tally_index, key);
    if (known || log->tally_count >= limit)
        return stint_at(known);
    const stint_ref ref = stint_pool_take(&run_pool, sizeof wanted);
    uint64_t *entry = ref ? stint_word_at(&tally_index, key) : NULL;
    if (!entry)
        return NULL;
    *(struct tally *)stint_at(ref) = wanted;
    if (!stint_table_set(&log->tallies, &run_pool, log->tally_count, ref))
        return NULL;
    PUBLISH(log->tally_count, log->tally_count + 1);
    *entry = ref;
    return stint_at(ref);
}

void stint_record_time(const struct sample_home *home, uint32_t caller, struct code code,
                       uint64_t ns)
{
    const uint64_t latest_reset = stint_latest_reset(stint_header(), home->name);
    if (ns == 0 || home->run != LOAD(stint_run.serial) || home->resets < latest_reset)
        return;
    struct tally wanted = {0, home->resets, code, caller, home->thread, home->path};
    struct tally *tally = tally_like(wanted, TALLIES_WITH_CALLERS);
    if (!tally) {
        wanted.caller = caller ? cut_callers() : 0;
        tally = tally_like(wanted, TALLIES_WITH_CODE);
    }
    if (!tally) {
        wanted.caller = 0;
        wanted.code = stint_pseudo_code(OTHER_CODE);
        tally = tally_like(wanted, MAX_TALLIES);
    }
    if (!tally)
        return;
    STORE(tally->ns, ns + (tally->resets < latest_reset ? 0 : tally->ns));
    PUBLISH(tally->resets, home->resets);
}

void stint_record_latest(uint32_t thread, const struct located_stack *stack)
{
    struct ref_table *table = &stint_sample_log(stint_header())->latest_stacks;
    struct latest_stack *latest = stint_table_get(stint_own_arena(), table, thread + 1);
    if (!latest) {
        const stint_ref ref = stint_pool_take(&run_pool, sizeof *latest);
        if (!ref || !stint_table_set(table, &run_pool, thread + 1, ref))
            return;
        latest = stint_at(ref);
    }
    STORE(latest->changes, latest->changes + 1);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    latest->count = 0;
    for (size_t i = 0; i < stack->count; i++) {
        if (i > 0 && memcmp(&stack->code[i], &stack->code[i - 1], sizeof *stack->code) == 0)
            continue;
        if (latest->count == LATEST_FRAMES)
            latest->code[LATEST_FRAMES - 1] = stint_pseudo_code(CUT_CALLERS);
        else
            latest->code[latest->count++] = stack->code[i];
    }
    PUBLISH(latest->changes, latest->changes + 1);
}

void stint_records_clear(void)
{
    struct sample_log *log = stint_sample_log(stint_header());
    STORE(log->tally_count, 0);
    STORE(log->tallies.top, 0);
    STORE(log->latest_stacks.top, 0);
    STORE(log->whole_path, 0);
    stint_word_table_release(&tally_index);
    stint_pool_release(run_pool);
    run_pool = (struct pool){0};
}
