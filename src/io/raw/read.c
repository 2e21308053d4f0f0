/* This file makes a profile from the arena of a process that is running or was cut short. */
#include "io/raw/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/system.h"
#include "base/word_table.h"
#include "core/clock.h"
#include "core/names.h"
#include "format/header.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "profile/pack.h"
#include "profile/snapshot.h"

enum { DEEPEST_SHOWN = 32 };

/* Names are remembered, because the ranks have much the same functions and reading symbols is
 * slow. */
static bool name_functions_once(const struct name **names, size_t count)
{
    static struct word_table known;
    const struct name **fresh = allocate(count, sizeof(const struct name *));
    size_t fresh_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!stint_word_get(&known, names[i]->id))
            fresh[fresh_count++] = names[i];
    need_memory(fresh_count == 0 || stint_name_addresses(fresh, fresh_count));
    for (size_t i = count; i-- > 0;) {
        uint64_t *id = stint_word_at(&known, names[i]->id);
        need_memory(id != NULL);
        if (!*id)
            *id = fresh[--fresh_count]->id;
        names[i] = stint_name_by_id((int)*id);
    }
    free(fresh);
    return true;
}

static const struct name *adopted(const struct name *name)
{
    const struct name *own = stint_name_adopt(name->text, name->length, name->kind);
    need_memory(own != NULL);
    return own;
}

static const struct node *node_at(const struct source *source, uint32_t thread, uint32_t index)
{
    return stint_table_get(source->arena, &source->checked[thread].tree->nodes, index);
}

static struct instant copied_at(const struct source *source)
{
    return source->copied_at;
}

/* Chooses the moment up to which open regions count. The process's last sign of life is a little
 * old, and its trees may show a later moment. */
static void set_present(struct source *source, const struct raw_file *file)
{
    const struct process *process = &file->process;
    source->tick_scale =
        process->seen_tick_scale ? process->seen_tick_scale : source->header->tick_scale;
    source->now = copied_at;
    source->copied_at = process->seen;
    uint64_t *ticks = &source->copied_at.ticks;
    if (file->is_alive && *ticks && source->tick_scale)
        *ticks += (uint64_t)(((stint_wide)stint_elapsed(process->seen_ns, stint_calendar_ns())
                              << TICK_SCALE_BITS) /
                             source->tick_scale);
    for (uint32_t t = 0; t < source->header->thread_count; t++) {
        for (uint32_t i = 0; i < source->checked[t].path_count; i++) {
            const struct node *node = node_at(source, t, i);
            const bool has_ended =
                stint_phase(node->state) == PHASE_CLOSED && node->shortest != NEVER_TIMED;
            const struct extras *extras = stint_resolve(source->arena, node->extras);
            if (node->started != UNTIMED && !(extras && extras->ticks_beside_parent))
                *ticks += stint_elapsed(*ticks, node->started + (has_ended ? node->shortest : 0));
        }
    }
}

/* A parent is older than its children, so the newest open node is the innermost. */
static struct stay stay_of(const struct source *source, uint32_t rank, uint32_t thread)
{
    struct stay stay = {.rank = rank, .thread = thread, .ns = UNTIMED};
    uint32_t number = source->checked[thread].path_count;
    while (number > 0 && stint_phase(node_at(source, thread, number - 1)->state) != PHASE_OPEN)
        number--;
    for (size_t depth = 0; number > 0 && depth < DEEPEST_SHOWN; depth++) {
        const struct node *node = node_at(source, thread, number - 1);
        const struct region *region = stint_table_get(
            source->arena, &source->checked[thread].tree->regions, node->region_index);
        const struct name *name = adopted(stint_resolve(source->arena, region->name));
        if (name->kind == NAME_ANCHOR)
            break;
        if (stint_kind(name->kind)->is_address)
            name_functions_once(&name, 1);
        if (stay.ns == UNTIMED && node->started != UNTIMED) {
            stay.ns = stint_ticks_to_ns(stint_elapsed(node->started, source->copied_at.ticks),
                                        source->tick_scale);
            stay.is_upper_bound = depth > 0;
        }
        char *inner = stay.path;
        number = node->parent_number;
        stay.path = text_of("%s%s%s%s", number && depth + 1 == DEEPEST_SHOWN ? "... > " : "",
                            name->text, inner ? " > " : "", inner ? inner : "");
        free(inner);
    }
    return stay;
}

static struct stay detailed_stay_of(const struct raw_copy *copy, uint32_t rank, uint32_t thread)
{
    struct stay stay = stay_of(&copy->source, rank, thread);
    size_t length = 0;
    FILE *out = open_memstream(&stay.detail, &length);
    need_memory(out != NULL);
    for (unsigned slot = 0; slot < MAX_MODULES && ftell(out) == 0; slot++)
        if (stint_reader(slot)->put_stay)
            stay.ago_ns = stint_reader(slot)->put_stay(out, copy, thread);
    need_memory(fclose(out) == 0);
    for (unsigned slot = 0; slot < MAX_MODULES && !stay.stack; slot++)
        if (stint_reader(slot)->stack_of)
            stay.stack = stint_reader(slot)->stack_of(&copy->source, thread);
    return stay;
}

/* A program that marks nothing gets its one region only at its end, so here it lacks the row that
 * tells how long it ran. */
static void add_whole_program(const struct process *process, struct snapshot *snapshot)
{
    struct builder builder;
    if (!process->is_unmarked || snapshot->thread_count == 0 || stint_snapshot_has_rows(snapshot))
        return;
    const struct name *name = stint_name_make("", "(whole program)", NAME_REGION);
    need_memory(name && stint_builder_open(&builder, &snapshot->threads[0], 1));
    stint_builder_path(&builder, NO_PARENT, stint_builder_region(&builder, name));
    struct thread_figures *figures = &builder.thread->paths[0].figures;
    figures->count[COUNT_OPEN] = 1;
    figures->ns[TIME_TOTAL] = figures->ns[TIME_SELF] =
        stint_elapsed(process->began_ns, process->seen_ns);
    builder.thread->regions[0].figures = *figures;
    stint_builder_close(&builder);
}

/* Returns false if the earlier runs are damaged. */
static bool take_all_runs(const struct raw_copy *copy, struct snapshot *whole)
{
    struct snapshot present;
    struct snapshot earlier = {0};
    struct packet packet;
    need_memory(stint_snapshot_take(&copy->source, &present));
    for (uint32_t t = 0; t < present.thread_count; t++)
        for (uint32_t i = 0; i < present.threads[t].region_count; i++)
            present.threads[t].regions[i].name = adopted(present.threads[t].regions[i].name);
    const bool is_whole = raw_blob(copy, copy->source.header->process.earlier_runs, &packet) &&
                          (packet.size == 0 || stint_snapshot_unpack(packet, &earlier));
    *whole = (struct snapshot){0};
    need_memory(stint_snapshot_append(whole, &earlier) &&
                stint_snapshot_continue(whole, &present) &&
                stint_snapshot_rename(whole, name_functions_once));
    stint_snapshot_free(&present);
    stint_snapshot_free(&earlier);
    free(packet.bytes);
    return is_whole;
}

static void add_notes(const struct raw_copy *copy, struct profile *profile)
{
    enum { MOST_NOTES = 2048 };
    struct packet packet;
    raw_blob(copy, copy->source.header->process.notes, &packet);
    const char *notes = (const char *)packet.bytes;
    for (size_t at = 0; at + 1 < packet.size && stint_notes_of(profile).count < MOST_NOTES;) {
        const size_t value = at + 2 + strnlen(notes + at + 1, packet.size - at - 1);
        const size_t end =
            value < packet.size ? value + strnlen(notes + value, packet.size - value) : value;
        if (end >= packet.size || packet.bytes[at] > NOTE_HOST)
            break;
        need_memory(stint_notes_set(profile, (enum note_kind)packet.bytes[at], profile->lowest_rank,
                                    notes + at + 1, notes + value));
        at = end + 1;
    }
    free(packet.bytes);
}

static void describe(const struct raw_file *file, const struct raw_copy *copy,
                     struct profile *profile)
{
    const struct process *process = &file->process;
    add_notes(copy, profile);
    need_memory(stint_notes_set_date(profile, (time_t)(process->began_ns / 1000000000)));
    profile->total[TOTAL_ERRORS] = process->errors;
    profile->total[TOTAL_WARNINGS] = process->warnings;
    profile->total[TOTAL_RANKS_WITH_CPU_TIME] = process->has_cpu_time != 0;
    profile->total[TOTAL_RANKS_WITH_WRAPPERS] = process->has_wrappers != 0;
    profile->total[TOTAL_RANKS_WITH_HOOKS] = process->has_hooks != 0;
    profile->total[TOTAL_RANKS_CUT_SHORT] = !file->is_alive;
}

const char *read_raw(struct raw_file *file, struct profile *profile, struct positions *positions)
{
    struct raw_copy copy;
    struct snapshot snapshot;
    const char *obstacle = raw_file_copy(file, &copy);
    if (!obstacle) {
        need_memory(stint_header_create());
        set_present(&copy.source, file);
        const bool has_earlier_runs = take_all_runs(&copy, &snapshot);
        add_whole_program(&file->process, &snapshot);
        need_memory(stint_profile_of_rank(&snapshot, file->process.rank, profile));
        stint_snapshot_free(&snapshot);
        describe(file, &copy, profile);
        positions_add_process(positions, file,
                              !has_earlier_runs || copy.lost_paths || file->process.lacks_chunks);
        for (uint32_t t = 0; t < copy.source.header->thread_count; t++)
            positions_add_stay(positions, detailed_stay_of(&copy, file->process.rank, t));
    }
    raw_copy_free(&copy);
    return obstacle;
}
