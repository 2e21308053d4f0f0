/* The dialect from C. Given times make every figure exact. */
#include <gptl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d\n", __LINE__), exit(1)))

static int calls_of(const char *name, int thread)
{
    int count = 0;
    int is_on = 0;
    double seconds = 0;
    long long none = 0;
    const int result =
        GPTLquery(name, thread, &count, &is_on, &seconds, &seconds, &seconds, &none, 0);
    return result == 0 ? count : -1;
}

/* Often enough to reach the hot path. */
static void pairs(const char *name)
{
    for (int i = 0; i < 10; i++)
        CHECK(GPTLstart(name) == 0 && GPTLstop(name) == 0);
}

static void *work(void *unused)
{
    pairs("work");
    return unused;
}

static void prefixes(void)
{
    pthread_t thread;
    CHECK(GPTLprefix_set("x:") == 0);
    pairs("p");
    CHECK(GPTLprefix_setf("a:junk", 2) == 0);
    pairs("p");
    CHECK(calls_of("p", 0) == 10);
    CHECK(pthread_create(&thread, NULL, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(GPTLdisable() == 0 && GPTLprefix_set("ignored") == 0 && GPTLenable() == 0);
    pairs("p");
    CHECK(GPTLprefix_unset() == 0);
    pairs("a:p");
    CHECK(calls_of("x:p", 0) == 10 && calls_of("a:p", 0) == 30 && calls_of("a:work", 1) == 10);
}

static void names_and_handles(void)
{
    char name[200] = {0};
    void *handle = NULL;
    CHECK(GPTLstartf("counted name", 7) == 0 && GPTLstopf("counted!", 7) == 0);
    CHECK(GPTLstart_handle("counted", &handle) == 0 && handle);
    CHECK(GPTLstop_handle("counted", &handle) == 0);
    CHECK(GPTLprefix_set("count") == 0 && GPTLstartf_handle("edge", 2, &handle) == 0 && !handle);
    CHECK(GPTLstopf_handle("edge", 2, &handle) == 0 && GPTLprefix_unset() == 0);
    CHECK(calls_of("counted", 0) == 3);
    pairs("counted ");
    CHECK(calls_of("counted", 0) == 3);

    memset(name, 'n', sizeof name - 1);
    pairs(name);
    name[127] = '\0';
    CHECK(calls_of(name, 0) == 10);
    CHECK(GPTLstart(NULL) == -1 && GPTLstop("never") == -1 && GPTLprefix_set(NULL) == -1);
}

static void reports(void)
{
    CHECK(GPTLstart("main") == 0);
    CHECK(GPTLstartstop_vals("given", 6, 3) == 0 && GPTLstartstop_valsf("given up", 5, 1, 1) == 0);
    CHECK(GPTLstartstop_vals("given", 4, 0) == 0 && GPTLstartstop_vals("given", -1, 1) == -1);
    CHECK(GPTLstartstop_vals("a - 1 - \"b\"", 2, 2000000) == 0);
    CHECK(GPTLpr(7) == 0 && GPTLpr(-1) == -1 && GPTLpr_summary(0) == 0);
    CHECK(GPTLprint_mode_query() == GPTLprint_write && GPTLprint_mode_set(3) == -1);
    CHECK(GPTLpr_file("once") == 0 && GPTLpr_file("once") == 0 && GPTLpr_file("twice") == 0);
    CHECK(GPTLprint_mode_set(GPTLprint_append) == 0 && GPTLprint_mode_query() == GPTLprint_append);
    CHECK(GPTLpr_file("twice") == 0 && GPTLpr_summary_file(0, "twice") == 0);
}

int main(int argc, char **argv)
{
    int kib[5];
    (void)argv;
    CHECK(GPTLstart("early") == 0 && GPTLstop("early") == 0 &&
          GPTLstartstop_vals("early", 1, 1) == 0);
    CHECK(GPTLsetoption(GPTLdopr_quotes, 1) == 0 && GPTLsetoption(GPTLprofile_ovhd, 1) == 0);
    CHECK(GPTLsetoption(GPTLtablesize, 1) == 0 && GPTLsetoption(GPTLmaxthreads, 2) == 0);
    CHECK(GPTLsetoption(GPTLnarrowprint, 1) == 0 && GPTLsetoption(GPTLprint_mode, 1) == 0);
    CHECK(GPTLsetoption(GPTLcpu, getenv("CPU") != NULL) == 0);
    CHECK(GPTLsetutr(GPTLmpiwtime) == 0 && GPTLinitialize() == 0 && GPTLis_initialized());
    CHECK(GPTLsetoption(GPTLdopr_quotes, 0) == -1);
    prefixes();
    if (argc > 1)
        raise(SIGTERM);
    names_and_handles();
    CHECK(GPTLbarrier(0, "barrier") == 0 && calls_of("barrier", 0) == 1);
    CHECK(GPTLget_memusage(kib, kib + 1, kib + 2, kib + 3, kib + 4) == 0 && kib[0] >= kib[1]);
    CHECK(GPTLprint_memusage("here") == 0);
    reports();

    CHECK(GPTLprefix_set("stale:") == 0 && GPTLfinalize() == 0 && GPTLstart("late") == 0);
    CHECK(GPTLinitialize() == 0 && GPTLprint_mode_query() == GPTLprint_write);
    pairs("plain");
    CHECK(GPTLpr_file("second") == 0 && GPTLfinalize() == 0);
    return 0;
}
