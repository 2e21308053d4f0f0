/* Teams on the injected clock. The members are threads that act only when the test says so, one at
 * a time, and make the calls that a runtime's stand-ins make. */
#include "../../support.h"

#include <pthread.h>
#include <semaphore.h>

#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "modules/openmp/team.h"
#include "profile/merge.h"
#include "profile/shares.h"
#include "report/diagnosis.h"
#include "report/findings.h"
#include "session/capture.h"

enum { MEMBERS = 3 };

static struct worker {
    pthread_t thread;
    sem_t go, done;
    const char *word;
} workers[MEMBERS];

static struct team *teams[2];
static uint32_t sizes[2];
static int level = -1;

static void act(const char *word, uint32_t index)
{
    const size_t length = strcspn(word, " ");
    char name[16];
    snprintf(name, sizeof name, "%.*s", (int)length - 1, word + 1);
    if (*word == 'F') {
        sizes[++level] = (uint32_t)(word[1] - '0');
        teams[level] = stint_team_fork((struct fork_point){(const void *)act, NULL}, sizes[level]);
    } else if (*word == 'E') {
        stint_team_enter(teams[level], length > 1 ? (uint32_t)(word[1] - '0') : index,
                         sizes[level]);
    } else if (*word == 'J' && teams[level--]) {
        stint_team_join();
    } else if (*word == '.' || *word == '!') {
        (*word == '.' ? stint_member_waits : stint_member_works)();
    } else if (*word == '+' || *word == '-') {
        (*word == '+' ? GPTLstart : GPTLstop)(name);
    } else if (*word == '~') {
        call_mpi(strtoull(name, NULL, 10) * MS, 0);
    }
}

static void *serve(void *argument)
{
    struct worker *worker = argument;
    while (sem_wait(&worker->go) == 0 && worker->word) {
        act(worker->word, (uint32_t)(worker - workers));
        sem_post(&worker->done);
    }
    return NULL;
}

/* In a script, a number is that many milliseconds. "a:" and "b:" have a worker do what follows,
 * which is otherwise the first thread's: F2  forks a team of two     E  enters it (E1 as member 1)
 * J  joins it .   begins to wait          !  works again                    ~5 spends 5 ms in MPI
 *   +x  starts a region         -x stops it */
static void play(const char *script)
{
    for (; *script; script += strcspn(script, " "), script += strspn(script, " ")) {
        if (*script >= '0' && *script <= '9') {
            pass(strtoull(script, NULL, 10) * MS);
        } else if (script[1] == ':') {
            struct worker *worker = &workers[*script - 'a' + 1];
            worker->word = script + 2;
            sem_post(&worker->go);
            sem_wait(&worker->done);
        } else {
            act(script, 0);
        }
    }
}

static struct profile profile;

static int begin(void **state)
{
    for (int i = 1; i < MEMBERS; i++) {
        sem_init(&workers[i].go, 0, 0);
        sem_init(&workers[i].done, 0, 0);
        pthread_create(&workers[i].thread, NULL, serve, &workers[i]);
    }
    return enter_run(state);
}

static int end(void **state)
{
    for (int i = 1; i < MEMBERS; i++) {
        workers[i].word = NULL;
        sem_post(&workers[i].go);
        pthread_join(workers[i].thread, NULL);
    }
    stint_profile_free(&profile);
    return leave_sandbox(state);
}

static void run(const char *script)
{
    play(script);
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
}

static const struct row *row_at(const char *wanted)
{
    for (uint32_t i = 0; i < profile.paths.count; i++) {
        char path[128] = "";
        for (uint32_t at = i; at != NO_PARENT; at = profile.paths.rows[at].parent) {
            char longer[sizeof path + 32];
            snprintf(longer, sizeof longer, "/%.16s%s",
                     stint_path_name(&profile, &profile.paths.rows[at]), path);
            memcpy(path, longer, sizeof path - 1);
        }
        if (strcmp(path + 1, wanted) == 0)
            return &profile.paths.rows[i];
    }
    fail_msg("there is no path %s", wanted);
    return NULL;
}

static uint64_t ms_of(const char *path, enum path_figure figure)
{
    const struct team_sums *sums = stint_team_sums(row_at(path)->sections);
    return sums ? (uint64_t)(sums->ns[figure] / MS) : 0;
}

#define assert_ms(path, figure, ms) assert_int_equal(ms_of(path, figure), ms)

static void assert_terms(const char *path, struct team_terms ms)
{
    struct team_terms terms;
    assert_true(stint_team_terms(&profile, row_at(path), &terms));
    assert_exactly(terms.useful / MS, ms.useful);
    assert_exactly(terms.active / MS, ms.active);
    assert_exactly(terms.outside_teams / MS, ms.outside_teams);
    assert_exactly(terms.imbalance / MS, ms.imbalance);
    assert_exactly(terms.scheduling / MS, ms.scheduling);
}

/* Returns the seconds and the text of the finding of a kind, or "" if it is no cause. */
static const char *finding(enum finding_kind kind)
{
    static char text[1024];
    struct diagnosis diagnosis;
    assert_true(stint_diagnose(&profile, &diagnosis));
    text[0] = '\0';
    for (size_t i = 0; i < diagnosis.count; i++) {
        const struct finding *found = &diagnosis.findings[i];
        if (found->kind == kind && stint_is_cause(found))
            snprintf(text, sizeof text, "%.3f %s rank %u: %s", found->ns / 1e9, found->region,
                     found->rank, found->text);
    }
    stint_diagnosis_free(&diagnosis);
    return text;
}

static const char *report_of_findings(void)
{
    FILE *out = fopen("findings", "w");
    stint_put_findings(out, &profile, "");
    fclose(out);
    return file_text("findings");
}

static void workers_lie_under_the_path_that_forked(void **state)
{
    int regions = 0;
    char name[16] = "";
    run("+run +one F2 E a:E +rows a:+rows 1 -rows . 7 a:-rows a:. J -one "
        "+two F2 E a:E . a:+rows 2 a:-rows a:. J -two -run F2 E a:E a:+rows 3 a:-rows a:. J");
    assert_int_equal(profile.paths.count, 6);
    assert_true(row_at("run/one/rows")->stats.ns[TIME_TOTAL] == 9 * MS);
    assert_true(row_at("run/two/rows")->stats.ns[TIME_TOTAL] == 2 * MS);
    assert_true(row_at("rows")->stats.ns[TIME_TOTAL] == 3 * MS);
    assert_int_equal(row_at("run/one")->stats.threads, 1);
    assert_true(row_at("run/one")->stats.ns[TIME_SELF] == 7 * MS);
    assert_exactly(stint_part_over_ranks(&row_at("run/one")->stats, TIME_SELF), 0);

    OK(GPTLget_nregions(1, &regions));
    OK(GPTLget_regionname(1, 0, name, sizeof name));
    FAILS(GPTLget_regionname(1, 1, name, sizeof name));
    assert_int_equal(regions, 1);
    assert_string_equal(name, "rows");
    assert_contains(strstr(report_text(), "Stats for thread 1"), "parentOH\n  rows        3 ");
    assert_lacks(report_text(), "anchor");
}

static void a_region_may_span_two_teams_or_recur_on_a_worker(void **state)
{
    run("+run F2 E a:E a:+long 1 a:. J +next F2 E a:E 1 a:-long a:. J -next "
        "F2 E a:E a:+run a:+in 4 a:-in a:-run a:-stray a:. J -run");
    assert_true(row_at("run/long")->stats.ns[TIME_TOTAL] == 2 * MS);
    assert_int_equal(row_at("run")->stats.count[COUNT_CALLS], 2);
    assert_true(row_at("run/in")->stats.ns[TIME_TOTAL] == 4 * MS);
    assert_contains(messages(), "and no region is open");
}

static void time_splits_into_work_waiting_and_the_fork(void **state)
{
    run("+run 5 +step ~6 F3 1 E a:E 1 b:E 9 . 10 a:. 21 b:. 2 J -step -run");
    assert_ms("run", PATH_PARALLEL, 44);
    assert_ms("run", PATH_TEAMS, 3 * 44);
    assert_ms("run", PATH_USEFUL, 10 + 20 + 40);
    assert_ms("run", PATH_WAIT, 30 + 20);
    assert_ms("run", PATH_IMBALANCE, 30 + 20);
    assert_ms("run", PATH_SERIAL, 5);
    assert_ms("run/step", PATH_SERIAL, 0);
    assert_ms("run", PATH_IDLE, 2 * 11);
    assert_ms("run", PATH_IDLE_IN_MPI, 2 * 6);
    assert_terms("run", (struct team_terms){75, 81, 22, 50, 12});
    assert_contains(profile_text(), "\"team_sizes\":3,\"useful_s\":0.07");
    assert_contains(profile_text(), "\"threads_s\":[0.010000000,0.020000000,0.040000000]");
}

static void a_barrier_counts_for_the_region_that_it_is_in(void **state)
{
    run("+run F2 E a:E +loop a:+loop 100 a:. 300 . ! a:! -loop a:-loop . a:~200 a:. J -run");
    assert_ms("run/loop", PATH_WAIT, 300);
    assert_ms("run/loop", PATH_SERIAL, 0);
    assert_ms("run", PATH_WAIT, 500);
    assert_ms("run", PATH_IMBALANCE, 100);
    assert_terms("run", (struct team_terms){500, 700, 0, 100, 400});
    assert_terms("run/loop", (struct team_terms){500, 500, 0, 300, 0});
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "changes from one barrier to the next");
}

static void tasks_in_the_closing_barrier_are_work(void **state)
{
    run("+run F2 E a:E . a:. ! a:! 100 . a:. J -run");
    assert_ms("run", PATH_USEFUL, 200);
    assert_ms("run", PATH_WAIT, 0);
}

static void nested_teams_add_only_their_waiting(void **state)
{
    run("+run F2 E a:E a:+in a:F2 a:E0 b:E1 b:+deep 10 a:. 30 b:-deep b:. a:J a:-in . a:. J -run");
    assert_true(row_at("run/in/deep")->stats.ns[TIME_TOTAL] == 40 * MS);
    assert_ms("run", PATH_PARALLEL, 40);
    assert_ms("run", PATH_USEFUL, 80);
    assert_ms("run", PATH_WAIT, 30);
    assert_ms("run/in", PATH_WAIT, 30);
}

static void a_team_of_one_is_serial_only_beside_larger_ones(void **state)
{
    run("+run 1 F1 E 10 J -run");
    assert_ms("run", PATH_PARALLEL, 10);
    assert_ms("run", PATH_SERIAL, 1);
    run("+run F1 E 2 F2 E a:E 20 . a:. J J -run");
    assert_ms("run", PATH_PARALLEL, 20);
    assert_ms("run", PATH_SERIAL, 13);
}

static void a_running_team_is_not_serial(void **state)
{
    run("+run 1 F2 E a:E +in 500");
    assert_ms("run", PATH_PARALLEL, 500);
    assert_ms("run", PATH_SERIAL, 1);
    assert_ms("run/in", PATH_SERIAL, 0);
    play("-in . a:. J -run");
}

static void a_reset_or_a_new_run_may_come_at_any_time(void **state)
{
    play("+run F2 E a:E a:+x 1 . 5 a:-x a:. J -run");
    OK(GPTLreset());
    run("+run F2 E a:E a:+x 1 . 2 a:-x a:. J -run");
    assert_ms("run", PATH_WAIT, 2);
    assert_true(row_at("run/x")->stats.ns[TIME_TOTAL] == 3 * MS);
    play("+run F2 E a:E");
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    run("a:+x 1 a:-x . a:. J");
    assert_true(row_at("x")->stats.ns[TIME_TOTAL] == MS);
    assert_null(stint_team_sums(profile.sections));
}

static void uneven_threads_are_found(void **state)
{
    run("+run F2 E a:E 100 . 700 a:. J -run");
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "0.350 run rank 0");
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "thread 1 works for 800 ms");
    assert_string_equal(finding(FINDING_SERIAL), "");
    run("+run F2 E a:E 100 a:. 700 . J -run");
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "changes from call to call");
    OK(GPTLreset());
    play("+run F2 E a:E");
    for (int i = 0; i < 3000; i++) {
        play(". a:.");
        pass(MS / 100);
        play("! a:!");
    }
    run(". a:. J -run");
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "they meet 3001 times, and wait 10.0 us");
}

static void even_threads_and_waits_for_mpi_are_no_imbalance(void **state)
{
    run("+run 10 F2 E a:E 800 . 10 a:. J -run");
    assert_string_equal(finding(FINDING_THREAD_IMBALANCE), "");
    run("+run F2 E a:E a:. ~900 . J -run");
    assert_string_equal(finding(FINDING_THREAD_IMBALANCE), "");
    assert_string_equal(finding(FINDING_SERIAL), "");
}

static void dear_forks_are_told_but_are_no_imbalance(void **state)
{
    run("+run F2 1 E a:E 100 . a:. 1 J -run");
    assert_lacks(report_of_findings(), "Forking");
    run("+run F2 60 E a:E 100 . a:. 20 J -run");
    assert_contains(report_of_findings(), "teams takes 82.0 ms: 2 times 41.0 ms");
    assert_string_equal(finding(FINDING_THREAD_IMBALANCE), "");
}

static void serial_time_is_found(void **state)
{
    run("+run +setup 600 -setup F1 E 400 J -run");
    assert_string_equal(finding(FINDING_SERIAL), "");
    OK(GPTLreset());
    run("+run +setup 600 -setup ~900 F3 E a:E b:E 400 . a:. b:. J -run");
    assert_contains(finding(FINDING_SERIAL), "0.400 setup rank 0");
    assert_contains(finding(FINDING_SERIAL), "60% of the time");
}

static void the_least_even_rank_is_kept(void **state)
{
    static const char *const scripts[] = {"+run 300 F2 E a:E 500 . a:. J -run",
                                          "+run F2 E a:E 100 . 700 a:. J -run",
                                          "+run F2 E a:E 600 . 200 a:. J -run"};
    for (uint32_t rank = 0; rank < 3; rank++) {
        struct profile own;
        OK(GPTLreset());
        play(scripts[rank]);
        OK(stint_capture_profile(rank, &own));
        assert_true(stint_profile_merge(&profile, &own));
        stint_profile_free(&own);
    }
    assert_contains(finding(FINDING_THREAD_IMBALANCE), "0.350 run rank 1");
    assert_ms("run", PATH_WAIT, 900);
    /* Without the wrappers, the 300 ms may be a wait in MPI. */
    assert_string_equal(finding(FINDING_SERIAL), "");
    profile.total[TOTAL_RANKS_WITH_WRAPPERS] = 3;
    assert_contains(finding(FINDING_SERIAL), "0.150 run rank 0");
}

#define TEAM_TEST(function) cmocka_unit_test_setup_teardown(function, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEAM_TEST(workers_lie_under_the_path_that_forked),
        TEAM_TEST(a_region_may_span_two_teams_or_recur_on_a_worker),
        TEAM_TEST(time_splits_into_work_waiting_and_the_fork),
        TEAM_TEST(a_barrier_counts_for_the_region_that_it_is_in),
        TEAM_TEST(tasks_in_the_closing_barrier_are_work),
        TEAM_TEST(nested_teams_add_only_their_waiting),
        TEAM_TEST(a_team_of_one_is_serial_only_beside_larger_ones),
        TEAM_TEST(a_running_team_is_not_serial),
        TEAM_TEST(a_reset_or_a_new_run_may_come_at_any_time),
        TEAM_TEST(uneven_threads_are_found),
        TEAM_TEST(even_threads_and_waits_for_mpi_are_no_imbalance),
        TEAM_TEST(dear_forks_are_told_but_are_no_imbalance),
        TEAM_TEST(serial_time_is_found),
        TEAM_TEST(the_least_even_rank_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
