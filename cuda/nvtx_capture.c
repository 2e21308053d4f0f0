/* Handles the program's NVTX calls. A pushed range is a region on the thread's stack. A started
 * range may end on any thread and in any order, so it is recorded as a call when it ends. */
#include <pthread.h>
#include <string.h>

#include "nvtx_names.h"

bool stint_nvtx_captures;

enum { MAX_PUSHED = 256, MAX_STARTED = 1 << 16 };

/* In NVTX each domain has a stack of its own. This one holds the ranges of all domains, in the
 * order of their pushes. */
static __thread struct {
    struct pushed {
        const char *domain;
        uint32_t name; /* 0 if it is not timed. */
    } ranges[MAX_PUSHED];
    unsigned count, overflow;
} stack;

static int depth_in(const char *domain)
{
    int depth = (int)stack.overflow;
    for (unsigned i = 0; i < stack.count; i++)
        depth += stack.ranges[i].domain == domain;
    return depth;
}

static int NVTX_API push_in(const char *domain, const nvtxEventAttributes_t *attributes)
{
    const int level = depth_in(domain);
    if (stack.count == MAX_PUSHED) {
        if (stack.overflow++ == 0)
            stint_host->remark("NVTX ranges that are nested over %d deep are not timed",
                               MAX_PUSHED);
        return level;
    }
    const uint32_t name = LOAD(stint_nvtx_captures) ? stint_nvtx_name(domain, attributes) : 0;
    stack.ranges[stack.count++] =
        (struct pushed){domain, name && stint_host->enter(name) ? name : 0};
    return level;
}

static int NVTX_API pop_in(const char *domain)
{
    if (stack.overflow) {
        stack.overflow--;
        return depth_in(domain);
    }
    for (unsigned i = stack.count; i-- > 0;) {
        if (stack.ranges[i].domain != domain)
            continue;
        if (stack.ranges[i].name)
            stint_host->leave(stack.ranges[i].name);
        memmove(&stack.ranges[i], &stack.ranges[i + 1], (--stack.count - i) * sizeof *stack.ranges);
        return depth_in(domain);
    }
    return -1;
}

/* An id is a serial number, so one that is stale or made up matches nothing. */
static struct started {
    nvtxRangeId_t id;
    uint32_t name;
    struct moment began;
} started[MAX_STARTED];
static nvtxRangeId_t latest_id;
static unsigned started_count;
static pthread_mutex_t started_lock = PTHREAD_MUTEX_INITIALIZER;

static nvtxRangeId_t NVTX_API start_in(const char *domain, const nvtxEventAttributes_t *attributes)
{
    if (!LOAD(stint_nvtx_captures))
        return 0;
    struct started range = {0, stint_nvtx_name(domain, attributes), stint_host->now()};
    pthread_mutex_lock(&started_lock);
    if (started_count < MAX_STARTED / 2) {
        do
            range.id = ++latest_id;
        while (started[range.id % MAX_STARTED].id);
        started[range.id % MAX_STARTED] = range;
        started_count++;
    }
    pthread_mutex_unlock(&started_lock);
    if (!range.id)
        stint_host->remark("some NVTX ranges are not timed: %d had been started and not ended",
                           MAX_STARTED / 2);
    return range.id;
}

static void NVTX_API end(nvtxRangeId_t id)
{
    pthread_mutex_lock(&started_lock);
    const struct started range = started[id % MAX_STARTED];
    const bool is_known = id && range.id == id;
    if (is_known) {
        started[id % MAX_STARTED].id = 0;
        started_count--;
    }
    pthread_mutex_unlock(&started_lock);
    if (is_known)
        stint_host->add_span(range.name, range.began);
}

#define MESSAGE(type, member, text) \
    &(nvtxEventAttributes_t) \
    { \
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE, .messageType = (type), .message.member = (text) \
    }

static int NVTX_API push(const nvtxEventAttributes_t *attributes)
{
    return push_in(NULL, attributes);
}

static int NVTX_API push_text(const char *text)
{
    return push(MESSAGE(NVTX_MESSAGE_TYPE_ASCII, ascii, text));
}

static int NVTX_API push_wide(const wchar_t *text)
{
    return push(MESSAGE(NVTX_MESSAGE_TYPE_UNICODE, unicode, text));
}

static int NVTX_API pop(void)
{
    return pop_in(NULL);
}

static nvtxRangeId_t NVTX_API start(const nvtxEventAttributes_t *attributes)
{
    return start_in(NULL, attributes);
}

static nvtxRangeId_t NVTX_API start_text(const char *text)
{
    return start(MESSAGE(NVTX_MESSAGE_TYPE_ASCII, ascii, text));
}

static nvtxRangeId_t NVTX_API start_wide(const wchar_t *text)
{
    return start(MESSAGE(NVTX_MESSAGE_TYPE_UNICODE, unicode, text));
}

static void NVTX_API end_in(const char *domain, nvtxRangeId_t id)
{
    (void)domain;
    end(id);
}

static const char *NVTX_API register_text(const char *domain, const char *text)
{
    (void)domain;
    return stint_nvtx_keep(text);
}

static const char *NVTX_API register_wide(const char *domain, const wchar_t *text)
{
    (void)domain;
    return stint_nvtx_keep_wide(text);
}

/* NVTX makes the calls that are not listed do nothing. */
static const struct {
    NvtxCallbackModule module;
    unsigned id;
    NvtxFunctionPointer function;
} handlers[] = {
#define CORE(call, function) \
    { \
        NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_##call, (NvtxFunctionPointer)(function) \
    }
#define DOMAIN(call, function) \
    { \
        NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_Domain##call, (NvtxFunctionPointer)(function) \
    }
    CORE(RangePushEx, push),
    CORE(RangePushA, push_text),
    CORE(RangePushW, push_wide),
    CORE(RangePop, pop),
    CORE(RangeStartEx, start),
    CORE(RangeStartA, start_text),
    CORE(RangeStartW, start_wide),
    CORE(RangeEnd, end),
    DOMAIN(RangePushEx, push_in),
    DOMAIN(RangePop, pop_in),
    DOMAIN(RangeStartEx, start_in),
    DOMAIN(RangeEnd, end_in),
    DOMAIN(RegisterStringA, register_text),
    DOMAIN(RegisterStringW, register_wide),
    DOMAIN(CreateA, stint_nvtx_keep),
    DOMAIN(CreateW, stint_nvtx_keep_wide),
};

bool stint_nvtx_intercept(NvtxGetExportTableFunc_t get_table)
{
    const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
    for (size_t i = 0; callbacks && i < COUNT_OF(handlers); i++) {
        NvtxFunctionTable table = NULL;
        unsigned size = 0;
        if (callbacks->GetModuleFunctionTable(handlers[i].module, &table, &size) &&
            handlers[i].id < size && table[handlers[i].id])
            *table[handlers[i].id] = handlers[i].function;
    }
    return callbacks != NULL;
}
