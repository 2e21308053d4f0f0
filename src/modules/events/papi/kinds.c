/* Tells from PAPI's description of an event whether it is a running sum, and whether a node shares
 * it. */
#include "modules/events/papi/library.h"

#include <string.h>

#include "base/environment.h"
#include "base/launcher.h"
#include "core/threads.h"

static bool describe(const char *name, PAPI_event_info_t *info)
{
    int code = 0;
    return stint_papi_code_of(name, &code) && stint_papi.PAPI_get_event_info(code, info) == PAPI_OK;
}

static const PAPI_component_info_t *component_of(const PAPI_event_info_t *info)
{
    return stint_papi.PAPI_get_component_info(info->component_index);
}

static bool is_among(const PAPI_component_info_t *component, const char *const *names)
{
    for (; component && *names; names++)
        if (strcmp(component->name, *names) == 0)
            return true;
    return false;
}

const char *stint_papi_objection(const char *name)
{
    static const char *const sensors[] = {"coretemp", "lmsensors", NULL};
    PAPI_event_info_t info;
    if (!describe(name, &info))
        return NULL;
    if (info.data_type == PAPI_DATATYPE_FP64)
        return IS_FLOATING;
    if (info.data_type == PAPI_DATATYPE_BIT64)
        return "its values are patterns of bits, and only whole numbers can be counted";
    const bool is_sum = info.value_type == PAPI_VALUETYPE_RUNNING_SUM &&
                        info.timescope == PAPI_TIMESCOPE_SINCE_START;
    return is_sum && !is_among(component_of(&info), sensors) ? NULL : IS_LEVEL;
}

bool stint_papi_is_shared(const char *name)
{
    /* These components read the node's devices, though not all of them say so. */
    static const char *const devices[] = {"infiniband", "lustre", "net", "powercap", "rapl", NULL};
    PAPI_event_info_t info;
    if (!describe(name, &info))
        return false;
    const PAPI_component_info_t *component = component_of(&info);
    return info.location >= PAPI_LOCATION_PACKAGE || is_among(component, devices) ||
           (component && component->default_granularity >= PAPI_GRN_SYS);
}

/* Where the launcher does not tell a rank's place on its node, only rank 0 is sure to be first. */
static bool is_first_on_node(void)
{
    static const char *const places[] = {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                                         "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID",
                                         "SLURM_LOCALID"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (stint_getenv(places[i]))
            return strcmp(stint_getenv(places[i]), "0") == 0;
    return stint_ask_launcher().rank <= 0;
}

bool stint_is_for_another_thread(const char *name)
{
    const bool counts_for_node = stint_self->number == 0 && is_first_on_node();
    return !counts_for_node && stint_papi_is_shared(name);
}
