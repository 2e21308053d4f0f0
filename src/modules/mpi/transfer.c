/* Finds the site that spends most time in MPI without waiting, and says what its messages are.
 *
 * Waiting is measured between calls that all ranks make together. Ranks that wait for each other in
 * turn between two of those look as if they moved data. So the time of any other call counts as
 * transfer only if its messages could need that long. */
#include "modules/mpi/transfer.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "modules/sites/rows.h"
#include "report/units.h"

/* These are far worse than any cluster's network, and than copying within a node. */
#define SLOWEST_NS_PER_MESSAGE 30e3
#define SLOWEST_NS_PER_BYTE 4.0
/* Below this size, a message takes about as long as an empty one. */
#define SMALL_MESSAGE_BYTES 8192
#define LEAST_SHARE_MENTIONED 0.01
#define LEAST_SHARE_UNEXPLAINED 0.15

/* From SORT_COMPLETION on, a call may hide waiting that was not measured. */
enum sort {
    SORT_WAITING,
    SORT_BARRIER,
    SORT_COLLECTIVE, /* No rank leaves it before all have come. */
    SORT_FILE,
    SORT_SETUP,
    SORT_COMPLETION, /* It finishes the messages of other calls. */
    SORT_POSTING,
    SORT_MESSAGE
};

static enum sort sort_of(const char *call)
{
    /* The first beginning that fits decides. */
    // clang-format off
    static const struct {
        const char *beginning;
        enum sort sort;
    } sorts[] = {
        {"sync_", SORT_WAITING}, {"MPI_Init", SORT_WAITING}, {"MPI_Finalize", SORT_WAITING},
        {"MPI_Barrier", SORT_BARRIER}, {"MPI_All", SORT_COLLECTIVE},
        {"MPI_Reduce_scatter", SORT_COLLECTIVE}, {"MPI_File", SORT_FILE},
        {"MPI_Comm", SORT_SETUP}, {"MPI_Intercomm", SORT_SETUP}, {"MPI_Cart", SORT_SETUP},
        {"MPI_Graph", SORT_SETUP}, {"MPI_Dist_graph", SORT_SETUP}, {"MPI_Win_create", SORT_SETUP},
        {"MPI_Win_allocate", SORT_SETUP}, {"MPI_Win_free", SORT_SETUP},
        {"MPI_Wait", SORT_COMPLETION}, {"MPI_Test", SORT_COMPLETION}, {"MPI_Win", SORT_COMPLETION},
        {"MPI_Request", SORT_COMPLETION}, {"MPI_Iprobe", SORT_MESSAGE}, {"MPI_Improbe", SORT_MESSAGE},
        {"MPI_I", SORT_POSTING}, {"MPI_Start", SORT_POSTING}, {"MPI_Put", SORT_POSTING},
        {"MPI_Get", SORT_POSTING}, {"MPI_Acc", SORT_POSTING},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(sorts); i++)
        if (stint_begins_with(call, sorts[i].beginning))
            return sorts[i].sort;
    return SORT_MESSAGE;
}

/* A wait has no messages of its own. It is given those that its function posts on its path, or else
 * all that are posted on its path, or else all that are posted anywhere. */
static struct site_figures messages_of(const struct site_rows *rows, const struct site_row *row)
{
    struct site_figures near[3] = {{0}};
    if (sort_of(row->call) != SORT_COMPLETION)
        return row->figures;
    for (const struct site_row *other = rows->all; other < rows->all + rows->count; other++) {
        if (stint_mean_message_bytes(&other->figures) < 0 || sort_of(other->call) != SORT_POSTING)
            continue;
        size_t distance = 2;
        if (other->path == row->path)
            distance = strcmp(other->caller.function, row->caller.function) != 0;
        stint_site_figures_add(&near[distance], &other->figures);
    }
    size_t nearest = 0;
    while (nearest + 1 < COUNT_OF(near) && !near[nearest].calls)
        nearest++;
    return near[nearest];
}

/* Returns the mean over the ranks. Only a rank's first thread is known to hold it up. */
static double ns_beyond_waiting(const struct profile *profile, const struct site_row *row)
{
    const struct site_figures *figures = &row->figures;
    const struct merged_stats *stats = row->own_path ? &row->own_path->stats : NULL;
    if (!stats || stats->first_seen.thread != 0 || sort_of(row->call) == SORT_WAITING ||
        figures->wait_ns >= figures->total_ns || !stats->ns[TIME_TOTAL])
        return 0;
    const double of_one_thread = (double)stats->rank_sum_ns / (double)stats->ns[TIME_TOTAL];
    const double ns = (double)figures->total_ns * of_one_thread - (double)figures->wait_ns;
    return ns > 0 ? ns / (double)profile->total[TOTAL_RANKS] : 0;
}

static bool could_be_transfer(const struct profile *profile, const struct site_row *row,
                              const struct site_figures *moved, double ns)
{
    const double messages = (double)stint_max(moved->messages[SENT], moved->messages[RECEIVED]);
    const double bytes =
        (double)(moved->bytes[SENT] > moved->bytes[RECEIVED] ? moved->bytes[SENT]
                                                             : moved->bytes[RECEIVED]);
    return sort_of(row->call) < SORT_COMPLETION ||
           ns * (double)profile->total[TOTAL_RANKS] <=
               messages * SLOWEST_NS_PER_MESSAGE + bytes * SLOWEST_NS_PER_BYTE;
}

/* This is the time of some sites, with the costliest of them. */
struct tally {
    double ns, worst_ns;
    const struct site_row *worst;
    struct site_figures moved;
};

static void put_site(FILE *out, const struct profile *profile, const struct tally *tally,
                     const struct row *region)
{
    const struct site_row *row = tally->worst;
    const double size = stint_mean_message_bytes(&tally->moved);
    const bool is_all = tally->worst_ns >= 0.995 * tally->ns;
    if (!is_all)
        fprintf(out, ", %.0f%% of it", 100 * tally->worst_ns / tally->ns);
    fputs(" in ", out);
    stint_put_text(out, row->call);
    if (*row->caller.function) {
        fputs(" from ", out);
        stint_put_function_name(out, row->caller.function);
    }
    if (*row->caller.source) {
        fputs(" (", out);
        stint_put_text(out, stint_base_name(row->caller.source));
        fputc(')', out);
    }
    if (region && !stint_kind(region->kind)->is_implicit_root) {
        fputs(", within ", out);
        stint_put_region_name(out, profile, region);
    }
    fprintf(
        out, ": %s calls a rank",
        stint_number((double)row->figures.calls / (double)stint_max(row->own_path->stats.ranks, 1))
            .text);
    if (size >= 0)
        fprintf(out, ", with messages of %s on average", stint_size(size).text);
    fputs(". ", out);
}

static FILE *begin_finding(struct diagnosis *diagnosis, enum finding_kind kind,
                           const struct tally *tally, const char *before)
{
    const struct profile *profile = diagnosis->profile;
    const struct site_row *row = tally->worst;
    const struct row *region = row->path == NO_PARENT
                                   ? NULL
                                   : &profile->regions.rows[profile->paths.rows[row->path].region];
    FILE *out = stint_finding_begin(
        diagnosis,
        (struct finding){.kind = kind,
                         .ns = tally->ns,
                         .region = region ? stint_profile_text(profile, region->name) : NULL,
                         .function = row->caller.function});
    fputs(before, out);
    stint_put_cost(out, diagnosis, tally->ns);
    put_site(out, profile, tally, region);
    return out;
}

static const char *advice_on(const struct tally *tally)
{
    switch (sort_of(tally->worst->call)) {
    case SORT_BARRIER:
        return "Take out the barriers that the program does not need.";
    case SORT_FILE:
        return "Read and write less often, in larger collective calls.";
    case SORT_SETUP:
        return "Make each communicator or window once, and keep it.";
    default:
        return stint_mean_message_bytes(&tally->moved) < SMALL_MESSAGE_BYTES
                   ? "Such messages cost mostly latency: combine them into fewer calls."
                   : "Such messages cost mostly bandwidth: send less, or overlap them with "
                     "computing.";
    }
}

static void add_findings(struct diagnosis *diagnosis, const struct site_rows *rows)
{
    const struct profile *profile = diagnosis->profile;
    struct tally transfer = {0};
    struct tally unexplained = {0};
    for (const struct site_row *row = rows->all; row < rows->all + rows->count; row++) {
        const double ns = ns_beyond_waiting(profile, row);
        if (!(ns > 0))
            continue;
        const struct site_figures moved = messages_of(rows, row);
        struct tally *tally =
            could_be_transfer(profile, row, &moved, ns) ? &transfer : &unexplained;
        tally->ns += ns;
        if (ns > tally->worst_ns)
            *tally = (struct tally){tally->ns, ns, row, moved};
    }
    if (transfer.worst && transfer.ns >= LEAST_SHARE_MENTIONED * diagnosis->run_ns) {
        FILE *out =
            begin_finding(diagnosis, FINDING_TRANSFER, &transfer, "Apart from waiting, MPI takes ");
        fputs(advice_on(&transfer), out);
        if (sort_of(transfer.worst->call) >= SORT_COMPLETION)
            fputs(" Part of this may be ranks that wait for each other in turn.", out);
    }
    if (unexplained.worst && unexplained.ns >= LEAST_SHARE_UNEXPLAINED * diagnosis->run_ns)
        fputs("That is far longer than such messages need, so the ranks probably wait for each "
              "other in turn. To find out why, mark the program's steps with GPTLstep or gptl run "
              "--step-region.",
              begin_finding(diagnosis, FINDING_IMBALANCE, &unexplained, "Some MPI calls take "));
}

void stint_find_transfer(struct diagnosis *diagnosis)
{
    struct site_rows rows;
    if (!diagnosis->profile->total[TOTAL_RANKS_WITH_WAITING])
        return;
    if (stint_site_rows(diagnosis->profile, &rows))
        add_findings(diagnosis, &rows);
    else
        diagnosis->lacks_memory = true;
    free(rows.all);
}
