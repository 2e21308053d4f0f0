/* What the kokkos module adds to the kinds, the columns, the sections and the reports. */
#include "base/description.h"
#include "modules/kokkos/records.h"

static const struct kind kinds[] = {
    {.word = "kernel", .hue = 320, .has_wall_time = true, .is_users_code = true},
    {.word = "kokkos", .hue = 265, .has_wall_time = true},
    {0},
};

static void *own_copies(const void *data)
{
    return stint_copies_merge(NULL, data);
}

const struct section stint_kokkos_sections[] = {
    [COPIES_SECTION] = {.name = "kokkos_copies",
                        .merge = stint_copies_merge,
                        .walk = stint_copies_walk,
                        .write = stint_copies_write,
                        .read = stint_copies_read,
                        .own_part = own_copies},
    [PEAKS_SECTION] = {.name = "kokkos_peaks",
                       .merge = stint_peaks_merge,
                       .walk = stint_peaks_walk,
                       .write = stint_peaks_write,
                       .read = stint_peaks_read,
                       .from_snapshot = stint_peaks_of_rank},
    {0},
};

static const struct block blocks[] = {{AMONG_FINDINGS, 90, stint_peaks_put}, {0}};

static const char *check_header(struct raw_copy *copy)
{
    const stint_ref ref = *stint_memory_spaces(copy->source.header);
    return !ref || stint_copy_record(copy, ref, sizeof(struct memory_spaces))
               ? NULL
               : "its record of Kokkos's memory is damaged";
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    (void)tree;
    const stint_ref ref = stint_copy_node_record(copy, node, SLOT_OF_kokkos);
    return !ref || stint_copy_record(copy, ref, sizeof(struct copied));
}

static const struct reader reader = {.read_process = stint_peaks_read_process,
                                     .add_to_rows = stint_copies_add_to_rows,
                                     .check_header = check_header,
                                     .is_sound_path = is_sound_path};

static const size_t record_sizes[] = {sizeof(struct memory_spaces), sizeof(struct copied), 0};

const struct description stint_kokkos_description = {
    .name = "kokkos",
    .kinds = kinds,
    .columns = stint_copies_columns,
    .blocks = blocks,
    .sections = stint_kokkos_sections,
    .record_sizes = record_sizes,
    .reader = &reader,
};
