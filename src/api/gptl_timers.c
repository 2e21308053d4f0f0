/* GPTL's functions that start and stop regions. */
#include "core/timer.h"
#include "session/public.h"

static COLD int null_handle(const char *function)
{
    return stint_is_disabled() ? 0 : stint_null_argument(function);
}

int GPTLstart(const char *name)
{
    return stint_start(name, TERMINATED, NULL);
}

int GPTLstop(const char *name)
{
    return stint_stop(name, TERMINATED, NULL);
}

int GPTLstart_handle(const char *name, int *handle)
{
    return handle ? stint_start(name, TERMINATED, handle) : null_handle(__func__);
}

int GPTLstop_handle(const char *name, int *handle)
{
    return handle ? stint_stop(name, TERMINATED, handle) : null_handle(__func__);
}

int GPTLstart_padded(const char *name, int width)
{
    return stint_start(name, (unsigned)width, NULL);
}

int GPTLstop_padded(const char *name, int width)
{
    return stint_stop(name, (unsigned)width, NULL);
}

int GPTLstart_handle_padded(const char *name, int *handle, int width)
{
    return handle ? stint_start(name, (unsigned)width, handle) : null_handle(__func__);
}

int GPTLstop_handle_padded(const char *name, int *handle, int width)
{
    return handle ? stint_stop(name, (unsigned)width, handle) : null_handle(__func__);
}

int GPTLswitch(const char *from, const char *to)
{
    return stint_switch(from, TERMINATED, to, TERMINATED);
}

int GPTLswitch_padded(const char *from, const char *to, int from_width, int to_width)
{
    return stint_switch(from, (unsigned)from_width, to, (unsigned)to_width);
}

int GPTLscope_begin(const char *name, size_t length)
{
    return stint_scope_begin(name, length);
}

int GPTLscope_begin_string(const char *name)
{
    return stint_scope_begin(name, TERMINATED);
}

void GPTLscope_end(int scope)
{
    stint_scope_end(scope);
}

int GPTLinit_handle(const char *name, int *handle)
{
    return handle ? stint_make_handle(name, handle) : null_handle(__func__);
}

int GPTLstartstop_val(const char *name, double value)
{
    return stint_add_calls(name, value, 1);
}
