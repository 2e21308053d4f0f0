/* Takes the use of each device from the arena into a profile, and merges, packs and stores it and
 * the host's side of each row. */
#include "modules/gpu/sections.h"

#include <stdlib.h>
#include <string.h>

#include "io/json/document.h"
#include "io/json/values.h"

static const struct {
    const char *key;
    bool is_time;
} figures[DEVICE_FIGURES] = {[DEVICE_RECORDS] = {"records", false},
                             [DEVICE_BUSY] = {"busy_s", true},
                             [DEVICE_IDLE] = {"idle_s", true},
                             [DEVICE_SHORT_GAPS] = {"short_gaps_s", true},
                             [DEVICE_PEAK_BYTES] = {"peak_bytes", false}};

static struct gpus *new_gpus(size_t room)
{
    return calloc(1, sizeof(struct gpus) + room * sizeof(struct gpu_use));
}

/* The text need not be terminated, since it may come from a damaged file. */
static void set_text(char text[GPU_TEXT_BYTES], const char *value)
{
    snprintf(text, GPU_TEXT_BYTES, "%.*s", GPU_TEXT_BYTES - 1, value ? value : "");
}

static void read_devices(const struct gpu_process *process, struct gpus *gpus)
{
    const uint32_t visible = (uint32_t)stint_min(ACQUIRE(process->device_count), MAX_DEVICES);
    for (uint32_t number = 0; number < MAX_DEVICES; number++) {
        const struct gpu_device *device = &process->devices[number];
        if (!LOAD(device->of[DEVICE_RECORDS]))
            continue;
        struct gpu_use *use = &gpus->uses[gpus->count++];
        *use = (struct gpu_use){.number = number, .visible = visible};
        set_text(use->host, process->host);
        set_text(use->device.model, number < visible ? device->model : NULL);
        set_text(use->device.uuid, number < visible ? device->uuid : NULL);
        for (int i = 0; i < DEVICE_FIGURES; i++)
            use->device.of[i] = LOAD(device->of[i]);
    }
}

bool stint_gpus_read_process(const struct source *source, struct snapshot *snapshot)
{
    const struct gpu_process *process =
        stint_resolve(source->arena, ACQUIRE(stint_gpu_header(source->header)->process));
    if (!process || !(LOAD(source->header->metrics_in_run) & stint_metric_bit(METRIC_GPU_TIME)))
        return true;
    struct gpus *gpus = new_gpus(MAX_DEVICES);
    if (!gpus)
        return false;
    gpus->ranks_with_cuda = LOAD(process->is_attached) != 0;
    if (LOAD(process->reset_at) == LOAD(source->header->reset_at)) {
        gpus->launches = LOAD(process->launches);
        gpus->launch_ns = stint_ticks_to_ns(LOAD(process->launch_ticks), source->tick_scale);
        read_devices(process, gpus);
    }
    return stint_section_set(&snapshot->sections, GPUS_SECTION, gpus);
}

static int order_of_uses(const struct gpu_use *first, const struct gpu_use *second)
{
    const int by_host = strcmp(first->host, second->host);
    if (by_host || first->rank != second->rank)
        return by_host ? by_host : stint_order_of(first->rank, second->rank);
    return stint_order_of(first->number, second->number);
}

/* Two uses of one device by one rank are those of successive runs. */
static void add_use(struct gpu_use *sum, const struct gpu_use *more)
{
    sum->visible = (uint32_t)stint_max(sum->visible, more->visible);
    if (strcmp(more->device.uuid, sum->device.uuid) > 0) {
        set_text(sum->device.uuid, more->device.uuid);
        set_text(sum->device.model, more->device.model);
    }
    for (int i = 0; i < DEVICE_FIGURES; i++)
        sum->device.of[i] = i == DEVICE_PEAK_BYTES
                                ? stint_max(sum->device.of[i], more->device.of[i])
                                : stint_saturating_sum(sum->device.of[i], more->device.of[i]);
}

static void *merge_gpus(const void *ours, const void *theirs)
{
    static const struct gpus none;
    const struct gpus *first = ours ? ours : &none;
    const struct gpus *second = theirs;
    struct gpus *sum = new_gpus(stint_min(first->count + second->count, MOST_USES));
    if (!sum)
        return NULL;
    sum->ranks_with_cuda = stint_saturating_sum(first->ranks_with_cuda, second->ranks_with_cuda);
    sum->launches = stint_saturating_sum(first->launches, second->launches);
    sum->launch_ns = stint_saturating_sum(first->launch_ns, second->launch_ns);
    for (uint32_t a = 0, b = 0; sum->count < MOST_USES && (a < first->count || b < second->count);
         sum->count++) {
        int order = a == first->count ? 1 : -1;
        if (a < first->count && b < second->count)
            order = order_of_uses(&first->uses[a], &second->uses[b]);
        sum->uses[sum->count] = order <= 0 ? first->uses[a++] : second->uses[b++];
        if (order == 0)
            add_use(&sum->uses[sum->count], &second->uses[b++]);
    }
    return sum;
}

static bool gpus_of_rank(const struct section_holder *holder, const void *own, void **data)
{
    struct gpus *gpus = *data = own ? merge_gpus(NULL, own) : NULL;
    if (!gpus)
        return !own;
    gpus->ranks_with_cuda = gpus->ranks_with_cuda != 0;
    for (uint32_t i = 0; i < gpus->count; i++)
        gpus->uses[i].rank = holder->where.rank;
    return true;
}

static bool is_in_order(const struct gpus *gpus)
{
    for (uint32_t i = 1; i < gpus->count; i++)
        if (order_of_uses(&gpus->uses[i - 1], &gpus->uses[i]) > 0)
            return false;
    return true;
}

static void walk_text(struct cursor *cursor, char text[GPU_TEXT_BYTES])
{
    const char *walked = stint_walk_text(cursor, text);
    if (cursor->is_reading)
        set_text(text, walked);
}

static void walk_gpus(struct cursor *cursor, void **data)
{
    struct gpus *gpus = *data;
    const uint32_t count = stint_walk_below(cursor, gpus ? gpus->count : 0, MOST_USES + 1);
    if (cursor->is_reading)
        gpus = *data = new_gpus(count);
    if (!gpus) {
        cursor->has_failed = true;
        return;
    }
    gpus->count = count;
    WALK(cursor, gpus->ranks_with_cuda);
    WALK(cursor, gpus->launches);
    WALK(cursor, gpus->launch_ns);
    for (struct gpu_use *use = gpus->uses; use < gpus->uses + count; use++) {
        WALK(cursor, use->rank);
        WALK(cursor, use->number);
        WALK(cursor, use->visible);
        walk_text(cursor, use->host);
        walk_text(cursor, use->device.model);
        walk_text(cursor, use->device.uuid);
        for (int i = 0; i < DEVICE_FIGURES; i++)
            WALK(cursor, use->device.of[i]);
    }
    cursor->has_failed |= !is_in_order(gpus);
}

static void write_gpus(struct json_object object, const void *data)
{
    const struct gpus *gpus = data;
    FILE *out = object.out;
    stint_json_member(object, "gpus");
    stint_json_integer(out, "{\"ranks_with_cuda\":", gpus->ranks_with_cuda);
    stint_json_integer(out, ",\"launches\":", gpus->launches);
    stint_json_seconds(out, ",\"launch_s\":", gpus->launch_ns);
    fputs(",\"devices\":[", out);
    for (const struct gpu_use *use = gpus->uses; use < gpus->uses + gpus->count; use++) {
        stint_json_integer(out, use > gpus->uses ? ",\n  {\"rank\":" : "\n  {\"rank\":", use->rank);
        stint_json_string(out, ",\"host\":", use->host);
        stint_json_integer(out, ",\"device\":", use->number);
        stint_json_integer(out, ",\"visible\":", use->visible);
        stint_json_string(out, ",\"model\":", use->device.model);
        stint_json_string(out, ",\"uuid\":", use->device.uuid);
        for (int i = 0; i < DEVICE_FIGURES; i++)
            (figures[i].is_time ? stint_json_seconds : stint_json_integer)(
                out, stint_json_key(out, figures[i].key), use->device.of[i]);
        fputc('}', out);
    }
    fputs("]}", out);
}

static uint64_t read_figure(struct fields object, const char *key, bool is_time)
{
    return (uint64_t)stint_field_number(stint_field(object, key), key, is_time ? NS_PER_SECOND : 1,
                                        UINT64_MAX);
}

static void read_use(struct fields object, struct gpu_use *use)
{
    stint_field_expect_object(object, "each of the \"devices\" of \"gpus\"");
    use->rank = (uint32_t)stint_field_count(object, "rank", UINT32_MAX);
    use->number = (uint32_t)stint_field_count(object, "device", UINT32_MAX);
    use->visible = (uint32_t)stint_field_count(object, "visible", UINT32_MAX);
    set_text(use->host, stint_field_text(object, "host"));
    set_text(use->device.model, stint_field_text(object, "model"));
    set_text(use->device.uuid, stint_field_text(object, "uuid"));
    for (int i = 0; i < DEVICE_FIGURES; i++)
        use->device.of[i] = read_figure(object, figures[i].key, figures[i].is_time);
}

static bool read_gpus(struct fields profile, void **data)
{
    const struct fields object = stint_field_object(profile, "gpus");
    if (!object.value)
        return true;
    const struct fields devices = stint_field_array(object, "devices");
    if (stint_field_length(devices) > MOST_USES)
        stint_field_refuse(object, "\"gpus\" may list %d \"devices\" at most", MOST_USES);
    struct gpus *gpus = *data = new_gpus(stint_field_length(devices));
    if (!gpus)
        return false;
    gpus->ranks_with_cuda = read_figure(object, "ranks_with_cuda", false);
    gpus->launches = read_figure(object, "launches", false);
    gpus->launch_ns = read_figure(object, "launch_s", true);
    for (struct fields use = stint_field_first(devices); use.value; use = stint_field_next(use))
        read_use(use, &gpus->uses[gpus->count++]);
    if (!is_in_order(gpus))
        stint_field_refuse(object, "the \"devices\" of \"gpus\" should be in the order of their "
                                   "hosts, ranks and numbers");
    return true;
}

static void *merge_side(const void *ours, const void *theirs)
{
    const struct host_side *more = ours;
    struct host_side *sum = malloc(sizeof *sum);
    if (sum)
        *sum = *(const struct host_side *)theirs;
    if (sum && more) {
        sum->launches = stint_saturating_sum(sum->launches, more->launches);
        sum->launch_ns = stint_saturating_sum(sum->launch_ns, more->launch_ns);
        sum->idle_ns = stint_saturating_sum(sum->idle_ns, more->idle_ns);
    }
    return sum;
}

static void walk_side(struct cursor *cursor, void **data)
{
    struct host_side *side = stint_walk_block(cursor, data, sizeof *side);
    if (!side)
        return;
    WALK(cursor, side->launches);
    WALK(cursor, side->launch_ns);
    WALK(cursor, side->idle_ns);
}

static void write_side(struct json_object object, const void *data)
{
    const struct host_side *side = data;
    stint_json_member(object, "gpu_host");
    stint_json_integer(object.out, "{\"launches\":", side->launches);
    stint_json_seconds(object.out, ",\"launch_s\":", side->launch_ns);
    stint_json_seconds(object.out, ",\"idle_s\":", side->idle_ns);
    fputc('}', object.out);
}

static bool read_side(struct fields row, void **data)
{
    const struct fields object = stint_field_object(row, "gpu_host");
    if (!object.value)
        return true;
    const struct host_side side = {read_figure(object, "launches", false),
                                   read_figure(object, "launch_s", true),
                                   read_figure(object, "idle_s", true)};
    *data = merge_side(NULL, &side);
    return *data != NULL;
}

const struct section stint_gpu_sections[] = {
    {.name = "gpus",
     .merge = merge_gpus,
     .walk = walk_gpus,
     .write = write_gpus,
     .read = read_gpus,
     .from_snapshot = gpus_of_rank},
    {.name = "gpu_host",
     .merge = merge_side,
     .walk = walk_side,
     .write = write_side,
     .read = read_side},
    {0},
};
