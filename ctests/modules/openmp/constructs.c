/* Uses each construct of OpenMP that Stint follows, and prints results that depend on its working.
 * It calls the library only if that is there. */
#include <gptl.h>
#include <omp.h>
#include <stdio.h>

#pragma weak GPTLinitialize
#pragma weak GPTLpr
#pragma weak GPTLpr_profile
#pragma weak GPTLstart
#pragma weak GPTLstop

enum { ITEMS = 100, TEAM = 3 };

static long item(long value)
{
    if (GPTLstart)
        GPTLstart("item");
    value = value * 31 % 1009;
    if (GPTLstop)
        GPTLstop("item");
    return value;
}

static long sum_of(const long *values)
{
    long sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum += (i + 1) * values[i];
    return sum;
}

#define PRAGMA(text) _Pragma(#text)
#define COMBINED_LOOP(...) \
    PRAGMA(omp parallel for num_threads(TEAM) schedule(__VA_ARGS__)) \
    for (int i = 0; i < ITEMS; i++) \
    values[i] += item(values[i] + i)

static long loops(void)
{
    long values[ITEMS] = {0};
    COMBINED_LOOP(static);
    COMBINED_LOOP(dynamic, 7);
    COMBINED_LOOP(guided);
    COMBINED_LOOP(runtime);
    COMBINED_LOOP(monotonic : dynamic);
    COMBINED_LOOP(monotonic : guided);
    COMBINED_LOOP(monotonic : runtime);
    COMBINED_LOOP(nonmonotonic : runtime);
    return sum_of(values);
}

static long worksharing(void)
{
    long values[ITEMS] = {0};
    long sum = 0;
#pragma omp parallel num_threads(TEAM) reduction(+ : sum)
    {
        long offset = 0;
#pragma omp single copyprivate(offset)
        offset = item(5);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < ITEMS; i++)
            values[i] = item(i + offset);
        sum += sum_of(values) * (omp_get_thread_num() + 1);
#pragma omp barrier
#pragma omp sections
        {
            values[0] = item(1);
#pragma omp section
            values[1] = item(2);
        }
        sum += values[0] + values[1];
    }
    return sum;
}

static long sections(void)
{
    long first = 0;
    long second = 0;
#pragma omp parallel sections num_threads(TEAM)
    {
        first = item(3);
#pragma omp section
        second = item(4);
    }
    return first - second;
}

static long tasks(void)
{
    long values[ITEMS] = {0};
    long sum = 0;
#pragma omp parallel num_threads(TEAM)
#pragma omp single nowait
    {
#pragma omp taskloop grainsize(9)
        for (int i = 0; i < ITEMS; i++)
            values[i] = item(i);
#pragma omp taskloop reduction(+ : sum)
        for (unsigned long long i = ~0ULL - ITEMS; i < ~0ULL; i++)
            sum += item((long)(i % 1000));
#pragma omp taskgroup
        for (int i = 1; i < ITEMS; i++) {
#pragma omp task depend(in : values[i - 1]) depend(out : values[i]) priority(1)
            values[i] += item(values[i - 1]);
        }
#pragma omp task
        values[0] = item(6);
#pragma omp taskwait
        /* These are left for the closing barrier. */
        for (int i = 0; i < ITEMS; i++) {
#pragma omp task
            values[i] = item(values[i]);
        }
    }
    return sum + sum_of(values);
}

static long task_reductions(void)
{
    long sum = 0;
#pragma omp parallel num_threads(TEAM) reduction(task, + : sum)
    {
#pragma omp task in_reduction(+ : sum)
        sum += item(7);
    }
    return sum;
}

static long nesting(void)
{
    long sum = 0;
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2) reduction(+ : sum)
#pragma omp parallel num_threads(2) reduction(+ : sum)
    sum += item(10 * omp_get_ancestor_thread_num(1) + omp_get_thread_num());
    return sum;
}

/* A barrier before the cancellation would meet a race in LLVM's runtime. */
static long cancellation(void)
{
    long reached = 0;
#pragma omp parallel num_threads(TEAM)
    {
        item(8);
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
#pragma omp barrier
#pragma omp atomic
        reached++;
    }
    return reached;
}

static void run(const char *name, long (*construct)(void))
{
    if (GPTLstart)
        GPTLstart(name);
    printf("%s %ld\n", name, construct());
    if (GPTLstop)
        GPTLstop(name);
}

void run_all(void);
void run_all(void)
{
    run("loops", loops);
    run("worksharing", worksharing);
    run("sections", sections);
    run("tasks", tasks);
    run("task_reductions", task_reductions);
    run("nesting", nesting);
    run("cancellation", cancellation);
}

int main(void)
{
    if (GPTLinitialize)
        GPTLinitialize();
    run_all();
    return GPTLpr && GPTLpr_profile && (GPTLpr(0) != 0 || GPTLpr_profile("own.json") != 0);
}
