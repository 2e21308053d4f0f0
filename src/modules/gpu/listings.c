/* The views `gpus`, with a row for each rank and device, and `gpu_idle`, with one for each path. */
#include <stdlib.h>

#include "modules/gpu/sections.h"

#define IF_EMPTY "This profile has no GPU work. Run the program under gptl run --gpu."

static const struct listing_column gpu_columns[] = {
    {"rank", "rank", FORM_FIGURE, UNIT_RANK},
    {"host", "host", .form = FORM_TEXT},
    {"device", "device", FORM_FIGURE, UNIT_COUNT},
    {"model", "model", .form = FORM_TEXT},
    {"uuid", "uuid", .form = FORM_TEXT},
    {"visible", "visible", FORM_FIGURE, UNIT_COUNT},
    {"sharers", "sharers", FORM_FIGURE, UNIT_COUNT},
    {"busy_s", "busy", FORM_FIGURE, UNIT_TIME},
    {"idle_s", "idle", FORM_FIGURE, UNIT_TIME},
    {"short_gaps_s", "short gaps", FORM_FIGURE, UNIT_TIME},
    {"peak_bytes", "peak", FORM_FIGURE, UNIT_BYTES},
    {0},
};

static bool list_gpus(const struct profile *profile, struct listing_sink *sink)
{
    const struct gpus *gpus = stint_section_data(profile->sections, GPUS_SECTION);
    for (uint32_t i = 0; gpus && i < gpus->count; i++) {
        const struct gpu_use *use = &gpus->uses[i];
        const uint64_t *of = use->device.of;
        const struct listing_cell cells[] = {
            stint_exact_cell(use->rank, true),
            stint_text_cell(use->host),
            stint_exact_cell(use->number, true),
            stint_text_cell(use->device.model),
            stint_text_cell(use->device.uuid),
            stint_exact_cell(use->visible, use->visible != 0),
            stint_exact_cell(stint_gpu_sharers(gpus, use), *use->device.uuid != '\0'),
            stint_exact_cell(of[DEVICE_BUSY], true),
            stint_exact_cell(of[DEVICE_IDLE], true),
            stint_exact_cell(of[DEVICE_SHORT_GAPS], true),
            stint_exact_cell(of[DEVICE_PEAK_BYTES], of[DEVICE_PEAK_BYTES] != 0)};
        sink->add_row(sink, cells, 1);
    }
    if (gpus && gpus->count == MOST_USES)
        fprintf(sink->notes, "Only the first %d rows, by host, are kept.\n", MOST_USES);
    return true;
}

static const struct listing_column idle_columns[] = {
    {"path", "path", .form = FORM_PATH},
    {"idle_s", "GPU idle", FORM_FIGURE, UNIT_TIME},
    {"launches", "launches", FORM_FIGURE, UNIT_COUNT},
    {"launch_s", "in launches", FORM_FIGURE, UNIT_TIME},
    {0},
};

struct path_side {
    uint32_t path;
    const struct host_side *side;
};

static int by_idle_time(const void *a, const void *b)
{
    const struct path_side *first = a;
    const struct path_side *second = b;
    if (first->side->idle_ns != second->side->idle_ns)
        return stint_order_of(second->side->idle_ns, first->side->idle_ns);
    return stint_order_of(first->path, second->path);
}

static double weight_of(const struct host_side *side)
{
    return (double)side->idle_ns + (double)side->launch_ns;
}

static bool list_idle_time(const struct profile *profile, struct listing_sink *sink)
{
    struct path_side *rows = calloc(profile->paths.count + 1, sizeof *rows);
    if (!rows)
        return false;
    size_t count = 0;
    double whole = 0;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        rows[count] = (struct path_side){
            i, stint_section_data(profile->paths.rows[i].sections, HOST_SIDE_SECTION)};
        if (rows[count].side)
            whole += weight_of(rows[count++].side);
    }
    qsort(rows, count, sizeof *rows, by_idle_time);
    for (const struct path_side *row = rows; row < rows + count; row++) {
        const struct listing_cell cells[] = {stint_exact_cell(row->path, true),
                                             stint_exact_cell(row->side->idle_ns, true),
                                             stint_exact_cell(row->side->launches, true),
                                             stint_exact_cell(row->side->launch_ns, true)};
        sink->add_row(sink, cells, whole > 0 ? weight_of(row->side) / whole : 1);
    }
    if (count)
        fputs("Each figure is the path's own, summed over ranks and devices.\n", sink->notes);
    free(rows);
    return true;
}

const struct listing stint_gpu_listings[] = {
    {.name = "gpus", .columns = gpu_columns, .list = list_gpus, .if_empty = IF_EMPTY},
    {.name = "gpu_idle", .columns = idle_columns, .list = list_idle_time, .if_empty = IF_EMPTY},
    {0},
};
