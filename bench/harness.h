/* Timing a case beside the floor: two reads of the processor's counter.
 *
 * Each figure is the fastest of many short rounds, and the floor's rounds alternate with the
 * case's, so that noise on a shared machine hits both alike. A busy neighbour on the same physical
 * core slows ordinary code by half for seconds at a time, but not the counter reads, so bench/run
 * repeats each program and keeps each case's best line.
 *
 * With BENCH_COUNT set, a program runs under callgrind, which counts one round's instructions. */
#ifndef STINT_BENCH_HARNESS_H
#define STINT_BENCH_HARNESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A round must end before the scheduler interrupts it, so a program with slow cases defines this.
 */
#ifndef SHORTER_ROUNDS
#define SHORTER_ROUNDS 1
#endif

enum { ROUNDS = 60 * SHORTER_ROUNDS, PAIRS = 40000 / SHORTER_ROUNDS };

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

static inline bool is_counting(void)
{
    return getenv("BENCH_COUNT") != NULL;
}

/* Callgrind knows this function by its name, and writes a count for each call of it. */
static inline void counted_round(void (*run)(void))
{
    run();
    sink = 0; /* A tail call would end the function too soon. */
}

/* Has callgrind count a round, after one that warms up. bench/groups/instructions.sh divides the
 * count by `units`, and adds up those of one name. Returns how many times `run` was run. */
static inline int count_instructions(const char *name, void (*run)(void), int units)
{
    void (*volatile never_inlined)(void (*)(void)) = counted_round;
    run();
    never_inlined(run);
    printf("%s %d\n", name, units);
    return 2;
}

/* `run` makes PAIRS pairs. Returns how many times it was run. */
static inline int measure(const char *name, void (*run)(void))
{
    if (is_counting())
        return count_instructions(name, run, PAIRS);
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

/* Measures what `run` does more when the flag is set. It prints both totals, so that bench/run can
 * take the best of each before it subtracts. */
static inline void measure_added(const char *name, void (*run)(void), bool *flag)
{
    if (is_counting()) {
        *flag = true;
        count_instructions(name, run, PAIRS);
        *flag = false;
        count_instructions(name, run, -PAIRS);
        return;
    }
    double best[2] = {1e30, 1e30};
    double floor = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        *flag = round % 2;
        best[*flag] = lesser(best[*flag], ns_per_pair(run));
    }
    printf("%-18s %10.2f %10.2f less %.2f\n", name, best[true], floor, best[false]);
}

#endif
