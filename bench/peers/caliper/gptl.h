/* What overhead.c calls, in Caliper's terms. It has no handles, switch or queries. */
#ifndef STINT_BENCH_CALIPER_GPTL_H
#define STINT_BENCH_CALIPER_GPTL_H

#include <caliper/cali.h>

#define CANNOT_COUNT
#define GPTLinitialize() (cali_init(), 0)
#define GPTLstart(name) cali_begin_region(name)
#define GPTLstop(name) cali_end_region(name)
#define GPTLstart_handle(name, handle) ((void)(handle), cali_begin_region(name))
#define GPTLstop_handle(name, handle) cali_end_region(name)
#define GPTLsetutr(clock) (-1)
#define GPTLfinalize() ((void)0)
#define GPTLdisable() ((void)0)
#define GPTLenable() ((void)0)

#endif
