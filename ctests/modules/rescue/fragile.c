/* Calls the library with a data file on descriptor 2, or with every floating-point trap on. */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <fcntl.h>
#include <fenv.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gptl.h"

static volatile int sum;

__attribute__((noinline)) static void brief(void)
{
    sum++;
}

static void use_library(void)
{
    double value = 0;
    float size = 0;
    int count = 0;
    GPTLsetoption(GPTLdopr_memusage, 1);
    GPTLsetoption(GPTLcpu, 1);
    GPTLinitialize();
    for (int step = 0; step < 40; step++) {
        GPTLstart("region");
        GPTLstartstop_val("given", 0.1);
        GPTLstop("region");
        GPTLstep();
    }
    GPTLstartstop_val("given", NAN);
    GPTLstartstop_val("given", __builtin_nans(""));
    GPTLstartstop_val("given", 5e-324);
    GPTLquery("given", 0, &count, &count, &value, &value, &value, NULL, 0);
    GPTLget_wallclock("given", 0, &value);
    GPTLget_wallclock_latest("given", 0, &value);
    GPTLget_threadwork("given", &value, &value);
    GPTLstamp(&value, &value, &value);
    GPTLget_memusage(&size);
    GPTLget_procsiz(&size, &size);
    GPTLprint_memusage("now");
    GPTLset_fact("key", "value");
    GPTLpr_file("text");
    GPTLpr_profile("own.json");
    GPTLpr_file("text/cannot/be/written");
    GPTLfinalize();
}

int main(int argc, char **argv)
{
    if (strcmp(argv[1], "floats") == 0) {
        fesetround(FE_UPWARD);
        feclearexcept(FE_ALL_EXCEPT);
        feenableexcept(FE_ALL_EXCEPT);
        const int traps = fegetexcept();
        for (int i = 0; i < 30000; i++) /* So many calls are sampled. */
            brief();
        use_library();
        printf("flags %d, same traps %d, same rounding %d\n", fetestexcept(FE_ALL_EXCEPT),
               fegetexcept() == traps, fegetround() == FE_UPWARD);
        return 0;
    }
    close(STDERR_FILENO);
    if (open("data", O_WRONLY | O_CREAT | O_TRUNC, 0600) != STDERR_FILENO)
        return 1;
    use_library();
    return argc > 2 ? raise(SIGTERM) : 0;
}
