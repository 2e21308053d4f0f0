/* Finds out whether the processor's counter can be trusted as a clock. */
#include "core/counter.h"

#if defined(__x86_64__)

#include <cpuid.h>
#include <string.h>

bool stint_counter_is_steady(void)
{
    /* Linux strikes the counter off this list when it finds it drifting between cores. */
    char sources[256];
    if (stint_read_small_file("/sys/devices/system/clocksource/clocksource0/available_clocksource",
                              sources, sizeof sources) > 0) {
        if (strncmp(sources, "tsc ", 4) == 0)
            /* The kernel's first choice is steady, even where a hypervisor hides the flag. */
            return true;
        if (!strstr(sources, " tsc "))
            return false;
    }
    const unsigned power_management_leaf = 0x80000007;
    const unsigned invariant_flag = 1U << 8;
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid(power_management_leaf, &eax, &ebx, &ecx, &edx) && (edx & invariant_flag);
}

#else

/* Arm and POWER guarantee a steady counter. Elsewhere the "counter" is the system clock. */
bool stint_counter_is_steady(void)
{
    return true;
}

#endif
