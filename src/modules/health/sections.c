/* This file takes a process's health from its arena into a snapshot and a profile, and packs and
 * stores it. */
#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"
#include "modules/health/ranks.h"
#include "modules/steps/step_record.h"

/* The key of a time ends in "_s". */
static const char *const figure_keys[HEALTH_FIGURES] = {[HEALTH_WALL] = "wall_s",
                                                        [HEALTH_CPU] = "cpu_s",
                                                        [HEALTH_RUNQUEUE] = "runqueue_s",
                                                        [HEALTH_STARVED] = "starved_s",
                                                        [HEALTH_FILES] = "io_s",
                                                        [HEALTH_PAGING] = "paging_s",
                                                        [HEALTH_READ] = "read_bytes",
                                                        [HEALTH_WRITTEN] = "written_bytes",
                                                        [HEALTH_MAJOR_FAULTS] = "major_faults",
                                                        [HEALTH_PEAK] = "peak_rss_bytes",
                                                        [HEALTH_MPI] = "mpi_s",
                                                        [HEALTH_WAIT] = "wait_s",
                                                        [HEALTH_FILES_IN_KERNEL] = "io_kernel_s",
                                                        [HEALTH_IO_CALLS] = "io_calls",
                                                        [HEALTH_MINOR_FAULTS] = "minor_faults",
                                                        [HEALTH_FAULTING] = "minor_faults_s",
                                                        [HEALTH_THREADS] = "threads",
                                                        [HEALTH_BUSY_THREADS] = "busy_threads",
                                                        [HEALTH_CPUS] = "cpus",
                                                        [HEALTH_HOST_CPUS] = "host_cpus",
                                                        [HEALTH_PINNED_THREADS] = "pinned_threads",
                                                        [HEALTH_QUOTA] = "quota_s",
                                                        [HEALTH_THROTTLED] = "throttled_s",
                                                        [HEALTH_SWAPPED] = "swapped_bytes",
                                                        [HEALTH_MEMORY_USED] = "memory_used_bytes",
                                                        [HEALTH_MEMORY_LIMIT] =
                                                            "memory_limit_bytes"};

static const char *const text_keys[HEALTH_TEXTS] = {
    [HEALTH_HOST] = "host",           [HEALTH_CPU_LIST] = "cpu_list",
    [HEALTH_BINDING] = "binding",     [HEALTH_LIMITED_BY] = "limited_by",
    [HEALTH_IO_REGION] = "io_region", [HEALTH_IO_CALL] = "io_call",
    [HEALTH_IO_FILE] = "io_file"};

static bool is_time(int figure)
{
    return strcmp(strchr(figure_keys[figure], '\0') - 2, "_s") == 0;
}

static void set_text(char text[HEALTH_TEXT_BYTES], const char *value)
{
    snprintf(text, HEALTH_TEXT_BYTES, "%s", value ? value : "");
}

/* One is added to each figure, so that an unknown one wraps around and takes a single byte. */
static void walk_rank(struct cursor *cursor, struct rank_health *rank)
{
    rank->rank = stint_walk_below(cursor, (uint32_t)rank->rank, UINT32_MAX);
    for (int i = 0; i < HEALTH_FIGURES; i++) {
        uint64_t figure = rank->of[i] + 1;
        stint_note_layout(cursor, figure_keys[i]);
        WALK(cursor, figure);
        rank->of[i] = figure - 1;
    }
    for (int i = 0; i < HEALTH_TEXTS; i++) {
        const char *text = stint_walk_text(cursor, rank->text[i]);
        if (cursor->is_reading)
            set_text(rank->text[i], text);
    }
}

static void walk_steps(struct cursor *cursor, struct health_steps *steps)
{
    WALK(cursor, steps->count);
    cursor->has_failed |= steps->count > MOST_STEPS;
    const uint32_t count = cursor->has_failed ? 0 : stint_health_bin_count(steps);
    for (uint32_t bin = 0; bin < count; bin++)
        for (int i = 0; i < STEP_FIGURES; i++)
            WALK(cursor, steps->bins[bin][i]);
}

static bool is_sound(const struct health *health)
{
    for (uint32_t i = 1; i < health->listed_count; i++)
        if (health->listed[i - 1].rank >= health->listed[i].rank)
            return false;
    return health->listed_count > 0 && health->listed_count <= health->rank_count;
}

static void walk_health(struct cursor *cursor, void **data)
{
    struct health *health = *data;
    const uint32_t count =
        stint_walk_below(cursor, health ? health->listed_count : 0, MOST_LISTED_RANKS + 1);
    if (cursor->is_reading)
        health = *data = stint_health_new(count);
    if (!health) {
        cursor->has_failed = true;
        return;
    }
    WALK(cursor, health->rank_count);
    for (int i = 0; i < SUMMED_FIGURES; i++)
        WALK(cursor, health->sums[i]);
    walk_steps(cursor, &health->steps);
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++)
        walk_rank(cursor, &health->listed[i]);
    cursor->has_failed |= !is_sound(health);
}

static void write_figure(FILE *out, const char *before, int figure, uint64_t value)
{
    (is_time(figure) ? stint_json_seconds : stint_json_integer)(out, before, value);
}

static void write_rank(FILE *out, const struct rank_health *rank)
{
    stint_json_integer(out, "\n  {\"rank\":", rank->rank);
    for (int i = 0; i < HEALTH_TEXTS; i++)
        if (*rank->text[i])
            stint_json_string(out, stint_json_key(out, text_keys[i]), rank->text[i]);
    for (int i = 0; i < HEALTH_FIGURES; i++)
        if (rank->of[i] != UNKNOWN_FIGURE)
            write_figure(out, stint_json_key(out, figure_keys[i]), i, rank->of[i]);
    fputc('}', out);
}

static void write_health(struct json_object object, const void *data)
{
    const struct health *health = data;
    FILE *out = object.out;
    stint_json_member(object, "health");
    stint_json_integer(out, "{\"sums\":{\"ranks\":", health->rank_count);
    for (int i = 0; i < SUMMED_FIGURES; i++)
        write_figure(out, stint_json_key(out, figure_keys[i]), i, health->sums[i]);
    fputc('}', out);
    if (health->steps.count) {
        stint_json_integer(out, ",\n  \"steps\":{\"count\":", health->steps.count);
        for (uint32_t bin = 0; bin < stint_health_bin_count(&health->steps); bin++)
            for (int i = 0; i < STEP_FIGURES; i++)
                write_figure(out, i ? "," : (bin ? "],[" : ",\"bins\":[["), i,
                             health->steps.bins[bin][i]);
        fputs("]]}", out);
    }
    for (uint32_t i = 0; i < health->listed_count; i++) {
        fputs(i ? "," : ",\"ranks\":[", out);
        write_rank(out, &health->listed[i]);
    }
    fputs("]}", out);
}

static uint64_t read_figure(struct fields value, int figure)
{
    return (uint64_t)stint_field_number(value, figure_keys[figure],
                                        is_time(figure) ? NS_PER_SECOND : 1, UINT64_MAX);
}

static void read_rank(struct fields object, struct rank_health *rank)
{
    stint_field_expect_object(object, "each of the \"ranks\" of \"health\"");
    stint_field_require(object, "rank");
    rank->rank = stint_field_count(object, "rank", UINT32_MAX - 1);
    for (int i = 0; i < HEALTH_FIGURES; i++) {
        const struct fields value = stint_field(object, figure_keys[i]);
        rank->of[i] = value.value ? read_figure(value, i) : UNKNOWN_FIGURE;
    }
    for (int i = 0; i < HEALTH_TEXTS; i++)
        set_text(rank->text[i], stint_field_text(object, text_keys[i]));
}

static void read_steps(struct fields object, struct health_steps *steps)
{
    const struct fields bins = stint_field_array(object, "bins");
    steps->count = stint_field_count(object, "count", MOST_STEPS);
    if (stint_field_length(bins) != stint_health_bin_count(steps))
        stint_field_refuse(object, "the \"steps\" of \"health\" should have %u \"bins\"",
                           stint_health_bin_count(steps));
    uint32_t number = 0;
    for (struct fields bin = stint_field_first(bins); bin.value; bin = stint_field_next(bin)) {
        if (stint_field_length(bin) < STEP_FIGURES)
            stint_field_refuse(bin, "a bin of \"health\" should be an array of %d numbers",
                               STEP_FIGURES);
        struct fields value = stint_field_first(bin);
        for (int i = 0; i < STEP_FIGURES; i++, value = stint_field_next(value))
            steps->bins[number][i] = read_figure(value, i);
        number++;
    }
}

static bool read_health(struct fields profile, void **data)
{
    const struct fields object = stint_field_object(profile, "health");
    if (!object.value)
        return true;
    const struct fields sums = stint_field_object(object, "sums");
    const struct fields ranks = stint_field_array(object, "ranks");
    if (stint_field_length(ranks) > MOST_LISTED_RANKS)
        stint_field_refuse(object, "\"health\" may list %d \"ranks\" at most", MOST_LISTED_RANKS);
    struct health *health = *data = stint_health_new((uint32_t)stint_field_length(ranks));
    if (!health)
        return false;
    health->rank_count = stint_field_count(sums, "ranks", UINT64_MAX);
    for (int i = 0; i < SUMMED_FIGURES; i++)
        health->sums[i] = read_figure(stint_field(sums, figure_keys[i]), i);
    read_steps(stint_field_object(object, "steps"), &health->steps);
    struct rank_health *next = health->listed;
    for (struct fields rank = stint_field_first(ranks); rank.value; rank = stint_field_next(rank))
        read_rank(rank, next++);
    if (!is_sound(health))
        stint_field_refuse(object, "\"health\" should list some \"ranks\" in ascending order, and "
                                   "no more than its \"sums\" count");
    return true;
}

static void *merge_health(const void *ours, const void *theirs)
{
    return stint_health_merged(ours, theirs);
}

/* A rank's time in MPI is that of the thread with the most. Without calls it is not known. */
static uint64_t time_in_mpi(const struct snapshot *snapshot)
{
    uint64_t most = 0;
    bool has_calls = false;
    for (uint32_t t = 0; t < snapshot->thread_count; t++) {
        const struct thread_snapshot *thread = &snapshot->threads[t];
        uint64_t ns = 0;
        for (uint32_t i = 0; i < thread->path_count; i++) {
            const struct snapshot_path *path = &thread->paths[i];
            ns += path->parent == NO_PARENT ? path->figures.ns[TIME_IN_MPI] : 0;
            has_calls |= stint_kind_of(&thread->regions[path->region])->is_mpi;
        }
        most = stint_max(most, ns);
    }
    return has_calls ? most : UNKNOWN_FIGURE;
}

static bool health_from_snapshot(const struct section_holder *holder, const void *own, void **data)
{
    (void)own;
    const struct health_record *held =
        stint_section_data(holder->snapshot->sections, HEALTH_RECORD_SECTION);
    if (holder->region || holder->path || !held)
        return true;
    struct health_record record = *held;
    record.rank.rank = holder->where.rank;
    record.rank.of[HEALTH_MPI] = time_in_mpi(holder->snapshot);
    /* The trees of a killed run know of some time after the last look. */
    record.rank.of[HEALTH_WALL] =
        stint_max(record.rank.of[HEALTH_WALL], stint_figure_of(&record.rank, HEALTH_MPI));
    *data = stint_health_of_record(&record);
    return *data != NULL;
}

/* A later run's record includes the earlier ones. */
static void *take_later_record(const void *ours, const void *theirs)
{
    (void)ours;
    struct health_record *copy = malloc(sizeof *copy);
    return copy ? memcpy(copy, theirs, sizeof *copy) : NULL;
}

static void walk_record(struct cursor *cursor, void **data)
{
    struct health_record *record = stint_walk_block(cursor, data, sizeof *record);
    if (record) {
        walk_rank(cursor, &record->rank);
        walk_steps(cursor, &record->steps);
    }
}

static bool leave_record_behind(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder;
    (void)own;
    *data = NULL;
    return true;
}

const struct section stint_health_sections[] = {
    {.name = "health",
     .merge = merge_health,
     .walk = walk_health,
     .write = write_health,
     .read = read_health,
     .from_snapshot = health_from_snapshot},
    {.name = "health record",
     .merge = take_later_record,
     .walk = walk_record,
     .from_snapshot = leave_record_behind},
    {0},
};

/* The record may be changing, or damaged, so the copy is made fit for use. */
static bool read_record(const struct source *source, struct snapshot *snapshot)
{
    const uint64_t *words =
        stint_resolve(source->arena, ACQUIRE(*stint_health_ref(source->header)));
    if (!words)
        return true;
    struct health_record *record = malloc(sizeof *record);
    if (!record)
        return false;
    for (size_t i = 0; i < sizeof *record / sizeof *words; i++)
        memcpy((char *)record + i * sizeof *words, &(uint64_t){LOAD(words[i])}, sizeof *words);
    record->rank.rank = 0;
    record->steps.count = record->steps.count > MOST_STEPS ? 0 : record->steps.count;
    for (int i = 0; i < HEALTH_TEXTS; i++)
        record->rank.text[i][HEALTH_TEXT_BYTES - 1] = '\0';
    return stint_section_set(&snapshot->sections, HEALTH_RECORD_SECTION, record);
}

static const char *check_header(struct raw_copy *copy)
{
    const stint_ref ref = *stint_health_ref(copy->source.header);
    return !ref || stint_copy_record(copy, ref, sizeof(struct health_record))
               ? NULL
               : "its record of health is damaged";
}

const struct reader stint_health_reader = {.read_process = read_record,
                                           .check_header = check_header};
