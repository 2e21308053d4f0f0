/* Finds out whether an event can be counted, and if not, why. Only adding it to a set proves that
 * it can. */
#include <stdio.h>
#include <string.h>

#include "base/messages.h"
#include "base/system.h"
#include "modules/events/papi/library.h"

#define EXCUSE(...) snprintf(excuse->text, sizeof excuse->text, __VA_ARGS__)

static int try_set(const struct event_list *list, uint32_t first, int component,
                   bool *is_multiplexed)
{
    struct event_set set;
    const int result = stint_set_open(&set, list, first, component);
    *is_multiplexed = set.is_multiplexed;
    stint_set_close(&set);
    return result;
}

static void blame_permissions(struct excuse *excuse)
{
    char level[16] = "";
    if (STINT_USE_PROC)
        stint_read_small_file("/proc/sys/kernel/perf_event_paranoid", level, sizeof level);
    level[strcspn(level, "\n")] = '\0';
    EXCUSE("the kernel does not permit it (perf_event_paranoid is %s). Counting a program's own "
           "events takes 2 or "
           "less, and the kernel's 1 or less: ask for sysctl kernel.perf_event_paranoid, or in a "
           "container for CAP_PERFMON",
           *level ? level : "unknown");
}

/* Returns the component that the name begins with. A name without one belongs to the processor's,
 * which is the first. */
static const PAPI_component_info_t *likely_component(const char *name)
{
    const char *end = strstr(name, ":::");
    for (int i = 0; end && i < stint_papi.PAPI_num_components(); i++) {
        const PAPI_component_info_t *info = stint_papi.PAPI_get_component_info(i);
        if (info && strlen(info->name) == (size_t)(end - name) &&
            strncmp(info->name, name, (size_t)(end - name)) == 0)
            return info;
    }
    return end ? NULL : stint_papi.PAPI_get_component_info(0);
}

static void explain_unknown(const char *name, struct excuse *excuse)
{
    const PAPI_component_info_t *info = likely_component(name);
    int code = 0;
    if (info && info->disabled &&
        (info->disabled == PAPI_EPERM || strstr(info->disabled_reason, "paranoid")))
        blame_permissions(excuse);
    else if (info && info->disabled)
        EXCUSE(
            "PAPI's component %s is disabled (%.250s); papi_component_avail shows those that work",
            info->name, info->disabled_reason);
    else if (stint_papi_code_of(name, &code))
        EXCUSE(
            "PAPI does not define it for this processor; papi_avail -a lists those that it does");
    else
        EXCUSE("PAPI knows no such event; papi_avail and papi_native_avail list the names");
}

static void explain_refusal(const struct event_list *list, int component, struct excuse *excuse)
{
    static const struct event_list cycles = {.names = {"perf::CYCLES"}, .count = 1};
    bool is_multiplexed = false;
    const int alone = try_set(list, list->count - 1, component, &is_multiplexed);
    if (alone == PAPI_OK)
        EXCUSE("it cannot be counted together with the events before it; %scount it in another run",
               list->multiplexes ? "" : "set GPTL_MULTIPLEX=1, or ");
    else if (alone == PAPI_EPERM)
        blame_permissions(excuse);
    else if (component == 0 && try_set(&cycles, 0, 0, &is_multiplexed) != PAPI_OK)
        EXCUSE("this machine gives no hardware counters, as is usual in a virtual machine or a "
               "container. Run on the "
               "hardware itself, or count the kernel's events, such as perf::PAGE-FAULTS");
    else
        EXCUSE("PAPI refuses it (%s); papi_native_avail shows the qualifiers that it takes",
               stint_papi_error(alone));
}

bool stint_papi_try_last(const struct event_list *list, bool *is_estimate, struct excuse *excuse)
{
    const char *name = list->names[list->count - 1];
    if (!stint_papi_start(excuse))
        return false;
    const bool is_preset = strncmp(name, "PAPI_", 5) == 0;
    const int component =
        is_preset && !stint_papi_defines(name) ? PAPI_ENOEVNT : stint_component_of(name);
    const char *objection = component < 0 ? NULL : stint_papi_objection(name);
    if (component < 0) {
        explain_unknown(name, excuse);
    } else if (objection) {
        EXCUSE("%s", objection);
    } else if (try_set(list, 0, component, is_estimate) != PAPI_OK) {
        explain_refusal(list, component, excuse);
    } else {
        if (stint_papi_is_shared(name))
            stint_remark("%s is a whole node's, other programs included, so only thread 0 of each "
                         "node's first rank counts it",
                         name);
        return true;
    }
    *is_estimate = false;
    return false;
}
