/* The dialect's functions on the process's use of memory. They are all that differs between
 * libgptl_e3sm and libgptl_e3sm_long, so this file is compiled for each. */
#include <limits.h>
#include <stdio.h>

#include "../fortran/linkage.h"
#include "base/system.h"
#include "base/text.h"
#include "dialect.h"

#ifdef GPTL_E3SM_LONG
typedef long long kib_count;
#define MOST_KIB LLONG_MAX
#define GET_MEMUSAGE GPTLe3sm_get_memusage_long
#else
typedef int kib_count;
#define MOST_KIB INT_MAX
#define GET_MEMUSAGE GPTLe3sm_get_memusage
#endif

static void read_sizes(long long kib[PROCESS_SIZES])
{
    stint_process_sizes_kib(kib);
#ifdef GPTL_E3SM_LONG
    /* E3SM logs the size as its high-water mark, and a GPU's mappings would swell the virtual one.
     */
    const long long peak = (long long)(stint_peak_resident_bytes() / 1024);
    kib[0] = peak > kib[1] ? peak : kib[1];
#endif
}

int GET_MEMUSAGE(kib_count *size, kib_count *rss, kib_count *share, kib_count *text,
                 kib_count *datastack)
{
    kib_count *const outputs[PROCESS_SIZES] = {size, rss, share, text, datastack};
    long long kib[PROCESS_SIZES];
    if (!size || !rss || !share || !text || !datastack)
        return stint_climate_error("GPTLget_memusage was given a null pointer");
    read_sizes(kib);
    for (int i = 0; i < PROCESS_SIZES; i++)
        *outputs[i] = kib[i] < MOST_KIB ? (kib_count)kib[i] : MOST_KIB;
    return 0;
}

TWO_SYMBOLS(int, gptlget_memusage,
            (kib_count * size, kib_count *rss, kib_count *share, kib_count *text,
             kib_count *datastack))
{
    return GET_MEMUSAGE(size, rss, share, text, datastack);
}

/* Decimals are printed as integers, since "%f" would follow the locale. */
int GPTLe3sm_print_memusage(const char *tag)
{
    static const char *const labels[PROCESS_SIZES] = {"sysmem size", "rss", "share", "text",
                                                      "datastack"};
    long long kib[PROCESS_SIZES];
    if (!tag)
        return stint_climate_error("GPTLprint_memusage was given a null pointer");
    read_sizes(kib);
    flockfile(stdout);
    stint_put_text(stdout, tag);
    for (int i = 0; i < PROCESS_SIZES; i++) {
        const long long tenths = kib[i] < 0 ? -10 : (10 * kib[i] + 512) / 1024;
        printf(" %s=%lld.%lld MB", labels[i], tenths / 10, tenths % 10);
    }
    putchar('\n');
    funlockfile(stdout);
    return 0;
}
