/* GPTL's functions on events. */
#include <string.h>

#include "modules/events/events.h"
#include "modules/events/papi/counters.h"
#include "session/public.h"

int GPTL_PAPIlibraryinit(void)
{
    struct excuse excuse;
    return stint_papi_start(&excuse) ? 0 : stint_error("cannot start PAPI: %s", excuse.text);
}

int GPTLevent_name_to_code(const char *name, int *code)
{
    if (!name || !code)
        return stint_null_argument(__func__);
    const struct own_event *own = stint_own_event_named(name);
    struct excuse excuse = {"there is no such event; papi_avail and papi_native_avail list PAPI's"};
    int found = own ? own->code : 0;
    if (!own && (strnlen(name, EVENT_NAME_BYTES) == EVENT_NAME_BYTES ||
                 !stint_papi_start(&excuse) || !stint_papi_code_of(name, &found)))
        return stint_error("cannot find the code of \"%.200s\": %s", name, excuse.text);
    *code = found;
    return 0;
}

int GPTLevent_code_to_name(const int code, char *name)
{
    char found[EVENT_NAME_BYTES];
    struct excuse excuse;
    if (!name)
        return stint_null_argument(__func__);
    if (!stint_event_name(code, found, &excuse))
        return stint_error("cannot name event %d: %s", code, excuse.text);
    memcpy(name, found, strlen(found) + 1);
    return 0;
}
