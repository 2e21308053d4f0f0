/* A sample module, as doc/extending.md describes it. With GPTL_PRELUDE=N, each run begins with a
 * row for N seconds of work that the program did before it; a column says on how many threads. */
#include <stdlib.h>

#include "base/description.h"
#include "io/json/document.h"
#include "io/json/values.h"
#include "profile/snapshot.h"
#include "report/columns.h"
#include "settings/options.h"

static const struct domain some_seconds = {0, 3600, .description = "a whole number up to 3600"};

static const struct setting settings[] = {
    {"GPTL_PRELUDE", &some_seconds,
     .flag = {.name = "prelude",
              .argument = "SECONDS",
              .help = "add the time before the run",
              .place = 500}},
    {0},
};

static const struct kind kinds[] = {
    {.word = "prelude", .hue = 280, .has_wall_time = true},
    {0},
};

/* The section's data is one number: the threads that had the row. */

static bool count_thread(const struct section_holder *holder, const void *own, void **data)
{
    (void)own;
    const struct snapshot_region *region = holder->region;
    if (holder->path)
        region = &holder->snapshot->threads[holder->where.thread].regions[holder->path->region];
    if (!region || stint_kind_of(region) != &kinds[0])
        return true;
    uint64_t *threads = *data = malloc(sizeof *threads);
    if (threads)
        *threads = 1;
    return threads != NULL;
}

static void *merge_threads(const void *ours, const void *theirs)
{
    uint64_t *sum = malloc(sizeof *sum);
    if (sum)
        *sum = (ours ? *(const uint64_t *)ours : 0) + *(const uint64_t *)theirs;
    return sum;
}

static void walk_threads(struct cursor *cursor, void **data)
{
    uint64_t *threads = stint_walk_block(cursor, data, sizeof *threads);
    if (threads)
        WALK(cursor, *threads);
}

static void write_threads(struct json_object object, const void *data)
{
    stint_json_member(object, "prelude_threads");
    stint_json_integer(object.out, "", *(const uint64_t *)data);
}

static bool read_threads(struct fields object, void **data)
{
    const uint64_t threads = stint_field_count(object, "prelude_threads", UINT32_MAX);
    return !threads || (*data = merge_threads(NULL, &threads));
}

static const struct section sections[] = {
    {.name = "prelude",
     .merge = merge_threads,
     .walk = walk_threads,
     .write = write_threads,
     .read = read_threads,
     .from_snapshot = count_thread},
    {0},
};

static struct value threads_of(const struct value_source *source)
{
    const uint64_t *threads = stint_section_data(source->row->sections, &sections[0]);
    return stint_exact_value(threads ? *threads : 0, threads != NULL);
}

static const struct column columns[] = {
    {.key = "preludes",
     .heading = "had one",
     .unit = UNIT_COUNT,
     .value = threads_of,
     .is_sparse = true},
    {0},
};

const struct description stint_sample_description = {
    .name = "sample",
    .settings = settings,
    .kinds = kinds,
    .columns = columns,
    .sections = sections,
};
