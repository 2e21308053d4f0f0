/* GPTL's functions on the process's use of memory. They need no run. */
#include <stdio.h>
#include <sys/resource.h>

#include "base/float_state.h"
#include "base/system.h"
#include "base/text.h"
#include "session/public.h"

int GPTLget_memusage(float *rss)
{
    ISOLATE_FLOATS;
    if (!rss)
        return stint_null_argument(__func__);
    *rss = (float)stint_peak_resident_mib();
    return 0;
}

int GPTLget_procsiz(float *procsiz, float *rss)
{
    ISOLATE_FLOATS;
    double virtual_size = 0;
    double resident = 0;
    if (!procsiz || !rss)
        return stint_null_argument(__func__);
    stint_current_size_mib(&virtual_size, &resident);
    *procsiz = (float)virtual_size;
    *rss = (float)resident;
    return 0;
}

static int print_tagged(const char *function, const char *tag, const char *figures)
{
    if (!tag)
        return stint_null_argument(function);
    flockfile(stdout);
    printf("%s: ", function);
    stint_put_text(stdout, tag);
    printf(" %s\n", figures);
    funlockfile(stdout);
    return 0;
}

/* Decimals are printed as integers, since "%f" would follow the locale. */

int GPTLprint_memusage(const char *tag)
{
    ISOLATE_FLOATS;
    const long long millionths = (long long)(stint_peak_resident_mib() * 1e6 + 0.5);
    char figures[64];
    snprintf(figures, sizeof figures, "rss=%lld.%06lld MB", millionths / 1000000,
             millionths % 1000000);
    return print_tagged(__func__, tag, figures);
}

int GPTLprint_rusage(const char *tag)
{
    struct rusage usage = {0};
    char figures[256];
    getrusage(RUSAGE_SELF, &usage);
    snprintf(figures, sizeof figures,
             "usr=%ld.%06ld s sys=%ld.%06ld s maxrss=%ld KB minflt=%ld majflt=%ld",
             (long)usage.ru_utime.tv_sec, (long)usage.ru_utime.tv_usec, (long)usage.ru_stime.tv_sec,
             (long)usage.ru_stime.tv_usec, usage.ru_maxrss, usage.ru_minflt, usage.ru_majflt);
    return print_tagged(__func__, tag, figures);
}
