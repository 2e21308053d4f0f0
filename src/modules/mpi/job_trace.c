/* Makes one trace of a whole job. The ranks' clocks are set against rank 0's, and rank 0 writes the
 * events of all ranks. */
#include "modules/mpi/job.h"

#include <stdint.h>
#include <string.h>

#include "core/counter.h"
#include "modules/mpi/world.h"
#include "modules/trace/trace.h"
#include "session/reserved.h"
#include "settings/options.h"

/* Rank 0 turns to one rank at a time, so it is never flooded. */
enum { TAG = 2, ROUND_TRIPS = 20, PIECE_BYTES = 64 * 1024 };

#define AGAIN 0
#define NOTHING UINT64_MAX

static struct clock_lag lag;

static void send_word(stint_comm comm, int to, uint64_t word)
{
    stint_mpi()->send(comm, to, TAG, &word, sizeof word);
}

static uint64_t receive_word(stint_comm comm, int from)
{
    uint64_t word = NOTHING;
    stint_mpi()->receive(comm, from, TAG, &word, sizeof word);
    return word;
}

/* Answers each rank's requests for rank 0's time. Returns the least of the words with which the
 * ranks end the exchange. */
static uint64_t tell_time(const struct job *job)
{
    uint64_t least = NOTHING;
    for (int rank = 1; rank < job->size; rank++) {
        uint64_t word = AGAIN;
        while (word == AGAIN) {
            send_word(job->world, rank, stint_monotonic_ns());
            word = receive_word(job->world, rank);
        }
        least = stint_min(least, word);
    }
    return least;
}

/* Measures how far this rank's clock lags behind rank 0's. Rank 0 reads its clock during each round
 * trip, which bounds the lag from both sides. If the bounds include zero, as on one host, the lag
 * is taken to be zero. */
static void measure_lag(stint_comm comm, int moment)
{
    int64_t lowest = INT64_MIN;
    int64_t highest = INT64_MAX;
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
        const uint64_t before = stint_monotonic_ns();
        send_word(comm, 0, AGAIN);
        const uint64_t theirs = receive_word(comm, 0);
        lag.at_ns[moment] = stint_monotonic_ns();
        lowest = (int64_t)(theirs - lag.at_ns[moment]) > lowest
                     ? (int64_t)(theirs - lag.at_ns[moment])
                     : lowest;
        highest = (int64_t)(theirs - before) < highest ? (int64_t)(theirs - before) : highest;
    }
    lag.ns[moment] = lowest <= 0 && highest >= 0 ? 0 : lowest / 2 + highest / 2;
    if (!lag.at_ns[0]) /* The clocks could not be set at the start, so no drift is known. */
        lag.ns[0] = lag.ns[1];
}

/* Sets each rank's clock against rank 0's. On rank 0 it returns the time at which the first rank
 * began to trace. */
static uint64_t set_clocks(const struct job *job, int moment, bool has_trace)
{
    if (job->rank == 0)
        return stint_min(tell_time(job), has_trace ? stint_trace()->began_ns : NOTHING);
    receive_word(job->world, 0);
    if (has_trace)
        measure_lag(job->world, moment);
    send_word(
        job->world, 0,
        has_trace
            ? stint_max(stint_elapsed(0, stint_on_trace_clock(&lag, stint_trace()->began_ns)), 1)
            : NOTHING);
    return NOTHING;
}

void stint_job_trace_begin(const struct job *job)
{
    const bool is_wanted = stint_timeline_is_wanted(job->rank);
    if (!stint_is_on_in_environment("GPTL_TRACE") || !stint_muster(MUSTER_FOR_TRACE))
        return;
    struct job all = *job;
    all.world = stint_mpi()->open_private(stint_mpi()->world());
    if (all.world) {
        set_clocks(&all, 0, is_wanted);
        stint_mpi()->close_private(all.world);
    }
}

/* Text has no NUL, so one ends each piece, and an empty piece is the last. */
static ssize_t send_pieces(void *job, const char *bytes, size_t size)
{
    static char piece[PIECE_BYTES];
    stint_comm comm = ((const struct job *)job)->world;
    size_t done = 0;
    do {
        const size_t length = stint_min(size - done, sizeof piece - 1);
        memcpy(piece, bytes + done, length);
        piece[length] = '\0';
        stint_mpi()->send(comm, 0, TAG, piece, length + 1);
        done += length;
        if (length)
            receive_word(comm, 0);
    } while (done < size);
    return (ssize_t)size;
}

static void serve(const struct job *job, struct rank_trace *own)
{
    static char buffer[PIECE_BYTES - 1];
    const uint64_t origin_ns = receive_word(job->world, 0);
    FILE *out = own && origin_ns != NOTHING
                    ? fopencookie((void *)job, "w", (cookie_io_functions_t){.write = send_pieces})
                    : NULL;
    if (out) {
        setvbuf(out, buffer, _IOFBF, sizeof buffer);
        own->origin_ns = origin_ns;
        stint_put_trace_events(out, own);
        fclose(out);
    }
    send_pieces((void *)job, "", 0);
}

/* Receives and writes each rank's events. Without a stream, it only tells the ranks to send
 * nothing. */
static void collect(FILE *out, const struct job *job, uint64_t origin_ns)
{
    static char piece[PIECE_BYTES];
    for (int rank = 1; rank < job->size; rank++) {
        do {
            send_word(job->world, rank, out ? origin_ns : NOTHING);
            piece[0] = '\0';
            stint_mpi()->receive(job->world, rank, TAG, piece, sizeof piece);
        } while (out && piece[0] && (fputs(piece, out), true));
    }
}

struct gathering {
    const struct job *job;
    const struct rank_trace *own; /* Rank 0's own trace, or null. */
    uint64_t origin_ns;
    bool *is_collected;
};

static bool write_all(FILE *out, const void *content)
{
    const struct gathering *gathering = content;
    stint_put_trace_beginning(out);
    if (gathering->own)
        stint_put_trace_events(out, gathering->own);
    collect(out, gathering->job, gathering->origin_ns);
    stint_put_trace_end(out);
    return *gathering->is_collected = true;
}

void stint_job_trace_end(const struct job *job, struct reserved_file *file)
{
    struct rank_trace own;
    const bool has_trace = stint_timeline_take(job->rank, &own);
    if (!stint_mpi()->is_true_anywhere(job->world, stint_timeline_is_wanted(job->rank)))
        return;
    own.origin_ns = set_clocks(job, 1, has_trace);
    own.lag = lag;
    bool is_collected = false;
    if (job->rank != 0)
        serve(job, has_trace ? &own : NULL);
    else
        stint_print_large(stint_reserved_target(file),
                          (struct document){write_all,
                                            &(struct gathering){job, has_trace ? &own : NULL,
                                                                own.origin_ns, &is_collected},
                                            false});
    if (job->rank == 0 && !is_collected)
        collect(NULL, job, NOTHING);
    stint_word_table_release(&own.function_names);
}
