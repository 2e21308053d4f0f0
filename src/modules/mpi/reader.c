/* Brings the bytes, the sizes of messages and the sites of MPI calls into a snapshot. */
#include "modules/mpi/reader.h"

#include <stdlib.h>

#include "core/clock.h"
#include "modules/mpi/sizes.h"

static const struct traffic *first_site(const struct tree_reading *reading, uint32_t path)
{
    return stint_read_record(reading, path, SLOT_OF_mpi);
}

static const struct traffic *next_site(const struct tree_reading *reading,
                                       const struct traffic *traffic)
{
    return stint_resolve(reading->source->arena, traffic->site.next_of_path);
}

static uint64_t bytes_of(const struct traffic *traffic, int direction)
{
    return LOAD(traffic->by_owner[direction].bytes) + LOAD(traffic->by_others[direction].bytes);
}

static bool read_bytes(const struct tree_reading *reading)
{
    for (uint32_t path = 0; path < reading->node_count; path++)
        for (const struct traffic *traffic = first_site(reading, path); traffic;
             traffic = next_site(reading, traffic))
            for (int i = 0; i < DIRECTIONS; i++)
                reading->thread->paths[path].figures.bytes[i] += bytes_of(traffic, i);
    return true;
}

/* Reads one site, and adds the sizes of its messages to those of its path. */
static struct new_site read_site(const struct source *source, const struct traffic *traffic,
                                 struct histogram *sizes)
{
    struct new_site site = {
        .key = traffic->site.key,
        .figures = {.calls = LOAD(traffic->site.calls),
                    .total_ns = stint_ticks_to_ns(LOAD(traffic->site.ticks), source->tick_scale)}};
    for (size_t i = 0; i < MAX_CALLERS; i++)
        site.callers[i] = stint_resolve(source->arena, traffic->site.callers[i]);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        site.figures.bytes[direction] = bytes_of(traffic, direction);
        for (int i = 0; i < SIZE_CLASSES; i++) {
            const uint64_t messages = LOAD(traffic->by_owner[direction].messages[i]) +
                                      LOAD(traffic->by_others[direction].messages[i]);
            sizes->messages[direction][i] += messages;
            site.figures.messages[direction] += messages;
        }
    }
    return site;
}

static bool add_device_bytes(const struct tree_reading *reading, uint32_t path,
                             const struct traffic *traffic)
{
    return !stint_uses_metric(reading->snapshot, METRIC_DEVICE_BYTES_SENT) ||
           (stint_add_to_row(reading->thread, path, METRIC_DEVICE_BYTES_RECEIVED,
                             LOAD(traffic->device_bytes[RECEIVED])) &&
            stint_add_to_row(reading->thread, path, METRIC_DEVICE_BYTES_SENT,
                             LOAD(traffic->device_bytes[SENT])));
}

/* Reads the list of sites that begins with `first`. The array has room for all of them. */
static bool add_path(const struct tree_reading *reading, uint32_t path, const struct traffic *first,
                     struct new_site *sites)
{
    struct snapshot_path *row = &reading->thread->paths[path];
    struct snapshot_region *region = &reading->thread->regions[row->region];
    const stint_ref latest = LOAD(stint_thread_sites(reading->tree)->latest_ref);
    struct histogram sizes = {0};
    struct site_figures *running = NULL;
    uint64_t finished_ns = 0;
    size_t count = 0;
    bool has_messages = false;
    for (const struct traffic *traffic = first; traffic; traffic = next_site(reading, traffic)) {
        sites[count] = read_site(reading->source, traffic, &sizes);
        struct site_figures *figures = &sites[count].figures;
        const bool has_own_messages = figures->messages[SENT] || figures->messages[RECEIVED];
        const bool is_running = row->figures.count[COUNT_OPEN] && traffic->site.ref == latest;
        if (has_own_messages && !add_device_bytes(reading, path, traffic))
            return false;
        has_messages |= has_own_messages;
        finished_ns += (uint64_t)figures->total_ns;
        running = is_running ? figures : running;
        count += figures->calls || has_own_messages || is_running; /* A reset empties a site. */
    }
    if (running)
        running->total_ns += stint_elapsed(finished_ns, row->figures.ns[TIME_TOTAL]);
    return stint_sites_add(&row->sections, sites, count) &&
           (!has_messages || !stint_kind_of(region)->is_mpi ||
            stint_section_add(&region->sections, SIZES_SECTION, &sizes));
}

static bool add_traffic(const struct tree_reading *reading)
{
    bool ok = true;
    for (uint32_t path = 0; ok && path < reading->node_count; path++) {
        const struct traffic *first = first_site(reading, path);
        size_t count = 0;
        for (const struct traffic *traffic = first; traffic; traffic = next_site(reading, traffic))
            count++;
        struct new_site *sites = count ? calloc(count, sizeof *sites) : NULL;
        ok = count == 0 || (sites && add_path(reading, path, first, sites));
        free(sites);
    }
    return ok;
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    (void)tree;
    for (stint_ref ref = stint_copy_node_record(copy, node, SLOT_OF_mpi); ref;) {
        const struct traffic *traffic = stint_copy_record(copy, ref, sizeof *traffic);
        if (!traffic || !stint_copy_spend(copy))
            return false;
        for (size_t i = 0; i < MAX_CALLERS; i++)
            if (traffic->site.callers[i] && !stint_copy_has_name(copy, traffic->site.callers[i]))
                return false;
        ref = traffic->site.next_of_path;
    }
    return true;
}

const struct reader stint_mpi_reader = {.correct_paths = read_bytes,
                                        .add_to_rows = add_traffic,
                                        .put_stay = stint_put_mpi_stay,
                                        .is_sound_path = is_sound_path};
