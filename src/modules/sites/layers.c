/* Judges each short function by its name, by how many MPI calls it leads to, and by how many places
 * call it. A stripped program has only the last two. */
#include "modules/sites/layers.h"

#include <ctype.h>
#include <strings.h>

#include "base/key.h"
#include "format/demangle.h"

/* For each function, the table counts the different things of these kinds that it was seen with.
 * A chain is the list of the functions in a site's frames. MPI calls have a count of those too. */
enum use { MPI_CALLS, CALLING_PLACES, CALLING_FUNCTIONS, CHAINS };

/* A layer may put a barrier before a call, or a wait after it. */
enum { MOST_CALLS_OF_LAYER = 2 };

static uint64_t hash_of(const char *text)
{
    return stint_hash(text, strlen(text));
}

static uint64_t key_of(const char *function, enum use use)
{
    return stint_mix(hash_of(function), use) | 1;
}

static bool note(struct layers *layers, const char *function, enum use use, uint64_t thing)
{
    const uint64_t key = key_of(function, use);
    uint64_t *is_known = stint_word_at(&layers->uses, stint_mix(key, thing) | 1);
    if (!is_known || *is_known)
        return is_known != NULL;
    *is_known = true;
    uint64_t *count = stint_word_at(&layers->uses, key);
    if (count)
        ++*count;
    return count != NULL;
}

static uint64_t count_of(const struct layers *layers, const char *function, enum use use)
{
    return stint_word_get(&layers->uses, key_of(function, use));
}

bool stint_layers_learn(struct layers *layers, const char *call, const struct listed_site *site)
{
    uint64_t chain = 0;
    for (size_t i = 0; i < site->frame_count; i++)
        chain = stint_mix(chain, hash_of(site->frames[i].function));
    bool ok = note(layers, call, CHAINS, chain);
    for (size_t i = 0; ok && i + 1 < site->frame_count; i++) {
        const char *function = site->frames[i].function;
        const struct site_frame *above = &site->frames[i + 1];
        const uint64_t caller = hash_of(above->function);
        const uint64_t place =
            stint_mix(caller, hash_of(*above->source ? above->source : above->address));
        ok = note(layers, function, MPI_CALLS, hash_of(call)) &&
             note(layers, function, CHAINS, chain) &&
             note(layers, function, CALLING_PLACES, place) &&
             note(layers, function, CALLING_FUNCTIONS, caller);
    }
    return ok;
}

void stint_layers_free(struct layers *layers)
{
    stint_word_table_release(&layers->uses);
}

enum hint {
    NO_NAME,
    NAMES_WORK,      /* Such as "dot" or "halo". */
    NAMES_OPERATION, /* Such as "global_sum". */
    NAMES_MPI        /* Such as "mp_sum". */
};

/* A word begins after a sign, or with a capital after a small letter. */
static bool begins_word(const char *name, const char *at)
{
    return at == name || !isalpha((unsigned char)at[-1]) ||
           (isupper((unsigned char)*at) && islower((unsigned char)at[-1]));
}

static bool names_mpi(const char *name)
{
    static const char *const prefixes[] = {
        "mp_", "mp::", "mpi_", "mpi::", "mpp_", "mpl_", "shr_mpi"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncasecmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static bool names_operation(const char *name)
{
    static const char *const anywhere[] = {"reduc",    "bcast",   "broadcast", "send",
                                           "recv",     "receiv",  "gather",    "scatter",
                                           "alltoall", "barrier", "sum"};
    static const char *const at_word[] = {"min", "max", "wait", "sync", "mpi"};
    for (size_t i = 0; i < COUNT_OF(anywhere); i++)
        if (strcasestr(name, anywhere[i]))
            return true;
    for (const char *at = name; *at; at++)
        for (size_t i = 0; begins_word(name, at) && i < COUNT_OF(at_word); i++)
            if (strncasecmp(at, at_word[i], strlen(at_word[i])) == 0)
                return true;
    return false;
}

static enum hint hint_in(const char *function)
{
    const struct name_parts parts = stint_name_parts(function);
    const char *name = parts.parameters ? parts.brief : function;
    const char *scope_end = strrchr(name, ':');
    const char *own_name = scope_end ? scope_end + 1 : name;
    if (strstr(name, "+0x"))
        return NO_NAME;
    if (names_mpi(name) || names_mpi(own_name))
        return NAMES_MPI;
    return names_operation(own_name) ? NAMES_OPERATION : NAMES_WORK;
}

/* A function that has one caller hides nothing, so it counts only if a layer lies above it. */
size_t stint_layer_depth(const struct layers *layers, const char *call,
                         const struct listed_site *site)
{
    size_t depth = 0;
    for (size_t i = 0; i + 1 < site->frame_count; i++) {
        const char *function = site->frames[i].function;
        const enum hint hint = hint_in(function);
        const bool does_much = count_of(layers, function, MPI_CALLS) > MOST_CALLS_OF_LAYER;
        const bool hides_most =
            2 * count_of(layers, function, CHAINS) >= count_of(layers, call, CHAINS);
        if ((hint <= NAMES_WORK && does_much) || (hint == NAMES_WORK && (depth > 0 || !hides_most)))
            break;
        const bool places_suffice = hint == NAMES_OPERATION || (hint == NO_NAME && depth == 0);
        if (hint == NAMES_MPI ||
            count_of(layers, function, places_suffice ? CALLING_PLACES : CALLING_FUNCTIONS) > 1)
            depth = i + 1;
    }
    return depth;
}
