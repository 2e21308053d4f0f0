/* Unwinds the stack above a wrapper with the compiler's own unwinder, to find a call's site. */
#include "modules/mpi/wrappers/wrap.h"

#include <unwind.h>

#include "modules/mpi/world.h"

/* A longer function does work of its own, and so is no mere layer over MPI. */
enum { THIN_BYTES = 4096, MAX_FRAMES_OF_STINT = 32 };

struct walk {
    struct stack_route *route;
    const void **callers;
    size_t caller_count;
    unsigned frames_of_stint;
    bool has_begun;
    uintptr_t callee_bottom; /* The stack pointer of the frame before. */
};

static bool defines(const struct loaded_file *file, const char *symbol)
{
    const uintptr_t address = (uintptr_t)stint_loaded_symbol(file, symbol);
    return address >= file->start && address < file->end;
}

enum owner {
    OWNER_PROGRAM,
    OWNER_MPI,      /* The entries, MPI's Fortran bindings and other tools come before a wrapper. */
    OWNER_C_LIBRARY /* It only starts the program and its threads. */
};

static enum owner ask_owner(const struct loaded_file *file)
{
    const uintptr_t own_code = (uintptr_t)stint_unwind_to_callers;
    if (file->position == 0 || (own_code >= file->start && own_code < file->end))
        return OWNER_PROGRAM; /* The static wrappers may be in any file of the program's. */
    if (defines(file, "MPI_Finalize") || defines(file, "mpi_finalize_") ||
        defines(file, "mpi_finalize_f08_"))
        return OWNER_MPI;
    return defines(file, "__libc_start_main") ? OWNER_C_LIBRARY : OWNER_PROGRAM;
}

/* The search for a symbol is slow, so each answer is kept in the low bits of its file's start. */
static enum owner owner_of(const void *code)
{
    enum { OWNER_MASK = 3, PAGE_BITS = 12, REMEMBERED = 61 };
    static uintptr_t answers[REMEMBERED];
    struct loaded_file file;
    if (!stint_loaded_around(code, &file))
        return OWNER_PROGRAM;
    uintptr_t *place = &answers[(file.start >> PAGE_BITS) % REMEMBERED];
    uintptr_t answer = LOAD(*place);
    if ((answer ^ file.start) > OWNER_MASK) {
        answer = (file.start & ~(uintptr_t)OWNER_MASK) | ask_owner(&file);
        STORE(*place, answer);
    }
    return (enum owner)(answer & OWNER_MASK);
}

static bool is_thin(const char *return_address)
{
    char *start = _Unwind_FindEnclosingFunction((void *)return_address);
    return start && _Unwind_FindEnclosingFunction(start + THIN_BYTES) != start;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the unwinder gives addresses as integers.
/* Returns the word in which a callee keeps its return address, or null if that is in doubt. The
 * callee's frame lies between `bottom` and `top`. */
__attribute__((no_sanitize("address", "thread"))) static const void *const *
slot_of(const void *address, uintptr_t bottom, uintptr_t top)
{
#if defined(__x86_64__)
    bottom = top - sizeof address;
#elif defined(__powerpc64__)
    bottom = top + 2 * sizeof address; /* POWER keeps it in the caller's frame. */
    top = bottom + sizeof address;
#endif
    const void *const *found = NULL;
    for (const void *const *word = (const void *const *)bottom; (uintptr_t)word < top; word++) {
        if (*word == address && found)
            return NULL;
        found = *word == address ? word : found;
    }
    return found;
}

/* Takes one frame, and returns whether the next is wanted too. */
static bool take_frame(struct walk *walk, const void *address, uintptr_t stack_pointer)
{
    struct stack_route *route = walk->route;
    if (!walk->has_begun && address != route->origin.return_address)
        return ++walk->frames_of_stint < MAX_FRAMES_OF_STINT;
    const enum owner owner = owner_of(address);
    if (walk->has_begun) {
        const void *const *slot = slot_of(address, walk->callee_bottom, stack_pointer);
        if (!slot || !address || owner == OWNER_C_LIBRARY)
            return false;
        route->links[route->link_count++] = (struct stack_link){slot, address};
    }
    walk->has_begun = true;
    walk->callee_bottom = stack_pointer;
    if (walk->caller_count > 0 || owner != OWNER_MPI) {
        walk->callers[walk->caller_count++] = address;
        if (walk->caller_count == MAX_CALLERS || !is_thin(address))
            return false;
    }
    return route->link_count < MAX_LINKS;
}

static _Unwind_Reason_Code on_frame(struct _Unwind_Context *context, void *walk)
{
    return take_frame(walk, (const void *)_Unwind_GetIP(context), _Unwind_GetCFA(context))
               ? _URC_NO_REASON
               : _URC_END_OF_STACK;
}
// NOLINTEND(performance-no-int-to-ptr)

size_t stint_unwind_to_callers(struct stack_route *route, const void *callers[MAX_CALLERS])
{
    struct walk walk = {.route = route, .callers = callers};
    _Unwind_Backtrace(on_frame, &walk);
    if (!walk.has_begun)
        callers[walk.caller_count++] = route->origin.return_address;
    return walk.caller_count;
}
