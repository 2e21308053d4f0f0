/* Makes and destroys PAPI's event sets. */
#include "modules/events/papi/library.h"

int stint_component_of(const char *name)
{
    int code = 0;
    const int result = stint_papi.PAPI_event_name_to_code(name, &code);
    return result == PAPI_OK ? stint_papi.PAPI_get_event_component(code) : result;
}

/* Multiplexes a set only if the kernel can do it, since PAPI's own way takes over a signal and a
 * timer. */
static bool multiplex(const struct event_set *set)
{
    const PAPI_component_info_t *info = stint_papi.PAPI_get_component_info(set->component);
    return info && info->kernel_multiplex && stint_papi.PAPI_multiplex_init() == PAPI_OK &&
           stint_papi.PAPI_set_multiplex(set->handle) == PAPI_OK;
}

int stint_set_open(struct event_set *set, const struct event_list *list, uint32_t first,
                   int component)
{
    *set = (struct event_set){.handle = PAPI_NULL, .component = component};
    int result = stint_papi.PAPI_create_eventset(&set->handle);
    if (result == PAPI_OK)
        result = stint_papi.PAPI_assign_eventset_component(set->handle, component);
    set->is_multiplexed = result == PAPI_OK && list->multiplexes && multiplex(set);
    for (uint32_t i = first; result == PAPI_OK && i < list->count; i++) {
        int code = 0;
        if (!stint_papi_code_of(list->names[i], &code) ||
            stint_papi.PAPI_get_event_component(code) != component)
            continue;
        result = stint_papi.PAPI_add_event(set->handle, code);
        set->meters[set->count++] = list->meters[i];
    }
    return result;
}

void stint_set_close(struct event_set *set)
{
    long long last[MAX_METERS];
    if (set->is_running)
        stint_papi.PAPI_stop(set->handle, last);
    if (set->handle != PAPI_NULL) {
        stint_papi.PAPI_cleanup_eventset(set->handle);
        stint_papi.PAPI_destroy_eventset(&set->handle);
    }
    set->is_running = false;
    set->handle = PAPI_NULL;
}
