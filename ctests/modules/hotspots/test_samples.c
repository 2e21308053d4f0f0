/* The path of a sample, resets, limits and merging, with samples that the test writes into a ring
 * by hand. No thread samples, so every value is exact. */
#include "../../support.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "core/threads.h"
#include "format/header.h"
#include "modules/hotspots/reading.h"
#include "modules/hotspots/recent.h"
#include "modules/hotspots/rounds.h"
#include "modules/hotspots/spots.h"
#include "profile/merge.h"
#include "profile/pack.h"
#include "report/findings.h"
#include "session/capture.h"

static struct sampled_thread *own;

/* The period is so long that no real CPU time adds up to one. */
static int enter_sampled_run(void **state)
{
    static struct sampled_thread all[MAX_SAMPLED_THREADS];
    const int result = enter_run(state);
    stint_sampling = (struct sampling_state){.is_on = true, .period_ns = 1000 * SECOND, .all = all};
    own = stint_sampled_thread((pid_t)syscall(SYS_gettid));
    /* Closing a ring also unmaps the guard page on each side of it. */
    const size_t page = (size_t)getpagesize();
    char *pages = stint_pages_map(3 * page + SMALLEST_RING);
    own->ring =
        (struct ring){(void *)(pages + page), SMALLEST_RING, .period_ns = stint_sampling.period_ns};
    stint_sample_log(stint_header())->rate = 100;
    stint_rounds_begin();
    stint_sampling_attach(stint_self);
    return result;
}

#define SAMPLED_TEST(function) \
    cmocka_unit_test_setup_teardown(function, enter_sampled_run, leave_sandbox)

/* The sample has no registers, and so no callers. */
static void sample(uint64_t ns)
{
    size_t bytes = offsetof(struct sample_head, registers);
    const struct sample_head head = {{PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER, (uint16_t)bytes},
                                     .code = (uintptr_t)sample,
                                     .ns = ns};
    memcpy(stint_ring_at(&own->ring, own->ring.control->data_head, &bytes), &head, bytes);
    own->ring.control->data_head += bytes;
}

static void make_round(void)
{
    stint_lock(LOCK_SAMPLES);
    stint_make_round(false);
    stint_unlock(LOCK_SAMPLES);
}

/* Returns the sampled time of the path with this name, or of no region. */
static uint64_t sampled_in(const char *name)
{
    struct profile profile;
    struct spots spots;
    uint64_t ns = 0;
    make_round();
    OK(stint_capture_profile(0, &profile));
    assert_true(stint_spots_of(&profile, &spots));
    for (const struct spot *spot = spots.all; spot < spots.all + spots.count; spot++)
        if (strcmp(name, spot->path == NO_PARENT
                             ? ""
                             : stint_path_name(&profile, &profile.paths.rows[spot->path])) == 0)
            ns += spot->ns;
    free(spots.all);
    stint_profile_free(&profile);
    return ns;
}

static void a_sample_belongs_to_the_path_that_was_on(void **state)
{
    for (int turn = 0; turn < 10; turn++) {
        sample(1);
        OK(GPTLstart("outer"));
        sample(10);
        OK(GPTLstart("inner"));
        sample(100);
        OK(GPTLstop("inner"));
        spend("idle", 5);
        sample(1000);
        if (turn % 3 == 0)
            make_round();
        OK(GPTLstop("outer"));
        call_mpi(5, 0);
    }
    assert_int_equal(sampled_in(""), 10);
    assert_int_equal(sampled_in("outer"), 10100);
    assert_int_equal(sampled_in("inner"), 1000);
    assert_int_equal(sampled_in("idle"), 0);
    assert_int_equal(sampled_in("MPI_Send"), 0);
}

static void sample_in(const char *name, uint64_t ns)
{
    OK(GPTLstart(name));
    sample(ns);
    OK(GPTLstop(name));
}

static void a_reset_voids_the_samples_before_it(void **state)
{
    sample_in("one", 1);
    sample_in("other", 2);
    make_round();
    sample_in("one", 4);
    OK(GPTLreset_timer("one"));
    assert_int_equal(sampled_in("one"), 0);
    sample_in("one", 8);
    assert_int_equal(sampled_in("one"), 8);
    assert_int_equal(sampled_in("other"), 2);
    sample(16);
    OK(GPTLreset());
    sample_in("other", 32);
    sample(64);
    assert_int_equal(sampled_in("one"), 0);
    assert_int_equal(sampled_in("other"), 32);
    assert_int_equal(sampled_in(""), 64);
}

static void recent_samples_keep_their_time_when_thinned(void **state)
{
    struct recent_sample some[100];
    uint64_t cursor = 0;
    uint64_t ns = 0;
    size_t taken = 0;
    OK(GPTLstart("long"));
    for (int i = 0; i < 5 * MAX_RECENT; i++) {
        sample(3);
        if (i % 50 == 0)
            make_round();
    }
    for (size_t count = 0; (count = stint_recent_samples(&cursor, some, 100)) > 0; taken += count)
        for (size_t i = 0; i < count; i++)
            ns += some[i].on == stint_self->top ? some[i].ns : 0;
    assert_int_equal(ns, 15 * MAX_RECENT);
    assert_in_range(taken, MAX_RECENT / 2, MAX_RECENT);
    assert_non_null(stint_sampled_function_name(some[0].code));
    OK(GPTLstop("long"));
}

static void full_tables_lose_detail_and_no_time(void **state)
{
    enum { COUNT = 2 * MAX_TALLIES };
    OK(GPTLstart("wide"));
    const struct sample_home home = stint_home_of(own);
    for (uint32_t i = 0; i < COUNT; i++) {
        const struct code code = {0, PSEUDO_FUNCTIONS + i};
        stint_record_time(&home, stint_record_callers(&code, 1), code, 1);
    }
    OK(GPTLstop("wide"));
    assert_in_range(stint_sample_log(stint_header())->call_count, 1, MAX_CALLS);
    assert_in_range(stint_sample_log(stint_header())->tally_count, 1, MAX_TALLIES);
    assert_int_equal(sampled_in("wide"), COUNT);
    assert_contains(profile_text(), OTHER_CODE_NAME);
}

static void the_kernels_time_goes_where_samples_are_lacking(void **state)
{
    /* The thread had half a processor, and the last path is never open. */
    struct path_times paths[] = {{2000 * MS, 1000 * MS, 0, 250 * MS},
                                 {1000 * MS, 0, 0, 50 * MS},
                                 {3000 * MS, 0, 3000 * MS, 200 * MS},
                                 {0, 0, 0, 70 * MS}};
    stint_place_kernel_time(paths, COUNT_OF(paths), 10 * MS);
    assert_int_equal(paths[0].kernel_ns, 0);
    assert_int_equal(paths[1].kernel_ns, 500 * MS);
    assert_int_equal(paths[2].kernel_ns, 0);
    assert_int_equal(paths[3].kernel_ns, 70 * MS);
}

static struct sampled_function function_named(const char *name, const char *library)
{
    return (struct sampled_function){.name = stint_lasting_text(name),
                                     .library = stint_lasting_text(library)};
}

/* Each of the stacks has the time 1. */
static struct samples *random_samples(uint64_t *seed, uint32_t stacks)
{
    struct samples_draft draft = {0};
    for (uint32_t i = 0; i < stacks; i++) {
        uint32_t frame = NO_PARENT;
        for (uint32_t left = 1 + draw(seed, 12); left > 0; left--)
            frame = stint_draft_frame(&draft, frame,
                                      function_named((char[]){(char)('a' + draw(seed, 5)), 0}, "x"),
                                      NULL, left == 1);
    }
    return stint_draft_finish(&draft, ALL_CALLERS);
}

static void walk_samples(struct cursor *cursor, void *samples)
{
    SAMPLES_SECTION->walk(cursor, samples);
}

/* Merges three parts in one order, and passes the sum through a packet each time. */
static struct packet merged(struct samples *const *parts, int first)
{
    void *sum = NULL;
    struct packet packet = {NULL, 0};
    for (int i = 0; i < 3; i++) {
        void *more = stint_samples_merge(sum, parts[(first + i) % 3]);
        stint_samples_free(sum);
        free(packet.bytes);
        packet = stint_pack(walk_samples, &more);
        stint_samples_free(more);
        sum = NULL;
        assert_true(stint_unpack(packet, walk_samples, &sum));
    }
    const struct samples *samples = sum;
    uint64_t ns = 0;
    for (uint32_t i = 0; i < samples->frame_count; i++)
        ns += samples->frames[i].ns;
    assert_int_equal(ns, 10010);
    assert_in_range(samples->frame_count, 1, MAX_SAMPLED_FRAMES);
    assert_in_range(samples->callers_kept, 1, 8);
    stint_samples_free(sum);
    return packet;
}

static void merging_is_bounded_and_the_same_in_any_order(void **state)
{
    uint64_t seed = 19;
    struct samples *parts[] = {random_samples(&seed, 10), random_samples(&seed, 3000),
                               random_samples(&seed, 7000)};
    assert_int_equal(parts[1]->callers_kept, ALL_CALLERS);
    const struct packet one = merged(parts, 0);
    for (int first = 1; first < 3; first++) {
        const struct packet other = merged(parts, first);
        assert_int_equal(one.size, other.size);
        assert_memory_equal(one.bytes, other.bytes, one.size);
        free(other.bytes);
    }
    free(one.bytes);
    for (int i = 0; i < 3; i++)
        stint_samples_free(parts[i]);
}

/* Returns the function of the first hot spot, or "none", if a second of one region has this stack.
 */
static const char *hot_spot_of(struct sampled_function caller, struct sampled_function function,
                               uint64_t ns)
{
    struct profile profile;
    struct diagnosis diagnosis;
    struct samples_draft draft = {0};
    OK(stint_capture_profile(0, &profile));
    stint_draft_frame(&draft, stint_draft_frame(&draft, NO_PARENT, caller, NULL, 0), function, NULL,
                      ns);
    assert_true(stint_section_set(&profile.paths.rows[0].sections, SAMPLES_SECTION,
                                  stint_draft_finish(&draft, ALL_CALLERS)));
    assert_true(stint_diagnose(&profile, &diagnosis));
    const char *found = "none";
    for (size_t i = 0; i < diagnosis.count; i++) {
        if (diagnosis.findings[i].kind == FINDING_HOTSPOT) {
            found = stint_lasting_text(diagnosis.findings[i].function);
            assert_exactly(diagnosis.findings[i].ns, (double)stint_min(ns, SECOND));
        }
    }
    stint_diagnosis_free(&diagnosis);
    stint_profile_free(&profile);
    return found;
}

static void only_computing_is_a_hot_spot(void **state)
{
    const struct sampled_function main = function_named("main", "app");
    const struct sampled_function force = function_named("force", "app");
    spend("run", SECOND);
    assert_string_equal(hot_spot_of(main, force, 900 * MS), "force");
    assert_string_equal(hot_spot_of(main, force, 4 * SECOND), "force");
    assert_string_equal(hot_spot_of(main, force, 50 * MS), "none");
    assert_string_equal(hot_spot_of(main, function_named(BLOCKED_NAME, ""), SECOND), "none");
    assert_string_equal(hot_spot_of(main, function_named("spin", "libgomp.so.1"), SECOND), "none");
    assert_string_equal(hot_spot_of(function_named("PMPI_Wait", "libmpi.so"), force, SECOND),
                        "none");
    assert_string_equal(hot_spot_of(function_named("mpi_helper", "app"), force, SECOND), "force");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLED_TEST(a_sample_belongs_to_the_path_that_was_on),
        SAMPLED_TEST(a_reset_voids_the_samples_before_it),
        SAMPLED_TEST(recent_samples_keep_their_time_when_thinned),
        TEST(the_kernels_time_goes_where_samples_are_lacking),
        TEST(merging_is_bounded_and_the_same_in_any_order),
        SAMPLED_TEST(only_computing_is_a_hot_spot),
        SAMPLED_TEST(full_tables_lose_detail_and_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
