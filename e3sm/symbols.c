/* The dialect's own functions under the names that Fortran objects call. */
#include "../fortran/linkage.h"
#include "dialect.h"
#include "prefix.h"

static int trimmed(const char *name, int width)
{
    return width > 0 ? (int)stint_padded_length(name, (size_t)width) : 0;
}

static ALWAYS_INLINE int mark(bool starts, const char *name, int width)
{
    return LIKELY(width > 0) ? stint_mark_field(starts, name, (size_t)width)
                             : (starts ? stint_start_with_prefix : stint_stop_with_prefix)(name, 0);
}

SYMBOL(int, gptlstart, (const char *name, int width))
{
    return mark(true, name, width);
}

SYMBOL(int, gptlstop, (const char *name, int width))
{
    return mark(false, name, width);
}

TWO_SYMBOLS(int, gptlstart_handle, (const char *name, void **handle, int width))
{
    const int result = mark(true, name, width);
    stint_set_handle(handle);
    return result;
}

TWO_SYMBOLS(int, gptlstop_handle, (const char *name, void **handle, int width))
{
    (void)handle;
    return mark(false, name, width);
}

TWO_SYMBOLS(int, gptlprefix_set, (const char *prefix, int width))
{
    return GPTLprefix_setf(prefix, trimmed(prefix, width));
}

TWO_SYMBOLS(int, gptlprefix_unset, (void))
{
    return GPTLprefix_unset();
}

TWO_SYMBOLS(int, gptlstartstop_vals,
            (const char *name, const double *seconds, const int *count, int width))
{
    return GPTLstartstop_valsf(name, trimmed(name, width), *seconds, *count);
}

TWO_SYMBOLS(int, gptlprint_mode_set, (const int *mode))
{
    return GPTLprint_mode_set(*mode);
}

TWO_SYMBOLS(int, gptlprint_mode_query, (void))
{
    return GPTLprint_mode_query();
}

TWO_SYMBOLS(int, gptlquerycounters,
            (const char *name, const int *t, long long *counters, int width))
{
    struct c_string copy;
    return GPTLquerycounters(stint_terminate(&copy, name, width), *t, counters);
}

TWO_SYMBOLS(int, gptlpr_set_write, (void))
{
    return GPTLpr_set_write();
}

TWO_SYMBOLS(int, gptlpr_set_append, (void))
{
    return GPTLpr_set_append();
}

TWO_SYMBOLS(int, gptlpr_query_write, (void))
{
    return GPTLpr_query_write();
}

TWO_SYMBOLS(int, gptlpr_query_append, (void))
{
    return GPTLpr_query_append();
}
