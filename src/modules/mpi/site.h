/* A site is a place in the program that makes an MPI call on one call path. Its record has the
 * call's figures, its callers, and what the latest call there was addressed to. */
#pragma once

#include "modules/sites/sites.h"

/* This says from where a wrapper was called. A zeroed one stands for an unknown place. */
struct call_origin {
    const void *frame, *return_address;
};

/* Frames of Stint's and of MPI's own may lie below those of the callers. */
enum { MAX_LINKS = MAX_CALLERS + 5 };

/* A route is how a site was found on the stack: the origin, and each further return address with
 * the word of the stack that held it. Comparing those words takes no unwinding. */
struct stack_route {
    struct call_origin origin;
    size_t link_count;
    struct stack_link {
        const void *const *slot;
        const void *address;
    } links[MAX_LINKS];
};

enum envelope_role {
    ENVELOPE_NONE,
    ENVELOPE_TO,
    ENVELOPE_FROM,
    ENVELOPE_ROOTED, /* The call is collective, and the peer is its root. */
    ENVELOPE_COLLECTIVE
};

/* An envelope has the arguments as the program gave them. */
struct envelope {
    uint32_t role;
    uint32_t comm; /* Fortran's handle, or the low bits of C's. */
    int32_t peer, tag;
};

enum { MAX_ENVELOPES = 16 };

struct site {
    /* The first group of fields is owner only. */
    struct node *node;
    /* These guess at the next site, the latest first. They are never null. */
    struct traffic *successors[2];
    bool serves_all; /* Sites are off, so it has all its path's calls and needs no route. */
    struct stack_route route;

    stint_ref ref; /* This is the record's own reference. */
    stint_ref next_of_path;
    uint64_t calls, ticks;
    uint64_t key; /* This hash of the callers is the same on all ranks that run the same files. */
    /* These are the names of code addresses, innermost first, up to a 0. A path's calls from
     * unknown places share a site that has none. */
    stint_ref callers[MAX_CALLERS];
    uint32_t request_count; /* A wait has an envelope for each of its first requests. */
    struct envelope envelopes[MAX_ENVELOPES];
};

/* An unwinder completes a route that has only its origin. It gives the return addresses in the
 * program's own code, innermost first, and returns how many they are. */
typedef size_t site_unwinder(struct stack_route *route, const void *callers[MAX_CALLERS]);

/* The wrappers bring the unwinder, so that the library itself needs only libc. */
EXPORT void stint_sites_use(site_unwinder *unwinder);
