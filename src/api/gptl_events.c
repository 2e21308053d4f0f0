/* GPTL's functions on events. */
#include "api/gptl_events.h"

#include <stdio.h>
#include <string.h>

#include "api/public.h"
#include "modules/events/catalogue.h"
#include "modules/events/events.h"
#include "modules/events/papi/counters.h"
#include "session/query.h"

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

static bool find_name(int code, char name[EVENT_NAME_BYTES], struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_coded(code);
    *excuse = (struct excuse){"no option or event has that number"};
    if (own)
        snprintf(name, EVENT_NAME_BYTES, "%s", own->name);
    /* PAPI's codes have one of the top two bits set. */
    return own ||
           ((unsigned)code >> 30 && stint_papi_start(excuse) && stint_papi_name_of(code, name));
}

int GPTLevent_code_to_name(const int code, char *name)
{
    char found[EVENT_NAME_BYTES];
    struct excuse excuse;
    if (!name)
        return stint_null_argument(__func__);
    if (!find_name(code, found, &excuse))
        return stint_error("cannot name event %d: %s", code, excuse.text);
    memcpy(name, found, strlen(found) + 1);
    return 0;
}

static bool has_terms(struct formula formula)
{
    return formula.numerator && stint_papi_defines(formula.numerator) &&
           (strcmp(formula.denominator, WALL_TIME_TERM) == 0 ||
            stint_papi_defines(formula.denominator));
}

/* Programs try one event after another until one is accepted. */
static bool is_defined(const char *name, struct excuse *excuse)
{
    const struct own_event *own = stint_own_event_named(name);
    if (own && !own->formulas[0].numerator)
        return true;
    if (!stint_papi_start(excuse))
        return false;
    *excuse = (struct excuse){"PAPI does not define it, or its terms, for this processor; "
                              "papi_avail -a lists what it does"};
    return own ? has_terms(own->formulas[0]) || has_terms(own->formulas[1])
               : strncmp(name, "PAPI_", 5) != 0 || stint_papi_defines(name);
}

int stint_set_event_option(int code, bool is_wanted)
{
    char name[EVENT_NAME_BYTES];
    struct excuse excuse;
    if (!find_name(code, name, &excuse))
        return stint_error("cannot set option %d: %s", code, excuse.text);
    if (is_wanted && !is_defined(name, &excuse))
        return stint_error("cannot count %s: %s", name, excuse.text);
    return stint_events_request(name, is_wanted);
}

int GPTLget_eventvalue(const char *name, const char *event, int t, double *value)
{
    if (!event || !value)
        return stint_null_argument(__func__);
    const struct own_event *own = stint_own_event_named(event);
    return stint_query_event(name, t, own ? own->name : event, value);
}
