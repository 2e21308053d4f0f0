/* Finds the copy of GCC's runtime that a call would have reached without Stint.
 *
 * A runtime that came with the program serves every caller. In a host such as Python, though, each
 * extension may bring a copy of its own, which nothing else can see. */
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/loader.h"
#include "base/messages.h"
#include "base/redirect.h"
#include "modules/openmp/gomp.h"

/* A route leads from the addresses of one file to its runtime. */
struct route {
    uintptr_t start, end;
    uint64_t unloads; /* It holds until another file is unloaded, and its addresses are reused. */
    bool has_runtime;
    struct gomp runtime;
    const struct route *older;
};

const struct gomp *stint_global_gomp;
THREAD_LOCAL const struct gomp *stint_latest_gomp;

static const struct route *newest_route;
static uint64_t unloads;

/* The handle may be null. The program must not find an error of Stint's in dlerror. */
static void *symbol_in(void *handle, const char *name)
{
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (!symbol)
        dlerror();
    return symbol;
}

static bool read_runtime(void *handle, struct gomp *runtime)
{
    if (!symbol_in(handle, "GOMP_barrier"))
        return false;
#define CALL(kind, result, name, version, parameters, arguments) \
    *(void **)&runtime->name = symbol_in(handle, #name);
#include "modules/openmp/gomp_calls.h"
#undef CALL
    *(void **)&runtime->thread_number = symbol_in(handle, "omp_get_thread_num");
    *(void **)&runtime->team_size = symbol_in(handle, "omp_get_num_threads");
    *(void **)&runtime->next_team_size = symbol_in(handle, "omp_get_max_threads");

    Dl_info own = {0};
    Dl_info llvms = {0};
    const void *llvms_fork = symbol_in(handle, "__kmpc_fork_call");
    runtime->reports_itself =
        !runtime->thread_number || !runtime->team_size || !runtime->next_team_size ||
        (llvms_fork && dladdr(llvms_fork, &llvms) && dladdr((void *)runtime->GOMP_barrier, &own) &&
         own.dli_fbase == llvms.dli_fbase);
    return true;
}

/* The program's handle sees what is global, whatever this library was loaded with. */
static void *program_handle(void)
{
    return dlopen(NULL, RTLD_LAZY);
}

static void find_global_runtime(void)
{
    static struct gomp global;
    if (!stint_is_static_program() && read_runtime(program_handle(), &global))
        PUBLISH(stint_global_gomp, &global);
}

void stint_gomp_load(void)
{
    static bool is_done;
    const int saved_errno = errno;
    if (!__atomic_exchange_n(&is_done, true, __ATOMIC_RELAXED))
        find_global_runtime();
    errno = saved_errno;
}

/* A runtime that is loaded later need not serve the files that were bound before. */
__attribute__((constructor(101))) static void on_load(void)
{
    stint_gomp_load();
}

static bool holds(const struct imports *file, const void *address)
{
    return (uintptr_t)address >= file->start && (uintptr_t)address < file->end;
}

/* The calls that the library stands in for tell nothing of the runtime. */
static enum import_role role_of(const char *symbol)
{
    static const char *const stand_ins[] = {
#define CALL(kind, result, name, version, parameters, arguments) #name,
#include "modules/openmp/gomp_calls.h"
#undef CALL
    };
    if (strncmp(symbol, "GOMP_", 5) != 0)
        return strncmp(symbol, "omp_", 4) == 0 ? IMPORT_TELLS : IMPORT_IGNORED;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (strcmp(symbol, stand_ins[i]) == 0)
            return IMPORT_WANTED;
    return IMPORT_TELLS;
}

/* The loader searches what is global, and then what the file needs. But the file's other calls may
 * have been bound before the global runtime came. */
static bool find_runtime(const struct imports *file, struct gomp *runtime)
{
    void *own = *file->path ? dlopen(file->path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    const bool is_runtime = holds(file, symbol_in(own, "GOMP_barrier"));
    const bool is_bound_locally =
        file->bound_symbol && symbol_in(program_handle(), file->bound_symbol) != file->bound_to;
    bool is_found = false;
    if (is_runtime || (file->has_wanted && is_bound_locally))
        is_found = read_runtime(own, runtime);
    if (!is_found && file->has_wanted)
        is_found = read_runtime(program_handle(), runtime) || read_runtime(own, runtime);
    if (own)
        dlclose(own);
    return is_found;
}

/* Routes and timed tasks outlive the file that brought a runtime, so the runtime must too. */
static void keep_loaded(const struct gomp *runtime)
{
    Dl_info file = {0};
    if (dladdr((void *)runtime->GOMP_barrier, &file) &&
        !dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD))
        dlerror();
}

static const struct gomp *newest_runtime(void)
{
    const struct route *route = ACQUIRE(newest_route);
    while (route && !route->has_runtime)
        route = route->older;
    return route ? &route->runtime : NULL;
}

/* Without memory or a runtime the call cannot be made at all, so this ends the process as the
 * loader would. */
static COLD const struct route *add_route(const void *code)
{
    const int saved_errno = errno;
    struct imports file;
    stint_find_imports(code, role_of, &file);
    struct route *route = calloc(1, sizeof *route);
    if (route) {
        *route =
            (struct route){file.start, file.end, LOAD(unloads), .older = ACQUIRE(newest_route)};
        route->has_runtime = find_runtime(&file, &route->runtime);
    }
    /* The linker gold takes the library for the runtime, and may then drop the real one. */
    if (route && !route->has_runtime && !newest_runtime())
        route->has_runtime =
            read_runtime(dlopen("libgomp.so.1", RTLD_LAZY | RTLD_GLOBAL), &route->runtime);
    if (!route || (!route->has_runtime && !newest_runtime())) {
        stint_warn("the program calls GCC's OpenMP runtime, which %s",
                   route ? "is not loaded" : "cannot be found: out of memory");
        abort();
    }
    if (route->has_runtime)
        keep_loaded(&route->runtime);
    while (!__atomic_compare_exchange_n(&newest_route, &route->older, route, false,
                                        __ATOMIC_RELEASE, __ATOMIC_ACQUIRE))
        continue;
    errno = saved_errno;
    return route;
}

const struct gomp *stint_local_gomp(const void *code, bool is_fork)
{
    /* Asking takes the loader's lock, which is too dear for a barrier or a task. */
    if (is_fork)
        STORE(unloads, stint_count_unloads());
    const uint64_t present = LOAD(unloads);
    const struct route *route = ACQUIRE(newest_route);
    while (route && route->unloads == present &&
           ((uintptr_t)code < route->start || (uintptr_t)code >= route->end))
        route = route->older;
    if (!route || route->unloads != present)
        route = add_route(code);
    /* A function that ends in a call of the runtime jumps to it, and leaves only its own caller's
     * address. */
    if (route->has_runtime)
        stint_latest_gomp = &route->runtime;
    return stint_latest_gomp ? stint_latest_gomp : newest_runtime();
}
