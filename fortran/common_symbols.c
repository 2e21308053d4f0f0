/* The Fortran symbols that both dialects have. Each library compiles this with its own gptl.h. */
#include "gptl.h"
#include "linkage.h"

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

SYMBOL(int, gptlstep, (void))
{
    return GPTLstep();
}

SYMBOL(int, gptlreset, (void))
{
    return GPTLreset();
}

TWO_SYMBOLS(int, gptlpr_file, (const char *name, int width))
{
    struct c_string copy;
    return GPTLpr_file(stint_terminate(&copy, name, width));
}

TWO_SYMBOLS(int, gptlprint_memusage, (const char *name, int width))
{
    struct c_string copy;
    return GPTLprint_memusage(stint_terminate(&copy, name, width));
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
