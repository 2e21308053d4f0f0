/* The functions of gptl.h under the names that Fortran objects call. */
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

SYMBOL(int, gptlsetoption, (const int *option, const int *val))
{
    return GPTLsetoption(*option, *val);
}

SYMBOL(int, gptlsetutr, (const int *option))
{
    return GPTLsetutr(*option);
}

SYMBOL(int, gptlinitialize, (void))
{
    return GPTLinitialize();
}

SYMBOL(int, gptlfinalize, (void))
{
    return GPTLfinalize();
}

TWO_SYMBOLS(int, gptlis_initialized, (void))
{
    return GPTLis_initialized();
}

SYMBOL(int, gptlenable, (void))
{
    return GPTLenable();
}

SYMBOL(int, gptldisable, (void))
{
    return GPTLdisable();
}

SYMBOL(int, gptlreset, (void))
{
    return GPTLreset();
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

TWO_SYMBOLS(int, gptlpr_file, (const char *name, int width))
{
    struct c_string copy;
    return GPTLpr_file(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlpr_profile, (const char *name, int width))
{
    struct c_string copy;
    return GPTLpr_profile(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlprint_memusage, (const char *name, int width))
{
    struct c_string copy;
    return GPTLprint_memusage(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlset_fact, (const char *key, const char *value, int key_width, int value_width))
{
    struct c_string key_copy, value_copy;
    return GPTLset_fact(stint_terminate(&key_copy, key, key_width),
                        stint_terminate(&value_copy, value, value_width));
}

SYMBOL(int, gptlquery,
       (const char *name, const int *t, int *count, int *onflg, double *wallclock, double *usr,
        double *sys, long long *counters, const int *maxcounters, int width))
{
    struct c_string copy;
    return GPTLquery(stint_terminate(&copy, name, width), *t, count, onflg, wallclock, usr, sys,
                     counters, *maxcounters);
}

TWO_SYMBOLS(int, gptlget_wallclock, (const char *name, const int *t, double *value, int width))
{
    struct c_string copy;
    return GPTLget_wallclock(stint_terminate(&copy, name, width), *t, value);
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

TWO_SYMBOLS(int, gptlget_nregions, (const int *t, int *nregions))
{
    return GPTLget_nregions(*t, nregions);
}

static int fill_with_blanks(int result, char *field, int width)
{
    if (result == 0 && width > 0) {
        const size_t length = strnlen(field, (size_t)width);
        memset(field + length, ' ', (size_t)width - length);
    }
    return result;
}

TWO_SYMBOLS(int, gptlget_regionname, (const int *t, const int *region, char *name, int width))
{
    return fill_with_blanks(GPTLget_regionname(*t, *region, name, width), name, width);
}

SYMBOL(int, gptlstamp, (double *wall, double *usr, double *sys))
{
    return GPTLstamp(wall, usr, sys);
}

SYMBOL(int, gptlpr, (const int *procid))
{
    return GPTLpr(*procid);
}

TWO_SYMBOLS(int, gptlget_memusage, (float *rss))
{
    return GPTLget_memusage(rss);
}

TWO_SYMBOLS(int, gptlget_procsiz, (float *procsiz, float *rss))
{
    return GPTLget_procsiz(procsiz, rss);
}

TWO_SYMBOLS(int, gptl_papilibraryinit, (void))
{
    return GPTL_PAPIlibraryinit();
}

TWO_SYMBOLS(int, gptlevent_name_to_code, (const char *name, int *code, int width))
{
    struct c_string copy;
    return GPTLevent_name_to_code(stint_terminate(&copy, name, width), code);
}

TWO_SYMBOLS(int, gptlevent_code_to_name, (const int *code, char *name, int width))
{
    struct c_string found;
    const int result = GPTLevent_code_to_name(*code, found.text);
    if (result == 0 && width > 0)
        memcpy(name, found.text, strnlen(found.text, (size_t)width - 1) + 1);
    return fill_with_blanks(result, name, width);
}

TWO_SYMBOLS(int, gptlget_eventvalue,
            (const char *name, const char *event, const int *t, double *value, int width,
             int event_width))
{
    struct c_string copy, event_copy;
    return GPTLget_eventvalue(stint_terminate(&copy, name, width),
                              stint_terminate(&event_copy, event, event_width), *t, value);
}
