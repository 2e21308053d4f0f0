/* Timing a case beside the floor: two reads of the processor's counter.
 *
 * Each figure is the fastest of many short rounds, and the floor's rounds alternate with the
 * case's, so that noise on a shared machine hits both alike. A busy neighbour on the same physical
 * core slows ordinary code by half for seconds at a time, but not the counter reads, so bench/run
 * repeats each program and keeps each case's best line. */
#ifndef STINT_BENCH_HARNESS_H
#define STINT_BENCH_HARNESS_H

#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 60, PAIRS = 40000 };

static volatile uint64_t sink;

static inline uint64_t counter(void)
{
#if defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
#error "no counter for this processor"
#endif
}

static inline void floor_case(void)
{
    for (int i = 0; i < PAIRS; i++) {
        const uint64_t begin = counter();
        sink += counter() - begin;
    }
}

static inline double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline double ns_per_pair(void (*run)(void))
{
    const double began = now_ns();
    run();
    return (now_ns() - began) / PAIRS;
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* The line that bench/run reads: name, figure, what it is set against, and their ratio. */
static inline void print_result(const char *name, double figure, double base)
{
    printf("%-18s %10.2f %10.2f %8.3f\n", name, figure, base, figure / base);
}

/* `run` makes PAIRS pairs. Returns how many times it was run. */
static inline int measure(const char *name, void (*run)(void))
{
    double best = 1e30;
    double floor = 1e30;
    double spent_ns = 0;
    int rounds = 0;
    for (; rounds < ROUNDS && spent_ns < 2e9; rounds++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        const double ns = ns_per_pair(run);
        best = lesser(best, ns);
        spent_ns += ns * PAIRS;
    }
    print_result(name, best, floor);
    return rounds;
}

#endif
