/* The dialect's functions on the process's use of memory. */
#include <limits.h>
#include <stdio.h>

#include "base/system.h"
#include "base/text.h"
#include "dialect.h"

int GPTLe3sm_get_memusage(int *size, int *rss, int *share, int *text, int *datastack)
{
    int *const outputs[PROCESS_SIZES] = {size, rss, share, text, datastack};
    long long kib[PROCESS_SIZES];
    if (!size || !rss || !share || !text || !datastack)
        return stint_climate_error("GPTLget_memusage was given a null pointer");
    stint_process_sizes_kib(kib);
    for (int i = 0; i < PROCESS_SIZES; i++)
        *outputs[i] = kib[i] < INT_MAX ? (int)kib[i] : INT_MAX;
    return 0;
}

/* Decimals are printed as integers, since "%f" would follow the locale. */
int GPTLe3sm_print_memusage(const char *tag)
{
    static const char *const labels[PROCESS_SIZES] = {"sysmem size", "rss", "share", "text",
                                                      "datastack"};
    long long kib[PROCESS_SIZES];
    if (!tag)
        return stint_climate_error("GPTLprint_memusage was given a null pointer");
    stint_process_sizes_kib(kib);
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
