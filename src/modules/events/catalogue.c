/* The table of the library's own events, and the readers of those that come from the system. */
#include "modules/events/events.h"

#include <stdio.h>
#include <strings.h>
#include <time.h>

#include "base/float_state.h"
#include "base/system.h"

static bool read_thread_cpu_time(uint64_t *ns)
{
    struct timespec now = {0, 0};
    const bool ok = clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0;
    *ns = stint_timespec_ns(now);
    return ok;
}

static bool read_resident(uint64_t *bytes)
{
    ISOLATE_FLOATS;
    double virtual_mib = 0;
    double resident_mib = 0;
    stint_current_size_mib(&virtual_mib, &resident_mib);
    *bytes = resident_mib < 0 ? 0 : (uint64_t)(resident_mib * 1024 * 1024);
    return resident_mib >= 0;
}

static bool read_peak_resident(uint64_t *bytes)
{
    *bytes = stint_peak_resident_bytes();
    return true;
}

/* Wall time is in nanoseconds, so a rate is in thousands of millions. Codes below 64 are GPTL's. */
// clang-format off
static const struct own_event events[] = {
    {"GPTL_IPC",     "IPC",      "", .code = 17, .formulas = {{"PAPI_TOT_INS", "PAPI_TOT_CYC"}}},
    {"GPTL_LSTPI",   "LST_frac", "", .code = 21, .formulas = {{"PAPI_LST_INS", "PAPI_TOT_INS"}, {"PAPI_L1_DCA", "PAPI_TOT_INS"}}},
    {"GPTL_DCMRT",   "DCMISRAT", "", .code = 22, .formulas = {{"PAPI_L1_DCM", "PAPI_L1_DCA"}, {"PAPI_L1_DCM", "PAPI_LST_INS"}}},
    {"GPTL_LSTPDCM", "LSTPDCM",  "", .code = 23, .formulas = {{"PAPI_LST_INS", "PAPI_L1_DCM"}, {"PAPI_L1_DCA", "PAPI_L1_DCM"}}},
    {"GPTL_L2MRT",   "L2MISRAT", "", .code = 24, .formulas = {{"PAPI_L2_TCM", "PAPI_L2_TCA"}}},
    {"GPTL_LSTPL2M", "LSTPL2M",  "", .code = 25, .formulas = {{"PAPI_LST_INS", "PAPI_L2_TCM"}, {"PAPI_L1_DCA", "PAPI_L2_TCM"}}},
    {"GPTL_L3MRT",   "L3MISRAT", "", .code = 26, .formulas = {{"PAPI_L3_TCM", "PAPI_L3_TCR"}, {"PAPI_L3_TCM", "PAPI_L3_TCA"}}},
    {"GPTL_L2DMRT",  "L2DMISRT", "", .code = 70, .formulas = {{"PAPI_L2_DCM", "PAPI_L2_DCA"}, {"PAPI_L2_DCM", "PAPI_L2_DCR"}}},
    {"GPTL_ICMRT",   "ICMISRAT", "", .code = 71, .formulas = {{"PAPI_L1_ICM", "PAPI_L1_ICA"}}},
    {"GPTL_BRMRT",   "BRMISRAT", "", .code = 72, .formulas = {{"PAPI_BR_MSP", "PAPI_BR_INS"}, {"PAPI_BR_MSP", "PAPI_BR_CN"}}},
    {"GPTL_CI",      "CompInt",  "", .code = 74, .formulas = {{"PAPI_FP_OPS", "PAPI_LST_INS"}, {"PAPI_FP_OPS", "PAPI_L1_DCA"}}},
    {"GPTL_FPC",     "Flop/Cyc", "", .code = 75, .formulas = {{"PAPI_FP_OPS", "PAPI_TOT_CYC"}}},
    {"GPTL_FPI",     "Flop/Ins", "", .code = 76, .formulas = {{"PAPI_FP_OPS", "PAPI_TOT_INS"}}},
    {"GPTL_FLOPS",   "GFLOP/s", "GFLOP/s", .code = 73, .formulas = {{"PAPI_FP_OPS", WALL_TIME_TERM}, {"PAPI_DP_OPS", WALL_TIME_TERM}}},

    {"thread_cpu_time", "thread_cpu",  "s", .code = 80, .read = read_thread_cpu_time},
    {"rss_growth",      "RSS_growth",  "B", .code = 81, .read = read_resident},
    {"peak_rss_growth", "peak_growth", "B", .code = 82, .read = read_peak_resident},

    {"ipc",    .code = 90, .members = "GPTL_IPC,PAPI_TOT_INS,PAPI_TOT_CYC"},
    {"cache",  .code = 91, .members = "GPTL_DCMRT,GPTL_L2MRT,GPTL_L3MRT,GPTL_L2DMRT,PAPI_L1_DCM,PAPI_L2_TCM,PAPI_L3_TCM"},
    {"branch", .code = 92, .members = "GPTL_BRMRT,PAPI_BR_MSP"},
    {"flops",  .code = 93, .members = "GPTL_FLOPS"},
    {"memory", .code = 94, .members = "rss_growth,peak_rss_growth,perf::PAGE-FAULTS"},
};
// clang-format on

const struct own_event *stint_own_event_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (strcasecmp(events[i].name, name) == 0)
            return &events[i];
    return NULL;
}

const struct own_event *stint_own_event_coded(int code)
{
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (events[i].code == code)
            return &events[i];
    return NULL;
}

void stint_each_event(event_visitor *visit)
{
    for (const struct own_event *own = events; own < events + COUNT_OF(events); own++) {
        char description[256];
        if (own->read)
            snprintf(description, sizeof description, "From the system, in %s", own->unit);
        else if (own->members)
            snprintf(description, sizeof description, "A group: %s", own->members);
        else
            snprintf(description, sizeof description, "%s / %s", own->formulas[0].numerator,
                     own->formulas[0].denominator);
        visit(own->name, description);
    }
    stint_papi_each_event(visit);
}
