/* Makes and combines the digests of an interval, and judges a rank by them. */
#include "modules/waiting/judge.h"

#include <stdlib.h>

#include "modules/waiting/accounts.h"

/* A rank is nearly the slowest if it has this share of the slowest rank's excess over the mean. */
#define NEARLY 0.6

static struct spread spread_of(double ns, int rank)
{
    return (struct spread){ns, ns, ns, 1, rank};
}

void stint_spread_add(struct spread *ours, const struct spread *theirs)
{
    if (theirs->most > ours->most ||
        (theirs->most == ours->most && theirs->rank_of_most < ours->rank_of_most))
        ours->rank_of_most = theirs->rank_of_most;
    ours->least = stint_lesser(ours->least, theirs->least);
    ours->most = stint_greater(ours->most, theirs->most);
    ours->sum += theirs->sum;
    ours->ranks += theirs->ranks;
}

/* These two return how far all the ranks together lie above the least, and below the most. */
static double above_least(const struct spread *spread)
{
    return stint_greater(spread->sum - spread->ranks * spread->least, 0);
}

static double below_most(const struct spread *spread)
{
    return stint_greater(spread->ranks * spread->most - spread->sum, 0);
}

static uint64_t identity_of(struct gain gain)
{
    const struct account *account = &stint_accounts[gain.account];
    return (account->identity & ~UINT64_C(1)) | account->is_mpi;
}

static int by_identity(const void *a, const void *b)
{
    return stint_order_of(((const struct account_spread *)a)->identity,
                          ((const struct account_spread *)b)->identity);
}

static int longest_first(const void *a, const void *b)
{
    const double first = ((const struct account_spread *)a)->ns.most;
    const double second = ((const struct account_spread *)b)->ns.most;
    return first == second ? by_identity(a, b) : (first < second) - (first > second);
}

static void set_accounts(struct digest *digest, size_t room, struct account_spread *accounts,
                         size_t count)
{
    digest->count = stint_min(count, room);
    if (count > room) {
        qsort(accounts, count, sizeof *accounts, longest_first);
        qsort(accounts, room, sizeof *accounts, by_identity);
    }
    memcpy(digest->accounts, accounts, digest->count * sizeof *accounts);
}

static double work_of(const struct interval *interval)
{
    return (double)stint_elapsed(interval->mpi_ns, interval->length_ns);
}

static double other_mpi_of(const struct interval *interval)
{
    return (double)stint_elapsed(interval->closing_ns, interval->mpi_ns);
}

/* Estimates how long the rank waited within smaller groups, from their shares over the run. */
static double inner_wait_of(const struct interval *interval, const struct judgement *judgement)
{
    double ns = 0;
    for (size_t i = 0; i < interval->gain_count; i++) {
        const struct account_figures *known = &judgement->known[interval->gains[i].account];
        ns +=
            (double)interval->gains[i].ns * stint_ratio(known->closing_ns, known->closing_time_ns);
    }
    return ns;
}

void stint_digest_make(struct digest *digest, size_t room, const struct interval *interval,
                       const struct judgement *judgement, struct account_spread *scratch)
{
    *digest = (struct digest){0};
    if (!interval)
        return;
    const int rank = judgement->rank;
    const double inner_wait = inner_wait_of(interval, judgement);
    digest->chance = stint_chance_of(interval);
    digest->work = spread_of(work_of(interval), rank);
    digest->closing = spread_of((double)interval->closing_ns, rank);
    digest->other_mpi = spread_of(other_mpi_of(interval), rank);
    digest->held = spread_of(work_of(interval) + inner_wait, rank);
    digest->free_mpi = spread_of(other_mpi_of(interval) - inner_wait, rank);
    for (size_t i = 0; i < interval->gain_count; i++)
        scratch[i] = (struct account_spread){identity_of(interval->gains[i]),
                                             spread_of((double)interval->gains[i].ns, rank)};
    qsort(scratch, interval->gain_count, sizeof *scratch, by_identity);
    set_accounts(digest, room, scratch, interval->gain_count);
}

void stint_digest_combine(struct digest *ours, const struct digest *theirs, size_t room,
                          struct account_spread *scratch)
{
    size_t count = 0;
    ours->chance = stint_lesser(ours->chance, theirs->chance);
    if (!(ours->chance > 0))
        return;
    stint_spread_add(&ours->work, &theirs->work);
    stint_spread_add(&ours->closing, &theirs->closing);
    stint_spread_add(&ours->other_mpi, &theirs->other_mpi);
    stint_spread_add(&ours->held, &theirs->held);
    stint_spread_add(&ours->free_mpi, &theirs->free_mpi);
    for (size_t i = 0, k = 0; i < ours->count || k < theirs->count; count++) {
        const bool has_ours =
            i < ours->count &&
            (k == theirs->count || ours->accounts[i].identity <= theirs->accounts[k].identity);
        scratch[count] = has_ours ? ours->accounts[i++] : theirs->accounts[k++];
        if (has_ours && k < theirs->count &&
            theirs->accounts[k].identity == scratch[count].identity)
            stint_spread_add(&scratch[count].ns, &theirs->accounts[k++].ns);
    }
    set_accounts(ours, room, scratch, count);
}

/* A case is an interval while it is being judged. */
struct interval_case {
    struct judgement *judgement;
    const struct interval *own;
    const struct digest *all;
    double weight; /* It stands for so many intervals. */
};

static void add_to(struct estimate *estimate, const struct interval_case *one, double ns)
{
    estimate->ns += one->weight * ns;
    estimate->variance += one->weight * (one->weight - 1) * ns * ns;
}

/* An account that the digest had no room for is taken to be the same on all ranks. */
static struct spread spread_for(const struct interval_case *one, struct gain gain)
{
    const struct account_spread key = {.identity = identity_of(gain)};
    const struct account_spread *found =
        bsearch(&key, one->all->accounts, one->all->count, sizeof key, by_identity);
    const double ns = (double)gain.ns;
    const int ranks = one->judgement->ranks;
    return found ? found->ns : (struct spread){ns, ns, ns * ranks, ranks, -1};
}

/* An MPI account's slack is its time beyond that of the quickest rank which has it. */
static double slack_of(const struct interval_case *one, struct gain gain)
{
    return stint_greater((double)gain.ns - spread_for(one, gain).least, 0);
}

/* The rest of its time may be waiting too, unless its calls are judged one by one elsewhere. */
static double rest_of(const struct interval_case *one, struct gain gain)
{
    return stint_accounts[gain.account].synchronises ? 0 : (double)gain.ns - slack_of(one, gain);
}

/* Returns as much of the time as the rank has reason to wait, and takes that off what is owed. */
static double draw_on(double *owed, const struct interval_case *one, double reason_ns, double ns)
{
    *owed = (one->judgement->is_synchronising ? 0 : *owed) + one->weight * reason_ns;
    const double drawn = stint_greater(stint_lesser(ns, *owed / one->weight), 0);
    *owed -= one->weight * drawn;
    return drawn;
}

/* The least time in the closing call is transfer, and the rest is waiting.
 *
 * Other calls cannot be matched one by one, and some ranks may have more to send than others. So
 * their time is waiting only as far as it exceeds another rank's, and some rank had more work. That
 * is judged twice. The totals suit ranks that run different code. The comparison path by path suits
 * ranks that are slow in turn. */
static void judge_waiting(const struct interval_case *one)
{
    struct judgement *judgement = one->judgement;
    const struct interval *own = one->own;
    const struct gain *end = own->gains + own->gain_count;
    const double closing = (double)own->closing_ns - one->all->closing.least;
    const double inner_wait = inner_wait_of(own, judgement);
    double slack = 0;
    double rest = 0;
    double deficit = 0;
    for (const struct gain *gain = own->gains; gain < end; gain++) {
        if (stint_accounts[gain->account].is_mpi) {
            slack += slack_of(one, *gain);
            rest += rest_of(one, *gain);
        } else {
            deficit += stint_greater(spread_for(one, *gain).most - (double)gain->ns, 0);
        }
    }
    const double wait =
        stint_greater(draw_on(&judgement->owed_in_all, one,
                              one->all->held.most - work_of(own) - inner_wait - closing,
                              other_mpi_of(own) - inner_wait - one->all->free_mpi.least),
                      draw_on(&judgement->owed_by_path, one, deficit - closing, slack));
    const double of_slack = stint_lesser(stint_ratio(wait, slack), 1);
    const double of_rest = stint_lesser(stint_ratio(stint_greater(wait - slack, 0), rest), 1);
    for (const struct gain *gain = own->gains; wait > 0 && gain < end; gain++)
        if (stint_accounts[gain->account].is_mpi)
            add_to(&judgement->accounts[gain->account].wait, one,
                   of_slack * slack_of(one, *gain) + of_rest * rest_of(one, *gain));
    add_to(&judgement->accounts[own->closing_account].wait, one, closing);
    judgement->accounts[own->closing_account].closing_ns += one->weight * closing;
    judgement->accounts[own->closing_account].closing_time_ns +=
        one->weight * (double)own->closing_ns;
}

/* This says how much all ranks waited, and how much waiting uneven work could cause. */
struct causes {
    double seen;
    double by_slowest; /* The rank with the most work in all holds up the others. */
    double by_paths;   /* At most, the slowest rank of each path does. */
};

static struct causes causes_in(const struct interval_case *one)
{
    const struct digest *all = one->all;
    const double closing = above_least(&all->closing);
    struct causes causes = {.by_slowest = below_most(&all->work)};
    double slack = 0;
    for (const struct account_spread *account = all->accounts; account < all->accounts + all->count;
         account++) {
        slack += account->identity & 1 ? above_least(&account->ns) : 0;
        causes.by_paths += account->identity & 1 ? 0 : below_most(&account->ns);
    }
    causes.seen = stint_greater(
        closing,
        stint_greater(stint_lesser(causes.by_slowest, closing + above_least(&all->other_mpi)),
                      stint_lesser(causes.by_paths, closing + slack)));
    if (!one->judgement->is_synchronising)
        causes.seen = stint_greater(causes.seen, causes.by_slowest);
    return causes;
}

/* Returns how far this rank exceeds the mean of all ranks in a path, times their number. */
static double excess_of(const struct interval_case *one, struct gain gain)
{
    return stint_greater(one->judgement->ranks * (double)gain.ns - spread_for(one, gain).sum, 0);
}

/* The slowest rank is blamed, path by path, for its excess over the mean. Where the ranks waited
 * longer than that explains, they were slow in turn, so the blame shifts towards each path's own
 * slowest rank. */
static void judge_blame(const struct interval_case *one, struct causes causes, float *sample_weight)
{
    struct judgement *judgement = one->judgement;
    const struct spread *work = &one->all->work;
    const struct gain *end = one->own->gains + one->own->gain_count;
    const double explained =
        stint_lesser(causes.seen, stint_greater(causes.by_slowest, causes.by_paths));
    const double of_slowest = stint_lesser(explained, causes.by_slowest);
    const double shift = stint_ratio(explained - of_slowest, causes.by_paths - causes.by_slowest);
    const bool is_slowest = work->rank_of_most == judgement->rank;
    double excess = 0;
    for (const struct gain *gain = one->own->gains; is_slowest && gain < end; gain++)
        excess += stint_accounts[gain->account].is_mpi ? 0 : excess_of(one, *gain);
    for (const struct gain *gain = one->own->gains; gain < end; gain++) {
        if (stint_accounts[gain->account].is_mpi)
            continue;
        const struct spread spread = spread_for(one, *gain);
        add_to(&judgement->accounts[gain->account].blame, one,
               (1 - shift) * of_slowest *
                       stint_ratio(excess_of(one, *gain),
                                   is_slowest ? stint_greater(excess, causes.by_slowest) : 0) +
                   (spread.rank_of_most == judgement->rank ? shift * below_most(&spread) : 0));
    }
    judgement->seen_ns += one->weight * causes.seen;
    judgement->explained_ns += one->weight * explained;
    if (work->ranks * work_of(one->own) - work->sum >= NEARLY * causes.by_slowest)
        judgement->late_ns += one->weight * (1 - shift) * of_slowest;
    /* An interval has too few samples for a comparison of its own. So the slowest rank's count for
     * all ranks, each rank's count against that, and the sum over the run is the excess. */
    *sample_weight = (float)(one->weight * stint_ratio(of_slowest, causes.by_slowest) *
                             (is_slowest ? judgement->ranks - 1 : -1));
}

void stint_judge(struct judgement *judgement, struct interval *own, const struct digest *all)
{
    if (!own || !(all->chance > 0))
        return;
    const struct interval_case one = {judgement, own, all, 1 / all->chance};
    judgement->length_ns += one.weight * (double)own->length_ns;
    judge_waiting(&one);
    judge_blame(&one, causes_in(&one), &own->sample_weight);
}
