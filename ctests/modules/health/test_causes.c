/* The findings about health, and the merging of ranks, on exact values. */
#include "../../support.h"
#include "base/processors.h"
#include "modules/health/diagnose.h"
#include "profile/pack.h"

#define GB UINT64_C(1000000000)

static struct health *job;
static struct finding first;
static char text[2048];

static void set_text(struct rank_health *rank, enum health_text which, const char *value)
{
    snprintf(rank->text[which], HEALTH_TEXT_BYTES, "%s", value);
}

/* The rank runs for 10 s on a host with 4 cores. */
static struct rank_health rank_on(const char *host, const char *cpus, uint64_t threads,
                                  uint64_t starved_s)
{
    struct rank_health rank = {.rank = job ? job->rank_count : 0,
                               .of = {[HEALTH_WALL] = 10 * SECOND,
                                      [HEALTH_CPU] = threads * (10 - starved_s) * SECOND,
                                      [HEALTH_RUNQUEUE] = threads * starved_s * SECOND,
                                      [HEALTH_STARVED] = starved_s * SECOND,
                                      [HEALTH_BUSY_THREADS] = threads,
                                      [HEALTH_CPUS] = stint_processors_in_both(cpus, cpus),
                                      [HEALTH_HOST_CPUS] = 4,
                                      [HEALTH_PEAK] = GB}};
    rank.of[HEALTH_PINNED_THREADS] = rank.of[HEALTH_CPUS] == 1 ? threads : 0;
    set_text(&rank, HEALTH_HOST, host);
    set_text(&rank, HEALTH_CPU_LIST, cpus);
    return rank;
}

static struct health *joined(struct health *a, struct health *b)
{
    struct health *sum = stint_health_merged(a, b);
    free(a);
    free(b);
    return sum;
}

static void add(struct rank_health rank)
{
    job = joined(job, stint_health_of_record(&(struct health_record){.rank = rank}));
}

/* Diagnoses the job and forgets it. Returns the number of findings. */
static size_t diagnose(void)
{
    struct profile profile = {0};
    struct diagnosis diagnosis;
    assert_true(stint_section_set(&profile.sections, HEALTH_SECTION, job));
    job = NULL;
    assert_true(stint_diagnosis_open(&diagnosis, &profile));
    diagnosis.run_ns = 10 * SECOND;
    stint_diagnose_health(&diagnosis);
    assert_true(stint_diagnosis_rank(&diagnosis));
    const size_t count = diagnosis.count;
    first = count ? diagnosis.findings[0] : (struct finding){.text = ""};
    snprintf(text, sizeof text, "%s", first.text);
    stint_diagnosis_free(&diagnosis);
    stint_profile_free(&profile);
    return count;
}

#define assert_finding(wanted, seconds, on_rank, part) \
    do { \
        assert_int_equal(diagnose(), 1); \
        assert_contains(text, part); \
        assert_int_equal(first.kind, wanted); \
        assert_exactly(first.ns, (seconds)*1e9); \
        assert_int_equal(first.rank, on_rank); \
    } while (0)

static void a_healthy_job_has_no_finding(void **state)
{
    add(rank_on("a", "0-1", 2, 0));
    struct rank_health rank = rank_on("a", "2-3", 2, 0);
    rank.of[HEALTH_STARVED] = 900 * MS;
    rank.of[HEALTH_FILES] = rank.of[HEALTH_PAGING] = 400 * MS;
    rank.of[HEALTH_MEMORY_USED] = 89;
    rank.of[HEALTH_MEMORY_LIMIT] = 100;
    add(rank);
    assert_int_equal(diagnose(), 0);
}

static void shared_cores_are_named(void **state)
{
    add(rank_on("a", "2", 1, 0));
    add(rank_on("b", "2", 1, 5));
    add(rank_on("b", "2", 1, 5));
    assert_int_equal(stint_ranks_sharing(job, &job->listed[0]), 0);
    assert_int_equal(stint_ranks_sharing(job, &job->listed[1]), 1);
    job->listed[0].of[HEALTH_MPI] = 5 * SECOND;
    assert_finding(FINDING_STARVED, 5, 1,
                   "Waiting for a core costs 5.00 s (50% of the run), on rank 1 (b) and 1 other. "
                   "Ranks 1 and 2 are bound to the same core");
    assert_lacks(text, "Other processes");

    for (int i = 0; i < 6; i++)
        add(rank_on("a", "0-1", 1, 9));
    assert_finding(FINDING_STARVED, 9, 0,
                   "Ranks 0, 1, 2, 3 and 2 more are bound to the same cores");
    assert_contains(text, "Other processes are busy there too.");
    for (int i = 0; i < 8; i++)
        add(rank_on("a", "0-3", 1, 5));
    assert_finding(FINDING_STARVED, 5, 0, "more ranks than cores: 8 ranks share 4.");
}

static void crowded_threads_are_named(void **state)
{
    add(rank_on("a", "0-1", 4, 5));
    assert_finding(FINDING_STARVED, 5, 0, "It runs 4 busy threads on 2 cores (0-1)");
    assert_contains(text, "OMP_NUM_THREADS to 2, or give each rank more cores");
    add(rank_on("a", "0-3", 4, 5));
    add(rank_on("a", "0-3", 4, 5));
    assert_finding(FINDING_STARVED, 5, 0, "2 ranks with 8 busy threads in all share 4 cores");

    struct rank_health rank = rank_on("a", "0", 2, 5);
    set_text(&rank, HEALTH_BINDING, "OMP_PLACES={0}");
    add(rank);
    assert_finding(FINDING_STARVED, 5, 0, "all bound to one core (0), with OMP_PLACES={0}.");
    rank = rank_on("a", "0-3", 4, 5);
    rank.of[HEALTH_PINNED_THREADS] = 3;
    add(rank);
    assert_finding(FINDING_STARVED, 5, 0, "3 of its busy threads are bound to one and the same");
    rank = rank_on("a", "0-3", 8, 5);
    rank.of[HEALTH_PINNED_THREADS] = 2;
    add(rank);
    assert_finding(FINDING_STARVED, 5, 0, "more threads than cores");
}

static void threads_that_take_turns_are_no_crowd(void **state)
{
    struct rank_health rank = rank_on("a", "0", 1, 8);
    rank.of[HEALTH_BUSY_THREADS] = rank.of[HEALTH_PINNED_THREADS] = 2;
    add(rank);
    assert_finding(FINDING_STARVED, 8, 0, "the host is busy");
}

static void a_quota_is_told_from_a_busy_host(void **state)
{
    struct rank_health rank = rank_on("a", "0-3", 4, 5);
    rank.of[HEALTH_QUOTA] = 2 * SECOND;
    add(rank);
    assert_finding(FINDING_STARVED, 5, 0, "the host is busy with other processes.");
    rank.of[HEALTH_THROTTLED] = 20 * SECOND;
    add(rank);
    assert_finding(FINDING_STARVED, 5, 0,
                   "CPU quota holds its control group to the time of 2 core");
}

static void spinning_for_a_sleeper_costs_nothing(void **state)
{
    /* First one rank sleeps throughout, and then the ranks take turns. */
    for (uint64_t sleepers = 1; sleepers <= 4; sleepers += 3) {
        for (uint64_t i = 0; i < 4; i++) {
            struct rank_health rank = rank_on("a", "0", 1, 0);
            const uint64_t awake_ns = 10 * SECOND - (i < sleepers ? 10 * SECOND / sleepers : 0);
            rank.of[HEALTH_MPI] = awake_ns;
            rank.of[HEALTH_CPU] = awake_ns / 3;
            rank.of[HEALTH_RUNQUEUE] = rank.of[HEALTH_STARVED] = awake_ns - awake_ns / 3;
            add(rank);
        }
        assert_int_equal(diagnose(), 0);
    }
    /* Ranks that spin for each other's messages do lose the time. */
    for (int i = 0; i < 2; i++) {
        struct rank_health rank = rank_on("a", "0", 1, 5);
        rank.of[HEALTH_MPI] = 10 * SECOND;
        add(rank);
    }
    assert_finding(FINDING_STARVED, 5, 0, "same core");
}

static void add_writer(const char *call, uint64_t in_kernel_s, uint64_t calls)
{
    struct rank_health rank = rank_on("a", "1", 1, 0);
    rank.of[HEALTH_FILES] = 4 * SECOND;
    rank.of[HEALTH_FILES_IN_KERNEL] = in_kernel_s * SECOND;
    rank.of[HEALTH_WRITTEN] = GB;
    rank.of[HEALTH_IO_CALLS] = calls;
    set_text(&rank, HEALTH_IO_CALL, call);
    set_text(&rank, HEALTH_IO_REGION, "dump\x1b");
    set_text(&rank, HEALTH_IO_FILE, "/data/out");
    add(rank);
}

static void files_are_named_with_their_remedy(void **state)
{
    struct rank_health other = rank_on("a", "0", 1, 0);
    other.of[HEALTH_MPI] = 3 * SECOND;
    add(other);
    add_writer("fsync", 0, 100);
    job->steps.count = 9;
    job->steps.bins[6][HEALTH_FILES] = 3 * SECOND;
    job->steps.bins[6][HEALTH_WALL] = 8 * SECOND;
    assert_finding(
        FINDING_IO, 3, 1,
        "Writing files costs 3.00 s (30% of the run), on rank 1 (a), in dump\\x1b, while "
        "the other ranks wait. Most of it is in step 7. It wrote 1.00 GB");
    assert_contains(text, "in fsync, on files such as /data/out. The output is synchronous");

    add_writer("", 4, GB / 8);
    assert_finding(FINDING_IO, 4, 0, "only 8 B a call");
    add_writer("open", 0, 100);
    add_writer("open", 0, 100);
    assert_finding(FINDING_IO, 4, 0, "Use fewer files");
    assert_lacks(text, "other ranks");

    /* The others are at work meanwhile. */
    add(rank_on("a", "0", 1, 0));
    add_writer("write", 0, 100);
    assert_int_equal(diagnose(), 0);
}

static void memory_is_named_near_its_limit_or_when_it_pages(void **state)
{
    struct rank_health rank = rank_on("a", "0", 1, 0);
    rank.of[HEALTH_MEMORY_USED] = 19 * GB;
    rank.of[HEALTH_MEMORY_LIMIT] = 20 * GB;
    set_text(&rank, HEALTH_LIMITED_BY, LIMITED_BY_HOST);
    add(rank);
    assert_int_equal(diagnose(), 0);
    set_text(&rank, HEALTH_LIMITED_BY, LIMITED_BY_GROUP);
    add(rank);
    assert_finding(FINDING_MEMORY, 0, 0, "group reached 19.0 GB, which is 95% of the 20.0 GB");
    assert_false(first.is_minor);
    rank.of[HEALTH_PAGING] = 2 * SECOND;
    add(rank);
    assert_finding(FINDING_MEMORY, 2, 0, "from the disk: its control group");
    rank.of[HEALTH_MEMORY_USED] = 0;
    add(rank);
    assert_finding(FINDING_MEMORY, 2, 0, "mapped files");
    rank.of[HEALTH_SWAPPED] = GB;
    add(rank);
    assert_finding(FINDING_MEMORY, 2, 0, "1.00 GB in swap");

    rank = rank_on("a", "0", 1, 0);
    rank.of[HEALTH_FAULTING] = 3 * SECOND;
    rank.of[HEALTH_MINOR_FAULTS] = GB / 4096;
    add(rank);
    assert_int_equal(diagnose(), 0);
    rank.of[HEALTH_MINOR_FAULTS] *= 9;
    add(rank);
    assert_finding(FINDING_MEMORY, 3, 0, "gives memory back");
}

enum { MANY_RANKS = 3000, SLOW_RANK = 2900, FULL_RANK = 1777 };

static struct health *drawn_rank(uint32_t number)
{
    uint64_t seed = number + 1;
    char host[16];
    snprintf(host, sizeof host, "node%u", number / 32);
    struct health_record record = {.rank = rank_on(host, "0-3", 1, 0)};
    record.rank.rank = number;
    for (int i = HEALTH_STARVED; i <= HEALTH_WAIT; i++)
        record.rank.of[i] = 1 + draw(&seed, 500);
    record.rank.of[HEALTH_WALL] += number == SLOW_RANK ? SECOND : 0;
    record.rank.of[HEALTH_PEAK] += number == FULL_RANK ? GB : 0;
    stint_health_steps_spread(&record.steps, (struct step_span){1, 1 + number % 300},
                              record.rank.of);
    return stint_health_of_record(&record);
}

// NOLINTNEXTLINE(misc-no-recursion)
static struct health *merged_at_random(uint32_t from, uint32_t count, uint64_t *seed)
{
    if (count == 1)
        return drawn_rank(from);
    const uint32_t part = 1 + draw(seed, count - 1);
    struct health *lower = merged_at_random(from, part, seed);
    struct health *upper = merged_at_random(from + part, count - part, seed);
    return draw(seed, 2) ? joined(lower, upper) : joined(upper, lower);
}

static void any_order_of_merging_keeps_the_same_few_ranks(void **state)
{
    uint64_t seed = 7;
    struct health *one = merged_at_random(0, MANY_RANKS, &seed);
    struct health *other = merged_at_random(0, MANY_RANKS, &seed);
    assert_in_range(one->listed_count, ALL_RANKS_BELOW + KEPT_HOSTS, MOST_LISTED_RANKS);
    assert_memory_equal(one, other, sizeof *one + one->listed_count * sizeof *one->listed);
    assert_int_equal(one->rank_count, MANY_RANKS);
    assert_int_equal(one->sums[HEALTH_CPU], 10 * SECOND * MANY_RANKS);
    assert_int_equal(one->listed[ALL_RANKS_BELOW - 1].rank, ALL_RANKS_BELOW - 1);
    assert_int_equal(stint_first_rank(one, BY_WORK)->rank, SLOW_RANK);
    assert_int_equal(stint_first_rank(one, BY_PEAK)->rank, FULL_RANK);
    uint64_t in_steps = 0;
    for (uint32_t bin = 0; bin < stint_health_bin_count(&one->steps); bin++)
        in_steps += one->steps.bins[bin][HEALTH_WRITTEN];
    assert_int_equal(in_steps, one->sums[HEALTH_WRITTEN]);

    struct profile profile = {0};
    struct profile copy = {0};
    assert_true(stint_section_set(&profile.sections, HEALTH_SECTION, other));
    const struct packet packet = stint_profile_pack(&profile);
    assert_true(stint_profile_unpack(packet, &copy));
    assert_memory_equal(one, stint_health_of(&copy),
                        sizeof *one + one->listed_count * sizeof *one->listed);
    free(packet.bytes);
    stint_profile_free(&profile);
    stint_profile_free(&copy);
    free(one);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_healthy_job_has_no_finding),
        TEST(shared_cores_are_named),
        TEST(crowded_threads_are_named),
        TEST(threads_that_take_turns_are_no_crowd),
        TEST(a_quota_is_told_from_a_busy_host),
        TEST(spinning_for_a_sleeper_costs_nothing),
        TEST(files_are_named_with_their_remedy),
        TEST(memory_is_named_near_its_limit_or_when_it_pages),
        TEST(any_order_of_merging_keeps_the_same_few_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
