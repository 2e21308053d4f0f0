/* Start-up time, memory, growth with the number of regions, and accuracy: one per invocation, so
 * that each starts from a fresh process. Each is printed against the quantity that its target
 * names. */
#include <gptl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

/* Exact, where the figure in statm lags. */
static double resident_bytes(void)
{
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    char line[256];
    double kib = 0;
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "Anonymous:", 10) == 0)
            kib = strtod(line + 10, NULL);
    if (file)
        fclose(file);
    return kib * 1024;
}

static void pair(const char *format, int number)
{
    char name[32];
    snprintf(name, sizeof name, format, number);
    GPTLstart(name);
    GPTLstop(name);
}

static void startup(void)
{
    const double began = now_ns();
    GPTLinitialize();
    pair("region_%d", 0);
    const double us = (now_ns() - began) / 1e3;
    print_result("startup_us", us,
                 ns_per_pair(floor_case)); /* So many microseconds are 1,000 floors. */
}

/* Just past a doubling of the hash table, where it is emptiest. The few names count too. */
static void path_memory(void)
{
    enum { OUTER = 513, INNER = 1023 };
    GPTLinitialize();
    const double before = resident_bytes();
    for (int i = 0; i < OUTER; i++) {
        char name[32];
        snprintf(name, sizeof name, "outer_%d", i);
        GPTLstart(name);
        for (int j = 0; j < INNER; j++)
            pair("inner_%d", j);
        GPTLstop(name);
    }
    print_result("path_bytes", (resident_bytes() - before) / (OUTER * (INNER + 1)), 256);
}

/* The worst case: no two paths share a name. The names are made first, and so left aside. */
static void region_memory(void)
{
    enum { REGIONS = (1 << 17) + 1 };
    GPTLinitialize();
    for (int i = 0; i < REGIONS; i++) {
        char name[32];
        int handle = 0;
        snprintf(name, sizeof name, "region_%d", i);
        GPTLinit_handle(name, &handle);
    }
    const double before = resident_bytes();
    for (int i = 0; i < REGIONS; i++)
        pair("region_%d", i);
    print_result("region_bytes", (resident_bytes() - before) / REGIONS, 256);
}

static pthread_barrier_t barrier;

static void *idler(void *unused)
{
    char name[32];
    snprintf(name, sizeof name, "%d", 0); /* Touches the stack that pair() will use. */
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    pair("region_%d", 0);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return unused;
}

static void thread_memory(void)
{
    enum { THREADS = 200 };
    pthread_t threads[THREADS];
    GPTLinitialize();
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, idler, NULL) != 0)
            exit(2);
    pthread_barrier_wait(&barrier);
    const double before = resident_bytes();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    print_result("thread_kib", (resident_bytes() - before) / THREADS / 1024, 32);
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static double create_and_report_ms(const char *format, int regions)
{
    const double began = now_ns();
    GPTLinitialize();
    for (int i = 0; i < regions; i++)
        pair(format, i);
    if (GPTLpr_file("/dev/null") != 0 || GPTLpr_profile("/dev/null") != 0)
        exit(1);
    GPTLfinalize();
    return (now_ns() - began) / 1e6;
}

static void growth(void)
{
    const double few = create_and_report_ms("small_%06d", 10000);
    print_result("100k_vs_10k_ms", create_and_report_ms("large_%06d", 100000), few);
}

static void accuracy(void)
{
    double seconds = 0;
    GPTLinitialize();
    pair("second", 0);
    GPTLreset();
    pair("warm", 0);
    const double began = now_ns();
    GPTLstart("second");
    nanosleep(&(struct timespec){1, 0}, NULL);
    GPTLstop("second");
    const double ns = now_ns() - began;
    GPTLget_wallclock("second", 0, &seconds);
    const double error_ppm = (seconds * 1e9 - ns) / ns * 1e6;
    print_result("error_ppm", error_ppm < 0 ? -error_ppm : error_ppm, 100);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"startup", startup},      {"path", path_memory}, {"region", region_memory},
                 {"thread", thread_memory}, {"growth", growth},    {"accuracy", accuracy}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return GPTLnum_errors() != 0;
        }
    }
    fprintf(stderr, "usage: footprint startup|path|region|thread|growth|accuracy\n");
    return 2;
}
