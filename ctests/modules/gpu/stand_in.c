/* The stand-in for CUPTI, and for the way in which the driver starts it. */
#include "stand_in.h"

#ifdef __SANITIZE_ADDRESS__
#define OWN_SYMBOLS_FIRST 0 /* The sanitizer forbids it. */
#else
#define OWN_SYMBOLS_FIRST RTLD_DEEPBIND
#endif

#include <cupti_callbacks.h>
#include <cupti_version.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { IDS = 2048, DOMAINS = 7, KINDS = 128, LARGEST_RECORD = 512, MOST_BORROWED = 1024 };
enum { STATE_DOMAIN = 6, FATAL_ERROR_ID = 1 };

struct stand_in stand_in = {.next_correlation = 1};

static CUpti_CallbackFunc client;
static bool is_watched[DOMAINS][IDS], is_enabled[KINDS];
static CUpti_BuffersCallbackRequestFunc request;
static CUpti_BuffersCallbackCompleteFunc complete;
static uint8_t *lent;
static size_t buffer_size, used;
static uint8_t *borrowed[MOST_BORROWED];
static bool is_diverted, has_ended;
/* The library may flush from a thread of its own. */
static pthread_mutex_t buffers = PTHREAD_MUTEX_INITIALIZER;

static void *real(const char *name)
{
    static void *library;
    if (!library)
        library =
            dlopen(STINT_CUPTI_LIBDIR "/libcupti.so", RTLD_NOW | RTLD_LOCAL | OWN_SYMBOLS_FIRST);
    if (!library)
        abort();
    return dlsym(library, name);
}

#define REAL(function) ((__typeof__(function) *)real(#function))

int stand_in_setting(const char *variable, int otherwise)
{
    return getenv(variable) ? (int)strtol(getenv(variable), NULL, 10) : otherwise;
}

CUptiResult cuptiGetVersion(uint32_t *version)
{
    *version = (uint32_t)stand_in_setting("STAND_IN_VERSION", CUPTI_API_VERSION);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetTimestamp(uint64_t *timestamp)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *timestamp = stand_in.clock ? stand_in.clock()
                                : (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetResultString(CUptiResult result, const char **str)
{
    return REAL(cuptiGetResultString)(result, str);
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain domain, uint32_t cbid, const char **name)
{
    return REAL(cuptiGetCallbackName)(domain, cbid, name);
}

CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t validBufferSizeBytes,
                                       CUpti_Activity **record)
{
    static __typeof__(cuptiActivityGetNextRecord) *next;
    if (!next)
        next = REAL(cuptiActivityGetNextRecord);
    return next(buffer, validBufferSizeBytes, record);
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *subscriber, CUpti_CallbackFunc callback,
                           void *userdata)
{
    (void)subscriber, (void)userdata;
    if (client || getenv("STAND_IN_TAKEN"))
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    client = callback;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle subscriber,
                                CUpti_CallbackDomain domain, CUpti_CallbackId cbid)
{
    (void)subscriber;
    is_watched[domain][cbid] = enable;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    __atomic_store_n(&is_enabled[kind], true, __ATOMIC_RELAXED);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind)
{
    stand_in.disablings++;
    __atomic_store_n(&is_enabled[kind], false, __ATOMIC_RELAXED);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted)
{
    request = funcBufferRequested;
    complete = funcBufferCompleted;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t streamId, size_t *dropped)
{
    (void)context, (void)streamId;
    *dropped = __atomic_exchange_n(&stand_in.dropped, 0, __ATOMIC_RELAXED);
    return CUPTI_SUCCESS;
}

static void *deliver_here(void *unused)
{
    complete(NULL, 0, lent, buffer_size, used);
    return unused;
}

/* On a thread of its own, as CUPTI may. */
static void deliver(void)
{
    pthread_t worker;
    if (lent && (pthread_create(&worker, NULL, deliver_here, NULL) || pthread_join(worker, NULL)))
        abort();
    lent = NULL;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag)
{
    pthread_mutex_lock(&buffers);
    stand_in.calls_after_end += has_ended;
    stand_in.flushes++;
    stand_in.forced_flushes += flag == CUPTI_ACTIVITY_FLAG_FLUSH_FORCED;
    if ((flag || !stand_in.is_working) && !is_diverted) {
        deliver();
        for (int i = stand_in.borrowed; i > 0; i--)
            complete(NULL, 0, borrowed[i - 1], buffer_size, 0);
        __atomic_store_n(&stand_in.borrowed, 0, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&buffers);
    return CUPTI_SUCCESS;
}

/* The walk refuses a record that is cut off. */
static size_t size_in_buffer(const void *record, size_t size)
{
    static size_t sizes[KINDS];
    const unsigned kind = ((const CUpti_Activity *)record)->kind;
    uint64_t padded[LARGEST_RECORD / 8] = {kind};
    for (size_t tried = size; kind < KINDS && !sizes[kind] && tried <= sizeof padded; tried += 8) {
        CUpti_Activity *found = NULL;
        if (cuptiActivityGetNextRecord((uint8_t *)padded, tried, &found) == CUPTI_SUCCESS)
            sizes[kind] = tried;
    }
    return kind < KINDS && sizes[kind] ? sizes[kind] : size;
}

void stand_in_put(const void *record, size_t size)
{
    static uint8_t *latest;
    const size_t room = size_in_buffer(record, size);
    if (!__atomic_load_n(&is_enabled[CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL], __ATOMIC_RELAXED) ||
        is_diverted || has_ended)
        return;
    pthread_mutex_lock(&buffers);
    if (used + room > buffer_size)
        deliver();
    if (!lent) {
        size_t most = 0;
        request(&lent, &buffer_size, &most);
        stand_in.distinct_buffers += lent != latest;
        latest = lent;
        used = 0;
    }
    memcpy(memset(lent + used, 0, room), record, size);
    used += room;
    pthread_mutex_unlock(&buffers);
}

int stand_in_borrow(int count)
{
    pthread_mutex_lock(&buffers);
    int held = stand_in.borrowed;
    for (int i = 0; i < count && held < MOST_BORROWED; i++) {
        size_t size = 0, most = 0;
        request(&borrowed[held], &size, &most);
        if (!borrowed[held] && stand_in_setting("STAND_IN_VERSION", CUPTI_API_VERSION) < 27)
            abort();
        buffer_size = size ? size : buffer_size;
        held += borrowed[held] != NULL;
    }
    __atomic_store_n(&stand_in.borrowed, held, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&buffers);
    return held;
}

void stand_in_divert_records(void)
{
    is_diverted = true;
}

void stand_in_finalise(void)
{
    has_ended = true;
    memset(is_watched, 0, sizeof is_watched);
}

void stand_in_give_up(const char *message)
{
    const struct {
        CUptiResult result;
        const char *message;
    } notice = {CUPTI_ERROR_OUT_OF_MEMORY, message};
    if (is_watched[STATE_DOMAIN][FATAL_ERROR_ID])
        client(NULL, (CUpti_CallbackDomain)STATE_DOMAIN, FATAL_ERROR_ID, &notice);
    stand_in_finalise();
}

static void call_back(struct api_call *call, CUpti_ApiCallbackSite site, int result)
{
    const CUpti_CallbackData data = {.callbackSite = site,
                                     .functionReturnValue = &result,
                                     .correlationData = &call->data,
                                     .correlationId = call->correlation};
    if (is_watched[call->domain][call->id])
        client(NULL, (CUpti_CallbackDomain)call->domain, call->id, &data);
}

bool stand_in_has_started;

/* The driver loads the tool that the variable names, at the first call of CUDA. */
static void start_cuda(void)
{
    const char *tool = getenv("CUDA_INJECTION64_PATH");
    void *library = tool ? dlopen(tool, RTLD_NOW) : NULL;
    int (*initialise)(void) = NULL;
    *(void **)&initialise = library ? dlsym(library, "InitializeInjection") : NULL;
    if (initialise && initialise() != 1)
        abort();
    stand_in_has_started = true;
}

CUresult cuDriverGetVersion(int *driverVersion)
{
    *driverVersion = stand_in_setting("STAND_IN_DRIVER", CUDA_VERSION);
    if (stand_in_has_started && client)
        stand_in_call("cuDriverGetVersion");
    return CUDA_SUCCESS;
}

struct api_call stand_in_enter(const char *name)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    static __thread const char *latest_name;
    static __thread uint32_t id;
    pthread_once(&started, start_cuda);
    const CUpti_CallbackDomain domain =
        strstr(name, "cuda") ? CUPTI_CB_DOMAIN_RUNTIME_API : CUPTI_CB_DOMAIN_DRIVER_API;
    for (uint32_t tried = 1; name != latest_name; tried++) {
        const char *known = NULL;
        if (tried == IDS) {
            fprintf(stderr, "CUPTI knows no call %s\n", name);
            abort();
        }
        if (cuptiGetCallbackName(domain, tried, &known) == CUPTI_SUCCESS &&
            strcmp(known, name) == 0) {
            latest_name = name;
            id = tried;
        }
    }
    struct api_call call = {domain, id,
                            __atomic_fetch_add(&stand_in.next_correlation, 1, __ATOMIC_RELAXED), 0};
    call_back(&call, CUPTI_API_ENTER, 0);
    return call;
}

void stand_in_exit(struct api_call *call, int result)
{
    call_back(call, CUPTI_API_EXIT, result);
}

uint32_t stand_in_call(const char *name)
{
    struct api_call call = stand_in_enter(name);
    stand_in_exit(&call, 0);
    return call.correlation;
}
