/* Says what a thread of a running or killed rank is blocked on in MPI, or when it last left MPI.
 * The copy may be torn or forged, so whatever its check has not covered is bounded here. */
#include "modules/mpi/reader.h"

#include <inttypes.h>

#include "base/text.h"
#include "core/clock.h"
#include "modules/mpi/communicators.h"
#include "report/diagnosis.h"
#include "symbols/places.h"

enum { MOST_ENVELOPES_SHOWN = 4, MOST_MEMBERS_SHOWN = 8, MOST_CALLERS_SHOWN = 2 };

struct wording {
    FILE *out;
    const struct raw_copy *copy;
    const struct known_comms *comms;
};

static bool is_world(const struct wording *wording, uint32_t key)
{
    const struct mpi_constants *constants = &wording->comms->constants;
    return key == constants->world || key == constants->fortran_world;
}

static const struct known_comm *comm_with(const struct wording *wording, uint32_t key)
{
    const struct known_comm *table =
        stint_copy_record(wording->copy, wording->comms->table, MAX_COMMUNICATORS * sizeof *table);
    for (uint32_t i = 0; table && i < wording->comms->count && i < MAX_COMMUNICATORS; i++)
        if (stint_has_key(&table[i], key))
            return &table[i];
    return NULL;
}

/* Returns a negative number if the peer's rank in the world is not known. */
static int32_t world_rank_of(const struct known_comm *comm, int32_t peer)
{
    return comm && comm->size <= MAX_LISTED_MEMBERS && peer >= 0 && (uint32_t)peer < comm->size
               ? comm->world_ranks[peer]
               : -1;
}

static void put_peer(const struct wording *wording, const struct envelope *envelope)
{
    const int32_t world_rank = world_rank_of(comm_with(wording, envelope->comm), envelope->peer);
    if (envelope->role == ENVELOPE_FROM && envelope->peer == wording->comms->constants.any_source)
        fputs("any rank", wording->out);
    else
        fprintf(wording->out, "rank %" PRId32, envelope->peer);
    if (world_rank >= 0 && world_rank != envelope->peer)
        fprintf(wording->out, " (world rank %" PRId32 ")", world_rank);
}

static void put_comm(const struct wording *wording, uint32_t key)
{
    FILE *out = wording->out;
    const struct known_comm *comm = comm_with(wording, key);
    char name[sizeof comm->name];
    if (is_world(wording, key) || !comm) {
        fputs(is_world(wording, key) ? "on MPI_COMM_WORLD" : "on an unknown communicator", out);
        return;
    }
    snprintf(name, sizeof name, "%.*s", (int)sizeof name - 1, comm->name);
    if (*name) {
        fprintf(out, "on the communicator \"%s\"", name);
        return;
    }
    bool lists_members = comm->size <= MOST_MEMBERS_SHOWN;
    for (uint32_t i = 0; lists_members && i < comm->size; i++)
        lists_members = comm->world_ranks[i] >= 0;
    fputs(comm->is_inter ? "on an intercommunicator to " : "on a communicator of ", out);
    if (!lists_members)
        fprintf(out, "%" PRIu32 " ranks", comm->size);
    for (uint32_t i = 0; lists_members && i < comm->size; i++)
        fprintf(out, "%s%" PRId32, i ? "," : "world ranks ", comm->world_ranks[i]);
}

static bool is_addressed(const struct wording *wording, const struct envelope *envelope)
{
    const bool has_peer = envelope->role == ENVELOPE_TO || envelope->role == ENVELOPE_FROM;
    return has_peer ? envelope->peer != wording->comms->constants.proc_null
                    : envelope->role == ENVELOPE_ROOTED || envelope->role == ENVELOPE_COLLECTIVE;
}

static void put_envelope(const struct wording *wording, const struct envelope *envelope)
{
    FILE *out = wording->out;
    if (envelope->role == ENVELOPE_TO || envelope->role == ENVELOPE_FROM) {
        fputs(envelope->role == ENVELOPE_TO ? "a send to " : "a message from ", out);
        put_peer(wording, envelope);
        if (envelope->tag == wording->comms->constants.any_tag)
            fputs(" with any tag ", out);
        else
            fprintf(out, " with tag %" PRId32 " ", envelope->tag);
    } else if (envelope->role == ENVELOPE_ROOTED && envelope->peer >= 0) {
        fputs("a collective call with its root at ", out);
        put_peer(wording, envelope);
        fputc(' ', out);
    } else {
        fputs("a collective call ", out);
    }
    put_comm(wording, envelope->comm);
}

/* MPI does not tell which of a wait's requests have finished. Returns whether it wrote anything. */
static bool put_envelopes(const struct wording *wording, const struct site *site,
                          const char *before)
{
    const size_t count = site->request_count ? stint_min(site->request_count, MAX_ENVELOPES) : 2;
    size_t shown = 0;
    for (size_t i = 0; i < count && shown < MOST_ENVELOPES_SHOWN; i++) {
        if (!is_addressed(wording, &site->envelopes[i]))
            continue;
        fputs(shown ? ", and " : before, wording->out);
        if (shown++ == 0 && site->request_count > 1)
            fprintf(wording->out, "%" PRIu32 " requests, among them ", site->request_count);
        put_envelope(wording, &site->envelopes[i]);
    }
    return shown > 0;
}

static void put_callers(const struct wording *wording, const struct site *site, const char *before)
{
    for (size_t i = 0; i < MOST_CALLERS_SHOWN && site->callers[i]; i++) {
        struct address address;
        stint_address_parse(stint_resolve(wording->copy->source.arena, site->callers[i]), &address);
        const struct code_place *place = stint_place_of(&address);
        if (!place)
            return;
        const struct code_frame *frame = stint_innermost_frame(place);
        fputs(i ? " in " : before, wording->out);
        stint_put_function_name(wording->out, frame->function);
        if (*frame->source)
            fprintf(wording->out, " (%s)", stint_base_name(frame->source));
    }
}

/* Finds the thread's latest site among the checked ones, and returns its node too. */
static const struct site *latest_site(const struct source *source, uint32_t thread,
                                      const struct node **node)
{
    const struct tree *tree = source->checked[thread].tree;
    for (uint32_t i = 0; i < source->checked[thread].path_count; i++) {
        *node = stint_table_get(source->arena, &tree->nodes, i);
        const struct extras *extras = stint_resolve(source->arena, (*node)->extras);
        for (stint_ref ref = extras ? extras->records[SLOT_OF_mpi] : 0; ref;) {
            const struct traffic *traffic = stint_resolve(source->arena, ref);
            if (ref == stint_thread_sites(tree)->latest_ref)
                return &traffic->site;
            ref = traffic->site.next_of_path;
        }
    }
    return NULL;
}

uint64_t stint_put_mpi_stay(FILE *out, const struct raw_copy *copy, uint32_t thread)
{
    const struct source *source = &copy->source;
    const struct wording wording = {out, copy, stint_header_slot(source->header, SLOT_OF_mpi)};
    const struct node *node = NULL;
    const struct site *site = latest_site(source, thread, &node);
    if (!site)
        return UNTIMED;
    if (stint_phase(node->state) == PHASE_OPEN) {
        const bool has_envelopes = put_envelopes(&wording, site, "waiting for ");
        put_callers(&wording, site, has_envelopes ? ", called from " : "called from ");
        return UNTIMED;
    }
    const struct region *region =
        stint_table_get(source->arena, &source->checked[thread].tree->regions, node->region_index);
    const struct name *call = stint_resolve(source->arena, region->name);
    if (!call || node->state / ONE_CALL == 0) /* A reset has wiped the call's time. */
        return UNTIMED;
    fprintf(out, "last left MPI after %s", call->text);
    /* A rank that polls is as stuck as one that waits. */
    if (strstr(call->text, "Test") || strstr(call->text, "probe"))
        put_envelopes(&wording, site, " for ");
    put_callers(&wording, site, ", called from ");
    return stint_ticks_to_ns(stint_elapsed(node->started + region->latest, source->copied_at.ticks),
                             source->tick_scale);
}
