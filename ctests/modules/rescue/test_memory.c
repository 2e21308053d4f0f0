/* Every allocation fails in its turn: once, and from then on. */
#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../support.h"
#include "modules/trace/trace.h"
#include "profile/merge.h"
#include "profile/pack.h"
#include "session/capture.h"
#include "session/life.h"

static int countdown = -1, failures;
static bool stays_out;

static bool runs_out(void)
{
    if (countdown < 0 || (countdown > 0 && countdown--))
        return false;
    countdown = stays_out ? 0 : -1;
    failures++;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define FAILING(type, name, parameters, arguments, failure) \
    type __real_##name parameters; \
    type __wrap_##name parameters; \
    type __wrap_##name parameters \
    { \
        return runs_out() ? (failure) : __real_##name arguments; \
    }
FAILING(void *, malloc, (size_t size), (size), NULL)
FAILING(void *, calloc, (size_t count, size_t size), (count, size), NULL)
FAILING(void *, realloc, (void *old, size_t size), (old, size), NULL)
FAILING(char *, strdup, (const char *text), (text), NULL)
FAILING(char *, strndup, (const char *text, size_t most), (text, most), NULL)
FAILING(int, vasprintf, (char **text, const char *format, va_list list), (text, format, list), -1)
FAILING(FILE *, fopencookie, (void *own, const char *mode, cookie_io_functions_t io),
        (own, mode, io), NULL)
FAILING(void *, mmap, (void *at, size_t size, int rights, int flags, int file, off_t offset),
        (at, size, rights, flags, file, offset), MAP_FAILED)

int __wrap_asprintf(char **text, const char *format, ...);
int __wrap_asprintf(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = __wrap_vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}

void __cyg_profile_func_enter(void *function, void *site);
void __cyg_profile_func_exit(void *function, void *site);
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void *work(void *grows)
{
    char name[32];
    const int calls = grows ? 2500 : 150;
    GPTLstart("outer");
    GPTLstart("outer");
    for (int i = 0; i < calls; i++) {
        snprintf(name, sizeof name, "region_%d", grows ? i : i % 3);
        GPTLstart(name);
        GPTLstop(name);
        if (i % (calls / 3) == 1)
            GPTLstep();
    }
    call_mpi(5, 100);
    GPTLstart("missed");
    GPTLstop("outer");
    GPTLstop("outer");
    return NULL;
}

static void merge_with_itself(void)
{
    struct profile own;
    struct profile other;
    if (stint_capture_profile(0, &own) != 0)
        return;
    const struct packet packet = stint_profile_pack(&own);
    if (stint_profile_unpack(packet, &other))
        stint_profile_merge(&own, &other);
    free(packet.bytes);
    stint_profile_free(&other);
    stint_profile_free(&own);
}

static void report_everything(void)
{
    pthread_t thread;
    int handle = 0;
    GPTLinit_handle("handled", &handle);
    GPTLset_fact("key", "value");
    work(NULL);
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
    GPTLpr(0);
    GPTLpr_profile("profile");
    merge_with_itself();
}

static void grow(void)
{
    work(&countdown);
}

static void watch_functions(void)
{
    struct process_report report;
    __cyg_profile_func_enter(&countdown, __builtin_return_address(0));
    work(NULL);
    GPTLfinalize();
    GPTLinitialize();
    GPTLstartstop_val("kept", 1);
    GPTLstep();
    __cyg_profile_func_exit(&countdown, __builtin_return_address(0));
    if (stint_life_capture_so_far(&report) == 0)
        stint_snapshot_free(&report.snapshot);
    GPTLpr(0);
    stint_timeline_print_alone();
}

enum { SURVIVED = 40, NOTHING_FAILED };

/* In a process of its own, since names and the header are made only once. */
static int attempt(void (*scene)(void), int failing)
{
    int status = 0;
    fflush(NULL);
    if (fork() == 0) {
        double seconds = 0;
        GPTLinitialize();
        GPTLstartstop_val("measured_before", 7);
        failures = 0;
        countdown = failing;
        scene();
        countdown = -1;
        const bool is_kept =
            scene == watch_functions ||
            (GPTLget_wallclock("measured_before", 0, &seconds) == 0 && seconds == 7);
        const bool recovers = (GPTLis_initialized() || GPTLinitialize() == 0) &&
                              GPTLstart("after") == 0 && GPTLstop("after") == 0 &&
                              GPTLpr_file("after") == 0 && GPTLfinalize() == 0;
        exit(!is_kept ? 1 : !recovers ? 2 : failures ? SURVIVED : NOTHING_FAILED);
    }
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void fail_each(void (*scene)(void), int at_least)
{
    for (int mode = 0; mode < 2; mode++) {
        int failing = 0;
        int status = 0;
        stays_out = mode;
        while ((status = attempt(scene, failing)) == SURVIVED && ftruncate(STDERR_FILENO, 0) == 0)
            failing++;
        if (status != NOTHING_FAILED)
            fail_msg("allocation %d gave %d: %s", failing, status, messages());
        assert_true(failing >= at_least);
    }
}

static void reports_survive(void **state)
{
    setenv("GPTL_EVENTS", "thread_cpu_time", 1);
    fail_each(report_everything, 50);
}

static void growth_survives(void **state)
{
    fail_each(grow, 8);
}

static void hooks_and_kept_runs_survive(void **state)
{
    setenv("GPTL_TRACE", "1", 1);
    setenv("GPTL_TRACE_CALLS", "100", 1);
    fail_each(watch_functions, 50);
}

static void a_start_without_memory_says_so_and_can_be_repeated(void **state)
{
    countdown = 0;
    FAILS(GPTLinitialize());
    assert_contains(messages(), "cannot initialise the library: out of memory");
    OK(GPTLinitialize());
    spend("region", SECOND);
    assert_exactly(wall_of("region", 0), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_start_without_memory_says_so_and_can_be_repeated),
        TEST(reports_survive),
        TEST(growth_survives),
        TEST(hooks_and_kept_runs_survive),
    };
    leave_out_of_race_check();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
