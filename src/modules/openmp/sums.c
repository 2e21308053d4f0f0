/* Merges, packs and stores OpenMP's figures of rows and of the run. */
#include "modules/openmp/sums.h"

#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"

static const char *const keys[PATH_FIGURES] = {
    [PATH_WAIT] = "wait_s",
    [PATH_LOST] = "lost_s",
    [PATH_PARALLEL] = "parallel_s",
    [PATH_TEAMS] = "in_teams_s",
    [PATH_USEFUL] = "useful_s",
    [PATH_IMBALANCE] = "imbalance_s",
    [PATH_SERIAL] = "serial_s",
    [PATH_LOST_TO_MPI] = "lost_to_mpi_s",
    [PATH_IDLE] = "idle_s",
    [PATH_IDLE_IN_MPI] = "idle_in_mpi_s",
    [PATH_WORKERS_IN_MPI] = "workers_in_mpi_s",
};

static void add(struct team_sums *sum, const struct team_sums *more)
{
    if (!more)
        return;
    for (int i = 0; i < PATH_FIGURES; i++)
        sum->ns[i] += more->ns[i];
    sum->widest_team = (uint32_t)stint_max(sum->widest_team, more->widest_team);
    const struct place ours = sum->most_serial;
    const struct place theirs = more->most_serial;
    if (theirs.value > ours.value || (theirs.value == ours.value && theirs.rank < ours.rank))
        sum->most_serial = theirs;
}

void *stint_team_sums_merge(const void *ours, const void *theirs)
{
    struct team_sums *sum = calloc(1, sizeof *sum);
    if (sum) {
        add(sum, ours);
        add(sum, theirs);
    }
    return sum;
}

void stint_team_sums_walk(struct cursor *cursor, void **data)
{
    struct team_sums *sums = stint_walk_block(cursor, data, sizeof *sums);
    if (!sums)
        return;
    for (int i = 0; i < PATH_FIGURES; i++)
        WALK(cursor, sums->ns[i]);
    WALK(cursor, sums->widest_team);
    stint_walk_place(cursor, &sums->most_serial);
}

void stint_team_sums_write(struct json_object object, const void *data)
{
    const struct team_sums *sums = data;
    FILE *out = object.out;
    stint_json_member(object, "openmp");
    fprintf(out, "{\"%s\"", keys[0]);
    stint_json_seconds(out, ":", sums->ns[0]);
    for (int i = 1; i < PATH_FIGURES; i++)
        if (sums->ns[i])
            stint_json_seconds(out, stint_json_key(out, keys[i]), sums->ns[i]);
    if (object.is_profile) {
        stint_json_integer(out, stint_json_key(out, "widest_team"), sums->widest_team);
        stint_json_seconds(out, ",\"most_serial\":{\"saving_s\":", sums->most_serial.value);
        stint_json_location(out, sums->most_serial);
    }
    fputc('}', out);
}

bool stint_team_sums_read(struct fields object, void **data)
{
    const struct fields stored = stint_field_object(object, "openmp");
    if (!stored.value)
        return true;
    struct team_sums sums = {.widest_team =
                                 (uint32_t)stint_field_count(stored, "widest_team", UINT32_MAX)};
    for (int i = 0; i < PATH_FIGURES; i++)
        sums.ns[i] = stint_field_ns(stored, keys[i]);
    const struct fields serial = stint_field_object(stored, "most_serial");
    sums.most_serial = stint_field_place(serial, stint_field_duration(serial, "saving_s"));
    return (*data = stint_team_sums_merge(NULL, &sums)) != NULL;
}

struct team_sums stint_team_sums_of_rank(const struct snapshot *snapshot, uint32_t rank)
{
    struct team_sums sum = {0};
    add(&sum, stint_team_sums(snapshot->sections));
    for (uint32_t t = 0; t < snapshot->thread_count; t++) {
        const struct thread_snapshot *thread = &snapshot->threads[t];
        for (uint32_t i = 0; i < thread->path_count; i++)
            if (thread->paths[i].parent == NO_PARENT)
                add(&sum, stint_team_sums(thread->paths[i].sections));
    }
    const uint32_t threads = sum.widest_team;
    const uint64_t saving = threads ? (uint64_t)(sum.ns[PATH_SERIAL] * (threads - 1) / threads) : 0;
    sum.most_serial = (struct place){saving, saving ? rank : 0, 0};
    return sum;
}

bool stint_team_sums_from_snapshot(const struct section_holder *holder, const void *own,
                                   void **data)
{
    if (!own)
        return true;
    const struct team_sums sums =
        holder->path || holder->region
            ? *(const struct team_sums *)own
            : stint_team_sums_of_rank(holder->snapshot, holder->where.rank);
    return (*data = stint_team_sums_merge(NULL, &sums)) != NULL;
}

static double excess(double more, double less)
{
    return more > less ? more - less : 0;
}

/* A row that the workers enter lies within their teams. Its threads are idle at its barriers, and
 * for as long as they leave it before the slowest. */
bool stint_team_terms(const struct profile *profile, const struct row *row,
                      struct team_terms *terms)
{
    static const struct team_sums none;
    const struct team_sums *run = stint_team_sums(profile->sections);
    const struct team_sums *own = stint_team_sums(row->sections);
    const stint_wide *ns = (own ? own : &none)->ns;
    const struct merged_stats *stats = &row->stats;
    const double total = (double)stats->ns[TIME_TOTAL];
    const bool has_workers = stats->threads > stats->ranks && stats->ranks;
    if (!run || run->widest_team < 2 || !(has_workers || ns[PATH_PARALLEL] || ns[PATH_IDLE]))
        return false;
    *terms = (struct team_terms){
        .active = excess(total, (double)ns[PATH_PARALLEL]) + (double)ns[PATH_USEFUL],
        .outside_teams = (double)ns[PATH_IDLE],
        .imbalance = (double)ns[PATH_IMBALANCE],
        .scheduling =
            excess((double)ns[PATH_TEAMS], (double)(ns[PATH_USEFUL] + ns[PATH_IMBALANCE]))};
    if (has_workers && !ns[PATH_PARALLEL] && !ns[PATH_IDLE]) {
        const double team = (double)stats->threads / (double)stats->ranks;
        terms->active = excess(total, (double)ns[PATH_WAIT]);
        terms->imbalance = excess(team * (double)stats->rank_sum_ns, terms->active);
    }
    terms->useful =
        excess(terms->active, (double)(stats->ns[TIME_IN_MPI] + ns[PATH_WORKERS_IN_MPI]));
    return true;
}
