/* Loads libpapi, and initialises it in a way that allows for the program's own use of PAPI. */
#include "modules/events/papi/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/loader.h"

_Static_assert(EVENT_NAME_BYTES == PAPI_MAX_STR_LEN, "PAPI writes names of its own length");

enum {
    MAJOR = PAPI_VERSION_MAJOR(PAPI_VERSION),
    MINOR = PAPI_VERSION_MINOR(PAPI_VERSION),
    VERSION_CODE = PAPI_VER_CURRENT
};

struct papi stint_papi;
static struct excuse load_failure;
static bool has_started;

/* PAPI refuses a caller that was built for another minor version. Its soname has that too, but in
 * PAPI 5 only the major one. */
static void *open_in(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%slibpapi.so.%d.%d", folder, MAJOR, MINOR);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    *strrchr(path, '.') = '\0';
    return library || MAJOR > 5 ? library : dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

static void load(void)
{
    if (stint_is_static_program()) {
        load_failure = (struct excuse){"PAPI cannot be loaded into a statically linked program"};
        return;
    }
    void *library = open_in("");
    if (!library && *STINT_PAPI_LIBDIR)
        library = open_in(STINT_PAPI_LIBDIR "/");
    bool is_whole = library != NULL;
#define FIND(function) \
    is_whole = is_whole && (*(void **)&stint_papi.function = dlsym(library, #function));
    FOR_PAPI_FUNCTIONS(FIND)
    if (!is_whole)
        snprintf(load_failure.text, sizeof load_failure.text,
                 "PAPI %d.%d cannot be loaded (%s); put its folder in LD_LIBRARY_PATH", MAJOR,
                 MINOR, dlerror());
    /* Two copies of PAPI in one process would call each other's internal functions. */
    const void *programs = is_whole ? dlsym(RTLD_DEFAULT, "PAPI_library_init") : NULL;
    if (programs && programs != dlsym(library, "PAPI_library_init"))
        snprintf(load_failure.text, sizeof load_failure.text,
                 "the program has another PAPI than %d.%d; build Stint with that one", MAJOR,
                 MINOR);
}

const char *stint_papi_error(int result)
{
    const char *text = stint_papi.PAPI_strerror(result);
    return text ? text : "an unknown error";
}

static unsigned long thread_id(void)
{
    return (unsigned long)pthread_self();
}

/* The components keep what they learned at the first initialisation, which shows a shutdown that
 * came before this library had met PAPI. */
static bool was_shut_down(void)
{
    const PAPI_component_info_t *first = stint_papi.PAPI_get_component_info(0);
    return !stint_papi.PAPI_is_initialized() &&
           (LOAD(has_started) || (first && first->num_native_events > 0));
}

/* The program may have initialised PAPI itself. */
bool stint_papi_start(struct excuse *excuse)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (load_failure.text[0]) {
        *excuse = load_failure;
        return false;
    }
    if (was_shut_down()) {
        *excuse = (struct excuse){"the program has shut PAPI down, and PAPI can crash when it is "
                                  "initialised again; call PAPI_shutdown last, or not at all"};
        return false;
    }
    int result = stint_papi.PAPI_is_initialized() ? VERSION_CODE
                                                  : stint_papi.PAPI_library_init(VERSION_CODE);
    STORE(has_started, LOAD(has_started) || result == VERSION_CODE);
    if (result == VERSION_CODE)
        result = stint_papi.PAPI_is_initialized() & PAPI_THREAD_LEVEL_INITED
                     ? PAPI_OK
                     : stint_papi.PAPI_thread_init(thread_id);
    /* PAPI 7.0 crashes if a thread that it has not met looks up a name. */
    if (result == PAPI_OK)
        result = stint_papi.PAPI_register_thread();
    if (result != PAPI_OK)
        snprintf(excuse->text, sizeof excuse->text,
                 "PAPI does not start (%s); papi_component_avail tells more",
                 stint_papi_error(result));
    return result == PAPI_OK;
}

bool stint_papi_code_of(const char *name, int *code)
{
    return stint_papi.PAPI_event_name_to_code(name, code) == PAPI_OK;
}

bool stint_papi_name_of(int code, char name[EVENT_NAME_BYTES])
{
    return code & (PAPI_PRESET_MASK | PAPI_NATIVE_MASK) &&
           stint_papi.PAPI_event_code_to_name(code, name) == PAPI_OK;
}

bool stint_papi_defines(const char *name)
{
    return stint_papi.PAPI_query_named_event(name) == PAPI_OK;
}

/* The other components are left to papi_native_avail, since a GPU's takes minutes to list. */
void stint_papi_each_event(event_visitor *visit)
{
    static const int kinds[] = {PAPI_PRESET_MASK, PAPI_NATIVE_MASK};
    struct excuse excuse;
    for (size_t i = 0; i < COUNT_OF(kinds) && stint_papi_start(&excuse); i++) {
        int code = kinds[i];
        for (int step = PAPI_ENUM_FIRST; stint_papi.PAPI_enum_cmp_event(&code, step, 0) == PAPI_OK;
             step = PAPI_ENUM_EVENTS) {
            PAPI_event_info_t info;
            if (stint_papi.PAPI_get_event_info(code, &info) == PAPI_OK)
                visit(info.symbol, info.long_descr);
        }
    }
}
