/* Finds the function that a call would have reached without Stint.
 *
 * The loader gives a library the first definition among those that were global when it was loaded,
 * or else one from the libraries that it needs. So in a host such as Python, two extensions may
 * mean different functions by one name: one a real MPI's, and the other a stub's. */
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "modules/mpi/entries/entry.h"
#include "modules/mpi/job.h"

struct route {
    uintptr_t start, end; /* The range of the calling library's addresses. */
    void *
        /* This is null if the library does not call the function, or can reach no definition of
         * it. */
        target;
    struct route *next;
};

THREAD_LOCAL struct entry_call stint_entry_call;

/* The files before this position came with the program, so every caller finds theirs first. */
static int first_late_position = INT_MAX;

__attribute__((constructor)) static void on_load(void)
{
    struct loaded_file file;
    int count = 0;
    while (stint_loaded_at(count, &file))
        count++;
    first_late_position = count;
    stint_job_announce();
}

static struct loaded_file own_file(void)
{
    struct loaded_file own = {0};
    stint_loaded_around(&first_late_position, &own);
    return own;
}

static bool holds(const struct loaded_file *file, const void *address)
{
    return (uintptr_t)address >= file->start && (uintptr_t)address < file->end;
}

static int position_of(const void *address)
{
    struct loaded_file file;
    return address && stint_loaded_around(address, &file) ? file.position : INT_MAX;
}

static void *global_definition(const char *name)
{
    void *definition = dlsym(RTLD_NEXT, name);
    dlerror();
    return definition;
}

static void *definition_for(const struct loaded_file *caller, const char *name)
{
    if (!stint_mentions(caller, name))
        return NULL;
    const struct loaded_file own = own_file();
    void *global = global_definition(name);
    if (position_of(global) < caller->position || caller->position < first_late_position)
        return global;
    void *local = stint_loaded_symbol(caller, name);
    return local && !holds(&own, local) ? local : global;
}

/* Finds a definition when the caller is not known. The newest library is the likeliest to be in
 * use. */
static void *newest_definition(const char *name)
{
    const int own_position = own_file().position;
    struct loaded_file file;
    void *newest = NULL;
    for (int position = own_position + 1; stint_loaded_at(position, &file); position++) {
        void *definition = stint_mentions(&file, name) ? stint_loaded_symbol(&file, name) : NULL;
        if (holds(&file, definition))
            newest = definition;
    }
    return newest;
}

static bool is_linked_by_program(void)
{
    const struct loaded_file own = own_file();
    struct loaded_file file;
    for (int position = 0; stint_loaded_at(position, &file); position++)
        if (position != own.position && stint_mentions(&file, basename(own.path)))
            return true;
    return false;
}

/* Looks in the MPI that Stint was built with. A linker may drop a library of which the program uses
 * nothing but what these entries define. */
static void *definition_that_was_dropped(const char *name)
{
    const char *reason = NULL;
    const void *own_mpi = newest_definition("PMPI_Comm_rank");
    struct loaded_file libraries;
    if (!is_linked_by_program() ||
        !stint_loaded_around(stint_job_load("libgptl_default_mpi.so", "stint_default_mpi", &reason),
                             &libraries) ||
        (own_mpi && own_mpi != stint_loaded_symbol(&libraries, "PMPI_Comm_rank")))
        return NULL;
    /* This makes the libraries global, as they would have been if the program had linked them. */
    dlopen(libraries.path, RTLD_LAZY | RTLD_GLOBAL);
    return stint_loaded_symbol(&libraries, name);
}

/* A program that only asked whether it has this function, and found Stint's, gets an error. */
static word refuse(void)
{
    return 1;
}

static void *add_route(struct entry *entry, uintptr_t start, uintptr_t end, void *target)
{
    struct route *route = malloc(sizeof *route);
    if (!route)
        return target;
    *route = (struct route){start, end, target, ACQUIRE(entry->routes)};
    while (!__atomic_compare_exchange_n(&entry->routes, &route->next, route, false,
                                        __ATOMIC_RELEASE, __ATOMIC_ACQUIRE))
        continue;
    return target;
}

static const struct route *known_route(struct entry *entry, const void *caller)
{
    const struct route *route = ACQUIRE(entry->routes);
    while (route && ((uintptr_t)caller < route->start || (uintptr_t)caller >= route->end))
        route = route->next;
    return route;
}

static void *target_for(struct entry *entry, const void *caller)
{
    const struct route *known = known_route(entry, caller);
    if (known)
        return known->target;
    struct loaded_file file;
    if (!stint_loaded_around(caller, &file))
        return add_route(entry, (uintptr_t)caller, (uintptr_t)caller + 1, NULL);
    void *definition = definition_for(&file, entry->name);
    return add_route(entry, file.start, file.end,
                     definition ? stint_serve(entry, definition, &file) : NULL);
}

/* Returns the target for an unknown caller. It is kept as the route of the null address. */
static void *target_for_anyone(struct entry *entry)
{
    const struct route *known = known_route(entry, NULL);
    if (known)
        return known->target;
    void *definition = newest_definition(entry->name);
    definition = definition ? definition : definition_that_was_dropped(entry->name);
    if (!definition) {
        stint_job_missing(entry->name);
        return (void *)refuse;
    }
    return add_route(entry, 0, 1, stint_serve(entry, definition, NULL));
}

static void *find_target(struct entry_call call)
{
    static THREAD_LOCAL const void *last_caller;
    void *global = ACQUIRE(call.entry->routes) ? NULL : global_definition(call.entry->name);
    if (position_of(global) < first_late_position) {
        void *target = stint_serve(call.entry, global, NULL);
        PUBLISH(call.entry->target, target);
        return target;
    }
    void *target = target_for(call.entry, call.caller);
    if (target) {
        last_caller = call.caller;
        return target;
    }
    /* A function that ends in an MPI call jumps to it, and leaves only its own caller's address. */
    target = last_caller ? target_for(call.entry, last_caller) : NULL;
    return target ? target : target_for_anyone(call.entry);
}

/* These are more arguments than any MPI function has. The doubles are for a function that only
 * shares its name with one. */
#define WORDS \
    word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k, \
        word l, word m, word n, word o, word p
#define DOUBLES double s, double t, double u, double v, double w, double x, double y, double z

static word route_call(WORDS, DOUBLES)
{
    const int saved_errno = errno;
    word (*target)(WORDS, DOUBLES) = (word(*)(WORDS, DOUBLES))find_target(stint_entry_call);
    errno = saved_errno;
    return target(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, s, t, u, v, w, x, y, z);
}

void *const stint_entry_router = (void *)route_call;
