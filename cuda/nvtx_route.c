/* Decides where NVTX ranges go.
 *
 * Each executable or library that uses NVTX binds itself, at its first call, to the one tool that a
 * variable names. So does this library, for the ranges that it emits. It binds first, and only then
 * puts its own name in the variable, so what it emits never comes back to it. */
#include "nvtx.h"

#define TOOL_VARIABLE "NVTX_INJECTION64_PATH"

static nvtxDomainHandle_t own_domain;
static bool is_bound;
static __thread bool is_binding;

EXPORT int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);

/* A child process inherits the variable, and may have no library to report to. */
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table)
{
    return stint_host && !is_binding && stint_nvtx_intercept(get_table);
}

static void push(const char *name)
{
    const nvtxEventAttributes_t attributes = {.version = NVTX_VERSION,
                                              .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                              .messageType = NVTX_MESSAGE_TYPE_ASCII,
                                              .message.ascii = name};
    nvtxDomainRangePushEx(own_domain, &attributes);
}

static void pop(void)
{
    nvtxDomainRangePop(own_domain);
}

static void bind_own_ranges(void)
{
    is_binding = true;
    if (!is_bound)
        own_domain = nvtxDomainCreateA("GPTL");
    is_binding = false;
    is_bound = true;
}

/* Names this library as the NVTX tool. It replaces another tool only if that will still get the
 * ranges, as emitted regions. */
static void become_tool(bool emits)
{
    const char *tool = stint_other_tool(TOOL_VARIABLE);
    if (tool && !emits) {
        stint_host->remark("NVTX ranges are not timed: " TOOL_VARIABLE " sends them to %s. With "
                           "GPTL_NVTX_CAPTURE=1 and GPTL_NVTX_EMIT=1 both get them",
                           tool);
    } else if (!stint_become_tool(TOOL_VARIABLE)) {
        stint_host->remark("NVTX ranges are not timed: " TOOL_VARIABLE " cannot be set");
    }
}

const struct marks *stint_nvtx_route(bool captures, bool emits)
{
    static const struct marks marks = {push, pop};
    if (emits)
        bind_own_ranges();
    if (captures)
        become_tool(emits);
    STORE(stint_nvtx_captures, captures);
    return emits ? &marks : NULL;
}
