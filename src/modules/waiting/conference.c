/* The messages of the conference, and the sharing of the waiting among the series that saw it. */
#include "modules/waiting/conference.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

#include "base/messages.h"
#include "modules/waiting/accounts.h"

enum { BATCH_BYTES = 192 * 1024, MOST_IN_BATCH = 1024, LEAST_ROOM = 8, BUCKETS = 64 };

#define LEAST_SHARE_JUDGED 0.5
#define SHARE_OF_LATE_RANK (2.0 / 3)

/* An agenda lists the intervals whose digests go in one message. */
struct agenda {
    uint64_t count, room;
    bool is_last;
    uint64_t numbers[MOST_IN_BATCH];
};

struct workspace {
    struct agenda agenda;
    struct interval *own[MOST_IN_BATCH];
    uint64_t ours[BATCH_BYTES / sizeof(uint64_t)], theirs[BATCH_BYTES / sizeof(uint64_t)];
    struct account_spread scratch[MOST_ACCOUNTS];
    struct judgement judgements[SERIES_KINDS];
    struct verdict verdict;
};

struct conference {
    const struct channel *channel;
    const struct recording *recording;
    const struct group *group; /* This group is conferring now. */
    struct workspace *work;
    double unblamed_ns, blamed_ns; /* These divide the rank's waiting so far. */
    double judged_ns;
    bool has_failed;
};

typedef void combiner(const struct conference *conference, void *ours, const void *theirs);

static void receive(struct conference *conference, int from, void *bytes, size_t size)
{
    if (conference->channel->receive(from, bytes, size))
        return;
    conference->has_failed = true;
    memset(bytes, 0, size);
}

/* Gives every rank of the group the bytes of its first. */
static void spread_out(struct conference *conference, void *bytes, size_t size)
{
    const struct group *group = conference->group;
    if (group->parent != NO_RANK_ABOVE)
        receive(conference, group->parent, bytes, size);
    for (int i = group->child_count; i-- > 0;)
        conference->channel->send(group->children[i], bytes, size);
}

/* Gives every rank of the group the combination of what all have. `theirs` is scratch. */
static void share(struct conference *conference, void *ours, void *theirs, size_t size,
                  combiner *combine)
{
    const struct group *group = conference->group;
    for (int i = 0; i < group->child_count; i++) {
        receive(conference, group->children[i], theirs, size);
        combine(conference, ours, theirs);
    }
    if (group->parent != NO_RANK_ABOVE)
        conference->channel->send(group->parent, ours, size);
    spread_out(conference, ours, size);
}

/* First comes a roll call of the world. A rank may lack a group that its neighbours have, and they
 * would wait for it for ever. So each rank adds a hash of each of its links in a group's tree to
 * the group's bucket. The two ends of a link cancel, and a bucket that is left with anything is
 * passed over. */
struct roll {
    uint64_t ready;
    uint64_t buckets[BUCKETS];
};

static void add_roll(const struct conference *conference, void *ours, const void *theirs)
{
    struct roll *sum = ours;
    const struct roll *more = theirs;
    (void)conference;
    sum->ready += more->ready;
    for (int i = 0; i < BUCKETS; i++)
        sum->buckets[i] += more->buckets[i];
}

static uint64_t link_hash(const struct group *group, int parent, int child)
{
    return stint_mix(
        stint_mix(group->identity, (uint64_t)group->size << 32 | (uint32_t)group->stride),
        (uint64_t)parent << 32 | (uint32_t)child);
}

static struct roll call_roll(struct conference *conference)
{
    const int rank = conference->channel->rank;
    struct roll roll = {.ready = conference->work != NULL};
    for (int i = 1; conference->work && i < conference->recording->group_count; i++) {
        const struct group *group = &conference->recording->groups[i];
        uint64_t *bucket = &roll.buckets[group->identity % BUCKETS];
        *bucket -= group->parent == NO_RANK_ABOVE ? 0 : link_hash(group, group->parent, rank);
        for (int k = 0; k < group->child_count; k++)
            *bucket += link_hash(group, rank, group->children[k]);
    }
    share(conference, &roll, &(struct roll){0}, sizeof roll, add_roll);
    return roll;
}

/* The next functions judge the intervals of one series, a batch at a time. */

static struct interval *next_of_series(const struct interval *interval, unsigned series)
{
    struct interval *next = stint_interval_after(interval);
    while (next && next->series != series)
        next = stint_interval_after(next);
    return next;
}

/* Other ranks may have other paths, so a digest has more room than the first rank needs. */
static void draw_up(struct agenda *agenda, const struct interval *interval, unsigned series)
{
    size_t room = LEAST_ROOM;
    for (agenda->count = 0; interval && agenda->count < MOST_IN_BATCH;
         interval = next_of_series(interval, series)) {
        room = stint_min(stint_max(room, LEAST_ROOM + 2U * interval->gain_count), MOST_IN_DIGEST);
        if ((agenda->count + 1) * stint_digest_bytes(room) > BATCH_BYTES)
            break;
        agenda->numbers[agenda->count++] = interval->number;
    }
    agenda->is_last = !interval;
    agenda->room = stint_min((BATCH_BYTES / stint_max(agenda->count, 1) - sizeof(struct digest)) /
                                 sizeof(struct account_spread),
                             MOST_IN_DIGEST);
}

static struct digest *digest_in(const void *batch, const struct agenda *agenda, size_t position)
{
    return (void *)((char *)batch + position * stint_digest_bytes(agenda->room));
}

static void add_batch(const struct conference *conference, void *ours, const void *theirs)
{
    const struct agenda *agenda = &conference->work->agenda;
    for (size_t i = 0; i < agenda->count; i++)
        stint_digest_combine(digest_in(ours, agenda, i), digest_in(theirs, agenda, i), agenda->room,
                             conference->work->scratch);
}

static void judge_series(struct conference *conference, struct judgement *judgement)
{
    const unsigned series = judgement->series;
    struct workspace *work = conference->work;
    struct agenda *agenda = &work->agenda;
    struct interval *next = next_of_series(NULL, series);
    do {
        if (conference->group->parent == NO_RANK_ABOVE)
            draw_up(agenda, next, series);
        spread_out(conference, agenda, sizeof *agenda);
        for (size_t i = 0; i < agenda->count; i++) {
            while (next && next->number < agenda->numbers[i])
                next = next_of_series(next, series);
            work->own[i] = next && next->number == agenda->numbers[i] ? next : NULL;
            next = work->own[i] ? next_of_series(next, series) : next;
            stint_digest_make(digest_in(work->ours, agenda, i), agenda->room, work->own[i],
                              judgement, work->scratch);
        }
        share(conference, work->ours, work->theirs,
              agenda->count * stint_digest_bytes(agenda->room), add_batch);
        for (size_t i = 0; i < agenda->count; i++)
            stint_judge(judgement, work->own[i], digest_in(work->ours, agenda, i));
    } while (agenda->count && !agenda->is_last);
}

/* Several series may see one wait, so an account has the greatest of their estimates. Only the
 * closing calls of different series are sure to be different calls. Returns what is new. */
static double credit_waiting(struct verdict *verdict, const struct judgement *judgement)
{
    double new_ns = 0;
    for (uint32_t i = 1; i < stint_account_count; i++) {
        const struct account_figures *judged = &judgement->accounts[i];
        struct account_figures *account = &verdict->accounts[i];
        account->closing_ns += judged->closing_ns;
        account->closing_time_ns += judged->closing_time_ns;
        const double ns = stint_greater(judged->wait.ns, account->closing_ns);
        if (ns <= account->wait.ns)
            continue;
        new_ns += ns - account->wait.ns;
        account->wait = (struct estimate){ns, account->wait.variance + judged->wait.variance};
    }
    return new_ns;
}

/* The ranks share a few numbers at once, as sums and as extremes. */
enum { NUMBERS = SERIES_KINDS };

struct numbers {
    struct spread of[NUMBERS];
};

static void add_numbers(const struct conference *conference, void *ours, const void *theirs)
{
    (void)conference;
    for (int i = 0; i < NUMBERS; i++)
        stint_spread_add(&((struct numbers *)ours)->of[i],
                         &((const struct numbers *)theirs)->of[i]);
}

static struct numbers share_numbers(struct conference *conference, const double own[NUMBERS])
{
    struct numbers numbers;
    struct numbers theirs;
    for (int i = 0; i < NUMBERS; i++)
        numbers.of[i] = (struct spread){own[i], own[i], own[i], 1, conference->channel->rank};
    share(conference, &numbers, &theirs, sizeof numbers, add_numbers);
    return numbers;
}

static double sum_of(struct conference *conference, double own)
{
    return share_numbers(conference, (double[NUMBERS]){own}).of[0].sum;
}

/* A series' blame has the shape of its explanations. Where those are more than is needed, the
 * first to go are those for which the rank has been blamed already. */
static void credit_blame(struct conference *conference, const struct judgement *judgement,
                         double blame_ns)
{
    struct verdict *verdict = &conference->work->verdict;
    const double explained = judgement->explained_ns;
    double known = 0;
    for (uint32_t i = 1; i < stint_account_count; i++)
        known += stint_lesser(judgement->accounts[i].blame.ns, verdict->accounts[i].blame.ns);
    known = sum_of(conference, known);
    const double dropped = stint_lesser(stint_greater(explained - blame_ns, 0), known);
    const double share = stint_ratio(blame_ns, explained - dropped);
    for (uint32_t i = 1; i < stint_account_count; i++) {
        const struct estimate *judged = &judgement->accounts[i].blame;
        struct estimate *blame = &verdict->accounts[i].blame;
        blame->ns += share * (judged->ns -
                              stint_ratio(dropped, known) * stint_lesser(judged->ns, blame->ns));
        blame->variance += share * share * judged->variance;
    }
    verdict->share_blamed[judgement->series] = stint_ratio(blame_ns, explained);
    verdict->late_ns += stint_ratio(blame_ns, explained) * judgement->late_ns;
}

/* Each series explains its share of the waiting that it was the first to see. If it has
 * explanations to spare, they cover what other series saw and could not explain: a rank that was
 * late in a smaller group may have waited for another group. */
static void share_out_blame(struct conference *conference, int count)
{
    const struct judgement *judgements = conference->work->judgements;
    double new_ns[NUMBERS] = {0};
    double blame_ns[NUMBERS] = {0};
    for (int i = 0; i < count; i++) {
        new_ns[i] = credit_waiting(&conference->work->verdict, &judgements[i]);
        conference->unblamed_ns += new_ns[i];
    }
    const struct numbers seen = share_numbers(conference, new_ns);
    const double unblamed = sum_of(conference, conference->unblamed_ns);
    const double earlier = sum_of(conference, conference->blamed_ns);
    double blamed = 0;
    for (int i = 0; i < count; i++) {
        blame_ns[i] = stint_lesser(
            seen.of[i].sum * stint_ratio(judgements[i].explained_ns, judgements[i].seen_ns),
            judgements[i].explained_ns);
        blamed += blame_ns[i];
    }
    for (int i = 0; i < count; i++) {
        const double spare =
            stint_greater(stint_lesser(judgements[i].explained_ns - earlier, unblamed) - blamed, 0);
        credit_blame(conference, &judgements[i], blame_ns[i] + spare);
        blamed += spare;
    }
    conference->blamed_ns += conference->unblamed_ns * stint_ratio(blamed, unblamed);
    conference->unblamed_ns *= 1 - stint_ratio(blamed, unblamed);
}

static void judge_anew(struct conference *conference, struct judgement *judgement, int group,
                       enum series_kind kind)
{
    memset(judgement, 0,
           offsetof(struct judgement, accounts) +
               stint_account_count * sizeof *judgement->accounts);
    judgement->known = conference->work->verdict.accounts;
    judgement->series = stint_series_number(group, kind);
    judgement->rank = conference->channel->rank;
    judgement->ranks = conference->group->size;
    judgement->is_synchronising = kind == SYNCHRONISING;
    judge_series(conference, judgement);
    conference->judged_ns += judgement->series == 0 ? judgement->length_ns : 0;
}

/* The series with the most events sees the most, so it comes first. One whose events the ranks
 * have counted differently is left out. */
static void settle_group(struct conference *conference, int number)
{
    double events[SERIES_KINDS] = {0};
    int count = 0;
    conference->group = &conference->recording->groups[number];
    for (enum series_kind kind = 0; kind <= (number == WORLD_GROUP ? STEPS : LOOSE); kind++)
        events[kind] = (double)conference->recording->events[stint_series_number(number, kind)];
    const struct numbers counts = share_numbers(conference, events);
    for (enum series_kind kind = 0; kind < SERIES_KINDS; kind++)
        events[kind] = counts.of[kind].least == counts.of[kind].most ? events[kind] : 0;
    for (int turn = 0; turn < SERIES_KINDS; turn++) {
        enum series_kind finest = 0;
        for (enum series_kind kind = 1; kind < SERIES_KINDS; kind++)
            finest = events[kind] > events[finest] ? kind : finest;
        if (events[finest] > 0)
            judge_anew(conference, &conference->work->judgements[count++], number, finest);
        events[finest] = 0;
    }
    share_out_blame(conference, count);
}

/* All ranks take their groups in one order, so none can wait for another in a circle. */
static int smallest_first(const void *a, const void *b)
{
    const struct group *first = *(const struct group *const *)a;
    const struct group *second = *(const struct group *const *)b;
    if (first->size != second->size)
        return stint_order_of((uint64_t)first->size, (uint64_t)second->size);
    if (first->stride != second->stride)
        return stint_order_of((uint32_t)first->stride, (uint32_t)second->stride);
    return stint_order_of(first->identity, second->identity);
}

static void settle_groups(struct conference *conference, const struct roll *roll)
{
    const struct recording *recording = conference->recording;
    const struct group *order[MOST_GROUPS];
    size_t count = 0;
    for (int i = 1; i < recording->group_count; i++)
        if (!roll->buckets[recording->groups[i].identity % BUCKETS])
            order[count++] = &recording->groups[i];
    qsort(order, count, sizeof(const struct group *), smallest_first);
    for (size_t i = 0; i < count; i++)
        settle_group(conference, (int)(order[i] - recording->groups));
    settle_group(conference, WORLD_GROUP);
}

/* Finds whether this rank was late, and is on the host of the most blamed rank. Returns false if
 * on any rank too little of the run was judged, since the rest would pass for transfer. */
static bool conclude(struct conference *conference)
{
    struct verdict *verdict = &conference->work->verdict;
    struct utsname system = {0};
    double blame_ns = 0;
    uname(&system);
    snprintf(verdict->host, sizeof verdict->host, "%s", system.nodename);
    for (uint32_t i = 1; i < stint_account_count; i++)
        blame_ns += verdict->accounts[i].blame.ns;
    const bool is_judged =
        !conference->has_failed &&
        conference->judged_ns >= LEAST_SHARE_JUDGED * (double)conference->recording->measured_ns[0];
    const struct numbers all = share_numbers(conference, (double[]){blame_ns, is_judged, 0});

    /* A double holds this much of a hash exactly. */
    const double host = (double)(stint_hash(verdict->host, strlen(verdict->host)) >> 12);
    const bool is_first = all.of[0].rank_of_most == verdict->rank;
    const bool shares_host =
        share_numbers(conference, (double[]){is_first ? host : 0, 0, 0}).of[0].most == host;
    const bool is_late =
        verdict->late_ns > 0 && verdict->late_ns >= SHARE_OF_LATE_RANK * all.of[0].sum;
    verdict->late = (struct late_ranks){is_late, (uint32_t)verdict->rank, (uint32_t)verdict->rank,
                                        is_late && shares_host, shares_host};
    return all.of[1].least > 0;
}

void stint_confer(const struct channel *channel, const struct recording *recording,
                  struct snapshot *snapshot)
{
    const struct group world = stint_group_around(channel->rank, channel->size);
    struct workspace *work = recording ? stint_pages_map(sizeof *work) : NULL;
    struct conference conference = {channel, recording, &world, .work = work};
    const struct roll roll = call_roll(&conference);
    if (work && roll.ready == (uint64_t)channel->size) {
        work->verdict.rank = channel->rank;
        work->verdict.thread_number = recording->thread_number;
        settle_groups(&conference, &roll);
        if (conclude(&conference) && !stint_verdict_apply(&work->verdict, snapshot))
            stint_output_error("the report will lack some waiting: out of memory");
    }
    stint_pages_unmap(work, sizeof *work);
}
