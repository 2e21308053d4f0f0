/* GPTL's functions on PAPI events. The library counts none, and each of them says so. */
#include "api/public.h"

static int no_counters(const char *function)
{
    return stint_error("%s has no answer: this build has no PAPI counters", function);
}

int GPTL_PAPIlibraryinit(void)
{
    return no_counters(__func__);
}

int GPTLevent_name_to_code(const char *name, int *code)
{
    (void)name;
    (void)code;
    return no_counters(__func__);
}

int GPTLevent_code_to_name(const int code, char *name)
{
    (void)code;
    (void)name;
    return no_counters(__func__);
}

int GPTLget_eventvalue(const char *name, const char *event, int t, double *value)
{
    (void)name;
    (void)event;
    (void)t;
    (void)value;
    return no_counters(__func__);
}
