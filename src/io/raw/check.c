/* This file checks every reference in a copy of another process's arena, before the snapshot code
 * follows it. */
#include "io/raw/file.h"

#include <string.h>

#include "base/failure.h"

enum { MOST_IDLE_THREADS = 1 << 14 };

static bool has_sound_extras(struct raw_copy *copy, const struct node *node)
{
    const struct extras *extras = stint_copy_record(copy, node->extras, sizeof *extras);
    if (!extras)
        return !node->extras;
    const size_t metered_bytes =
        sizeof(struct metered) + copy->source.header->meter_count * sizeof(struct meter_sums);
    return !extras->metered || stint_copy_record(copy, extras->metered, metered_bytes);
}

static bool are_records_sound(struct raw_copy *copy, const struct tree *tree,
                              const struct node *node)
{
    for (unsigned slot = 0; slot < MAX_MODULES; slot++) {
        const struct reader *reader = stint_reader(slot);
        if (reader->is_sound_path && !reader->is_sound_path(copy, tree, node))
            return false;
    }
    return true;
}

static bool is_sound_tree(struct raw_copy *copy, const struct tree *tree)
{
    for (unsigned slot = 0; slot < MAX_MODULES; slot++)
        if (stint_reader(slot)->is_sound_tree && !stint_reader(slot)->is_sound_tree(copy, tree))
            return false;
    return true;
}

/* `regions` counts the regions that the earlier paths have used. */
static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, uint32_t index,
                          uint32_t *regions)
{
    const stint_ref ref = stint_copy_entry(copy, tree->nodes, index);
    const struct node *node =
        ref % (CACHE_LINE / REF_UNIT) ? NULL : stint_copy_record(copy, ref, sizeof *node);
    if (!node || !stint_copy_spend(copy) || node->number != index + 1 ||
        node->parent_number > index || node->region_index > *regions)
        return false;
    *regions += node->region_index == *regions;
    const struct region *region = stint_copy_record(
        copy, stint_copy_entry(copy, tree->regions, node->region_index), sizeof *region);
    return region && stint_copy_has_name(copy, region->name) && has_sound_extras(copy, node) &&
           are_records_sound(copy, tree, node);
}

static struct checked_tree check_tree(struct raw_copy *copy, stint_ref ref)
{
    const struct tree *tree =
        ref % (CACHE_LINE / REF_UNIT) ? NULL : stint_copy_record(copy, ref, sizeof *tree);
    if (!tree || !is_sound_tree(copy, tree)) {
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
        is_sound =
            !(header->metrics_in_run >> number & 1) ||
            is_sound_metric(stint_copy_record(copy, stint_copy_entry(copy, header->metrics, number),
                                              sizeof(struct metric)));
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
    copy->budget = copy->size / CACHE_LINE;
    for (unsigned slot = 0; slot < MAX_MODULES; slot++) {
        const char *damage =
            stint_reader(slot)->check_header ? stint_reader(slot)->check_header(copy) : NULL;
        if (damage)
            return damage;
    }
    struct checked_tree *trees = allocate(header->thread_count, sizeof *trees);
    for (uint32_t number = 0; number < header->thread_count; number++)
        trees[number] = check_tree(copy, stint_copy_entry(copy, header->trees, number));
    copy->source.checked = trees;
    return NULL;
}

bool raw_blob(const struct raw_copy *copy, stint_ref first, struct packet *packet)
{
    size_t pieces = 0;
    *packet = (struct packet){NULL, 0};
    for (stint_ref ref = first; ref;) {
        const struct blob_piece *piece = stint_copy_record(copy, ref, sizeof *piece);
        if (!piece || piece->length > sizeof piece->bytes || pieces > copy->size / sizeof *piece)
            return false;
        packet->bytes = grow(packet->bytes, pieces++, sizeof piece->bytes);
        memcpy(packet->bytes + packet->size, piece->bytes, piece->length);
        packet->size += piece->length;
        ref = piece->next;
    }
    return true;
}
