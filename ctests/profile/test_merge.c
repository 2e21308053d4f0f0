/* Merging and packing profiles. */
#include "../support.h"

#include "modules/mpi/sizes.h"
#include "modules/steps/series.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "profile/pack.h"
#include "session/capture.h"

enum { SEEDS = 150, MAX_RANKS = 9, MAX_THREADS = 3 };

/* A thread with a random tree. Few names and few values, so that ranks share paths, and tie. */
static void record_random_thread(uint64_t *seed, struct snapshot *snapshot)
{
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    struct process_report report;
    OK(GPTLinitialize());
    for (uint32_t calls = draw(seed, 3) * 12; calls > 0; calls--) {
        (draw(seed, 5) < 3 ? GPTLstart : GPTLstop)(names[draw(seed, 5)]);
        pass(draw(seed, 3) * SECOND);
        if (draw(seed, 4) == 0)
            call_mpi(draw(seed, 2) * SECOND, draw(seed, 100));
        if (draw(seed, 60) == 0)
            OK(GPTLreset());
    }
    OK(stint_capture_report(&report));
    *snapshot = report.snapshot;
    OK(GPTLfinalize());
}

/* Each rank has some of these, under numbers of its own. */
static void add_random_metrics(uint64_t *seed, struct snapshot *snapshot)
{
    static const struct metric metrics[] = {
        {.name = "count", .has_self = true},
        {.name = "ratio", .form = METRIC_RATIO, .scale = 3},
        {.name = "time", .unit = "s", .form = METRIC_NANOSECONDS},
    };
    const uint32_t first_number = draw(seed, 60);
    for (uint32_t i = 0; i < COUNT_OF(metrics); i++) {
        struct metric metric = metrics[i];
        metric.is_estimate = draw(seed, 8) == 0;
        if (draw(seed, 2))
            continue;
        assert_true(stint_snapshot_add_metric(snapshot, first_number + 2 - i, &metric));
        for (struct thread_snapshot *thread = snapshot->threads;
             thread < snapshot->threads + snapshot->thread_count; thread++) {
            for (uint32_t path = draw(seed, 3); path < thread->path_count; path++) {
                const struct thread_amount amount = {.total = draw(seed, 4), .self = draw(seed, 4)};
                assert_true(
                    stint_amount_add(&thread->paths[path].amounts, first_number + 2 - i, amount));
                assert_true(stint_amount_add(&thread->regions[thread->paths[path].region].amounts,
                                             first_number + 2 - i, amount));
            }
        }
    }
}

static void make_random_rank(uint64_t *seed, uint32_t rank, struct profile *profile)
{
    struct snapshot parts[MAX_THREADS];
    struct thread_snapshot threads[MAX_THREADS];
    const uint32_t count = 1 + draw(seed, MAX_THREADS);
    char host[32], key[32];
    for (uint32_t t = 0; t < count; t++) {
        record_random_thread(seed, &parts[t]);
        threads[t] = parts[t].threads[0];
    }
    struct snapshot whole = {.threads = threads, .thread_count = count};
    add_random_metrics(seed, &whole);
    assert_true(stint_profile_of_rank(&whole, rank, profile));
    free(whole.metrics);
    profile->total[TOTAL_RANKS_WITH_WRAPPERS] = 1;
    snprintf(host, sizeof host, "node%u", rank);
    snprintf(key, sizeof key, "key%u", draw(seed, 3));
    assert_true(stint_notes_set(profile, NOTE_HOST, rank, "", host));
    assert_true(stint_notes_set(profile, NOTE_FACT, rank, key, host));
    for (uint32_t t = 0; t < count; t++)
        stint_snapshot_free(&parts[t]);
}

static char *as_json(const struct profile *profile)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_true(stint_write_json(out, profile));
    fclose(out);
    return text;
}

static void copy_through_packet(const struct profile *from, struct profile *to)
{
    const struct packet packet = stint_profile_pack(from);
    assert_true(stint_profile_unpack(packet, to));
    free(packet.bytes);
}

/* Merges two parts at random until one is left. */
static char *merged_at_random(uint64_t *seed, const struct profile *ranks, uint32_t count)
{
    struct profile parts[MAX_RANKS];
    for (uint32_t i = 0; i < count; i++)
        copy_through_packet(&ranks[i], &parts[i]);
    while (count > 1) {
        const uint32_t taken = draw(seed, count);
        struct profile sent;
        copy_through_packet(&parts[taken], &sent);
        stint_profile_free(&parts[taken]);
        parts[taken] = parts[--count];
        assert_true(stint_profile_merge(&parts[draw(seed, count)], &sent));
        stint_profile_free(&sent);
    }
    char *json = as_json(&parts[0]);
    stint_profile_free(&parts[0]);
    return json;
}

static void any_order_and_grouping_gives_one_profile(void **state)
{
    for (uint64_t number = 0; number < cases_to_try(SEEDS); number++) {
        uint64_t seed = number;
        struct profile ranks[MAX_RANKS], in_order = {0};
        const uint32_t count = 2 + draw(&seed, MAX_RANKS - 1);
        for (uint32_t rank = 0; rank < count; rank++) {
            make_random_rank(&seed, rank, &ranks[rank]);
            assert_true(stint_profile_merge(&in_order, &ranks[rank]));
        }
        assert_int_equal(in_order.total[TOTAL_RANKS], count);
        char *wanted = as_json(&in_order);
        for (int attempt = 0; attempt < 6; attempt++) {
            char *got = merged_at_random(&seed, ranks, count);
            assert_string_equal(got, wanted);
            free(got);
        }
        free(wanted);
        stint_profile_free(&in_order);
        for (uint32_t rank = 0; rank < count; rank++)
            stint_profile_free(&ranks[rank]);
    }
}

static struct merged_stats rank_that_took(uint64_t ns, uint32_t rank)
{
    const struct thread_figures figures = {.count[COUNT_CALLS] = 1, .ns[TIME_TOTAL] = ns};
    struct merged_stats stats = stint_stats_of_thread(&figures, (struct place){0, rank, 0});
    stint_stats_close_rank(&stats);
    return stats;
}

/* Doubles would lose the microsecond, and 64 bits the sum. */
static void a_million_long_ranks_keep_a_small_deviation(void **state)
{
    const uint64_t year = SECOND * 86400 * 365;
    struct merged_stats all = rank_that_took(year, 0);
    for (uint32_t rank = 1; rank <= 1000000; rank++) {
        const struct merged_stats one = rank_that_took(rank % 2 ? year + 1000 : year - 1000, rank);
        stint_stats_merge(&all, &one);
    }
    assert_int_equal(stint_stats_mean_ns(&all), year);
    assert_int_equal(stint_stats_deviation_ns(&all), 1000);
    assert_int_equal(all.extreme[SLOWEST].rank, 1);
    assert_int_equal(all.extreme[FASTEST_RANK].rank, 2);
    assert_true(all.ns[TIME_TOTAL] == (stint_wide)year * 1000001);
}

static void only_the_hosts_of_extremes_are_kept(void **state)
{
    struct profile all = {0};
    for (uint32_t rank = 0; rank < 100; rank++) {
        struct profile one;
        OK(GPTLinitialize());
        spend("work", rank == 40 ? 9 : rank == 70 ? 1 : 5);
        OK(stint_capture_profile(rank, &one));
        OK(GPTLfinalize());
        assert_true(stint_profile_merge(&all, &one));
        stint_profile_free(&one);
    }
    for (uint32_t rank = 0; rank < 100; rank++)
        assert_int_equal(stint_notes_host(&all, rank) != NULL,
                         rank == 0 || rank == 40 || rank == 70);
    stint_profile_free(&all);
}

static void a_cut_packet_is_refused(void **state)
{
    uint64_t seed = 5;
    struct profile whole, got;
    make_random_rank(&seed, 0, &whole);
    assert_true(whole.paths.count > 0);
    const struct packet packet = stint_profile_pack(&whole);
    for (size_t size = 0; size < packet.size; size++)
        assert_false(stint_profile_unpack((struct packet){packet.bytes, size}, &got));
    free(packet.bytes);
    stint_profile_free(&whole);
}

static void walk_calls_first(struct cursor *cursor, void *data)
{
    struct bin *bin = data;
    WALK(cursor, bin->calls);
    WALK(cursor, bin->samples);
}

static void walk_samples_first(struct cursor *cursor, void *data)
{
    struct bin *bin = data;
    WALK(cursor, bin->samples);
    WALK(cursor, bin->calls);
}

static void a_packet_of_another_layout_is_refused(void **state)
{
    struct bin got = {0};
    const struct packet packet = stint_pack(walk_calls_first, &(struct bin){.calls = 7});
    assert_true(stint_unpack(packet, walk_calls_first, &got));
    assert_int_equal(got.calls, 7);
    assert_false(stint_unpack(packet, walk_samples_first, &got));
    free(packet.bytes);
}

/* No module hangs a section on paths yet, so this borrows one. */
static void a_section_on_a_path_is_packed_merged_and_stored(void **state)
{
    struct profile all = {0};
    for (uint32_t rank = 0; rank < 3; rank++) {
        struct profile own, sent;
        OK(GPTLinitialize());
        spend("work", 5);
        OK(stint_capture_profile(rank, &own));
        OK(GPTLfinalize());
        const struct histogram sizes = {.messages[SENT][4] = rank + 1};
        assert_true(stint_section_add(&own.paths.rows[0].sections, SIZES_SECTION, &sizes));
        copy_through_packet(&own, &sent);
        assert_true(stint_profile_merge(&all, &sent));
        stint_profile_free(&own);
        stint_profile_free(&sent);
    }
    char *json = as_json(&all);
    assert_null(stint_sizes_of(&all.regions.rows[0]));
    assert_non_null(strstr(json, "\"sizes_sent\":[[8,6]]"));
    free(json);
    stint_profile_free(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(any_order_and_grouping_gives_one_profile),
                                       TEST(a_packet_of_another_layout_is_refused),
                                       TEST(a_section_on_a_path_is_packed_merged_and_stored),
                                       TEST(a_million_long_ranks_keep_a_small_deviation),
                                       TEST(only_the_hosts_of_extremes_are_kept),
                                       TEST(a_cut_packet_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
