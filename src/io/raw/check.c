#include "io/raw/check.h"

#include <string.h>

#include "base/failure.h"
#include "core/names.h"
#include "modules/steps/step_record.h"

enum { MOST_IDLE_THREADS = 1 << 14, LEVEL_BYTES = sizeof(stint_ref) << REF_TABLE_BITS };

/* Null unless the whole record is there. */
static const void *record(const struct raw_copy *copy, uint64_t ref, size_t bytes)
{
    return ref < copy->size / REF_UNIT && bytes <= copy->size - ref * REF_UNIT
               ? stint_resolve(copy->source.arena, (stint_ref)ref)
               : NULL;
}

static stint_ref entry(const struct raw_copy *copy, struct ref_table table, uint32_t index)
{
    stint_ref ref = table.top;
    for (int shift = 2 * REF_TABLE_BITS; ref && shift >= 0; shift -= REF_TABLE_BITS) {
        const stint_ref *level = record(copy, ref, LEVEL_BYTES);
        ref = level ? level[(index >> shift) % (1U << REF_TABLE_BITS)] : 0;
    }
    return ref;
}

static bool spend(struct raw_copy *copy)
{
    return copy->budget && copy->budget--;
}

static bool is_sound_name(const struct raw_copy *copy, stint_ref ref)
{
    const struct name *name = record(copy, ref, sizeof *name);
    return name && name->id > 0 && name->id <= MAX_NAMES &&
           record(copy, ref, offsetof(struct name, text) + name->length + 1U) &&
           stint_name_is_sound(name->text, name->length, name->kind) &&
           (name->text + name->length)[0] == '\0';
}

static bool is_sound_gpu_path(struct raw_copy *copy, uint64_t ref)
{
    const struct gpu_node *node = record(copy, ref, sizeof *node);
    for (stint_ref work = node ? node->newest_work : 0; work; work = node->older_work) {
        node = record(copy, work, sizeof *node);
        if (!node || !spend(copy) || !is_sound_name(copy, node->name))
            return false;
    }
    return node || !ref;
}

static bool has_sound_extras(struct raw_copy *copy, const struct node *node)
{
    const struct extras *extras = record(copy, node->extras, sizeof *extras);
    if (!extras)
        return !node->extras;
    const size_t metered_bytes =
        sizeof(struct metered) + copy->source.header->meter_count * sizeof(struct meter_sums);
    return (!extras->traffic || record(copy, extras->traffic, sizeof(struct traffic))) &&
           (!extras->metered || record(copy, extras->metered, metered_bytes)) &&
           is_sound_gpu_path(copy, extras->gpu);
}

static bool is_sound_step_record(const struct raw_copy *copy, stint_ref ref)
{
    const struct step_record *steps = record(copy, ref, sizeof *steps);
    const uint32_t capacity = copy->source.header->step_bins;
    const size_t bytes =
        stint_block_bytes(capacity) - (stint_bin_stride(capacity) - 1) * sizeof(struct step_bin);
    return steps ? !steps->bins || record(copy, steps->bins, bytes) : !ref;
}

/* `regions` is how many the earlier paths have had. */
static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, uint32_t index,
                          uint32_t *regions)
{
    const stint_ref ref = entry(copy, tree->nodes, index);
    const struct node *node =
        ref % (CACHE_LINE / REF_UNIT) ? NULL : record(copy, ref, sizeof *node);
    if (!node || !spend(copy) || node->number != index + 1 || node->parent_number > index ||
        node->region_index > *regions)
        return false;
    *regions += node->region_index == *regions;
    const struct region *region =
        record(copy, entry(copy, tree->regions, node->region_index), sizeof *region);
    return region && is_sound_step_record(copy, region->steps) &&
           is_sound_name(copy, region->name) && has_sound_extras(copy, node);
}

static struct checked_tree check_tree(struct raw_copy *copy, stint_ref ref)
{
    const struct tree *tree = record(copy, ref, sizeof *tree);
    if (!tree || !is_sound_gpu_path(copy, tree->gpu_top_level)) {
        copy->lost_paths += ref != 0;
        return (struct checked_tree){NULL, 0};
    }
    uint32_t count = 0;
    uint32_t regions = 0;
    while (count < tree->node_count && is_sound_path(copy, tree, count, &regions))
        count++;
    copy->lost_paths += tree->node_count - count;
    return (struct checked_tree){tree, count};
}

static bool is_flag(const bool *flag)
{
    return *(const unsigned char *)flag <= 1;
}

static bool is_sound_metric(const struct metric *metric)
{
    return metric && memchr(metric->name, '\0', sizeof metric->name) &&
           memchr(metric->heading, '\0', sizeof metric->heading) &&
           memchr(metric->unit, '\0', sizeof metric->unit) && metric->form < METRIC_FORMS &&
           metric->role < METRIC_ROLES && is_flag(&metric->has_self) &&
           is_flag(&metric->is_estimate);
}

static bool has_sound_metrics(const struct raw_copy *copy)
{
    const struct arena_header *header = copy->source.header;
    bool is_sound = header->meter_count <= MAX_METERS;
    for (uint32_t i = 0; is_sound && i < header->meter_count; i++)
        is_sound = header->meter_metrics[i] <= NO_METRIC;
    for (uint32_t number = 0; is_sound && number < MAX_METRICS; number++)
        is_sound = !(header->metrics_in_run >> number & 1) ||
                   is_sound_metric(
                       record(copy, entry(copy, header->metrics, number), sizeof(struct metric)));
    return is_sound;
}

const char *raw_check(struct raw_copy *copy)
{
    const struct arena_header *header = copy->source.header;
    if (header->thread_count == 0 ||
        header->thread_count > MOST_IDLE_THREADS + copy->size / CHUNK_BYTES)
        return "its number of threads is impossible";
    if (!has_sound_metrics(copy))
        return "its table of metrics is damaged";
    if (header->steps > MOST_STEPS || header->step_bins > MOST_STEP_BINS ||
        !is_sound_step_record(copy, header->whole_steps))
        return "its steps are damaged";
    copy->budget = copy->size / sizeof(struct gpu_node);
    struct checked_tree *trees = allocate(header->thread_count, sizeof *trees);
    for (uint32_t number = 0; number < header->thread_count; number++)
        trees[number] = check_tree(copy, entry(copy, header->trees, number));
    copy->source.checked = trees;
    return NULL;
}

bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet)
{
    size_t pieces = 0;
    *packet = (struct packet){NULL, 0};
    for (stint_ref ref = first; ref;) {
        const struct blob_piece *piece = record(copy, ref, sizeof *piece);
        if (!piece || piece->length > sizeof piece->bytes || pieces > copy->size / sizeof *piece)
            return false;
        packet->bytes = grow(packet->bytes, pieces++, sizeof piece->bytes);
        memcpy(packet->bytes + packet->size, piece->bytes, piece->length);
        packet->size += piece->length;
        ref = piece->next;
    }
    return true;
}
