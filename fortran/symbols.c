/* The functions that only GPTL 8 has in this form, under the names that Fortran objects call. */
#include "gptl.h"
#include "linkage.h"

SYMBOL(int, gptlstart, (const char *name, int width))
{
    return GPTLstart_padded(name, width);
}

SYMBOL(int, gptlstop, (const char *name, int width))
{
    return GPTLstop_padded(name, width);
}

SYMBOL(int, gptlswitch, (const char *from, const char *to, int from_width, int to_width))
{
    return GPTLswitch_padded(from, to, from_width, to_width);
}

TWO_SYMBOLS(int, gptlstart_handle, (const char *name, int *handle, int width))
{
    return GPTLstart_handle_padded(name, handle, width);
}

TWO_SYMBOLS(int, gptlstop_handle, (const char *name, int *handle, int width))
{
    return GPTLstop_handle_padded(name, handle, width);
}

TWO_SYMBOLS(int, gptlinit_handle, (const char *name, int *handle, int width))
{
    struct c_string copy;
    return GPTLinit_handle(stint_terminate(&copy, name, width), handle);
}

TWO_SYMBOLS(int, gptlstartstop_val, (const char *name, const double *value, int width))
{
    struct c_string copy;
    return GPTLstartstop_val(stint_terminate(&copy, name, width), *value);
}

TWO_SYMBOLS(int, gptlnum_errors, (void))
{
    return GPTLnum_errors();
}

TWO_SYMBOLS(int, gptlnum_warn, (void))
{
    return GPTLnum_warn();
}

TWO_SYMBOLS(int, gptlreset_timer, (const char *name, int width))
{
    struct c_string copy;
    return GPTLreset_timer(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlpr_profile, (const char *name, int width))
{
    struct c_string copy;
    return GPTLpr_profile(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlset_fact, (const char *key, const char *value, int key_width, int value_width))
{
    struct c_string key_copy, value_copy;
    return GPTLset_fact(stint_terminate(&key_copy, key, key_width),
                        stint_terminate(&value_copy, value, value_width));
}

TWO_SYMBOLS(int, gptlget_wallclock_latest,
            (const char *name, const int *t, double *value, int width))
{
    struct c_string copy;
    return GPTLget_wallclock_latest(stint_terminate(&copy, name, width), *t, value);
}

TWO_SYMBOLS(int, gptlget_count, (const char *name, const int *t, int *value, int width))
{
    struct c_string copy;
    return GPTLget_count(stint_terminate(&copy, name, width), *t, value);
}

TWO_SYMBOLS(int, gptlget_count64, (const char *name, const int *t, long long *value, int width))
{
    struct c_string copy;
    return GPTLget_count64(stint_terminate(&copy, name, width), *t, value);
}

TWO_SYMBOLS(int, gptlget_threadwork, (const char *name, double *maxwork, double *imbal, int width))
{
    struct c_string copy;
    return GPTLget_threadwork(stint_terminate(&copy, name, width), maxwork, imbal);
}

TWO_SYMBOLS(int, gptlget_memusage, (float *rss))
{
    return GPTLget_memusage(rss);
}

TWO_SYMBOLS(int, gptlget_procsiz, (float *procsiz, float *rss))
{
    return GPTLget_procsiz(procsiz, rss);
}
