/* This file finds the steps and drifts in a sequence of times. The logarithms of the values, less
 * their outliers, are cut into level and sloping pieces by least squares. A piece or a slope is
 * added only if it lowers the misfit by more than a fixed cost. The best cuts are chosen among a
 * bounded number of candidates, and then moved to their exact places. */
#include "cli/compare/shifts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "profile/figures.h"

enum {
    SHORTEST_PIECE = FEWEST_FOR_SHIFTS / 2,
    LONGEST_BURST = 16,
    SHORTEST_SLOPE = 8,
    GRID_CUTS = 64,
    JUMP_CUTS = 192,
    MOST_CUTS = 1024,
    PASSES = 4
};
/* The first two are in variances of the noise, and the next two in standard deviations. */
#define PIECE_COST 24
#define SLOPE_COST 16
#define OUTLIER 3.5
#define CERTAIN 6
/* Times in old reports are rounded, so they may repeat exactly. */
#define LEAST_NOISE 0.002
/* This turns the median distance from the middle of a normal distribution into its deviation. */
#define DEVIATIONS_PER_MEDIAN 1.4826
/* Outliers may look like a change in one of so many sequences. */
#define ODDS 1e4

/* These are running sums of y, of y times its position, and of y squared. */
struct sums {
    double y, xy, yy;
};

struct sequence {
    size_t count;
    double *raw, *y;                /* The logarithms, with their outliers and without. */
    struct sums *sums;              /* Element i covers the values before i. */
    size_t shortest, shortest_last; /* Shorter pieces may be bursts of outliers. */
    double variance;
    size_t cuts[MOST_CUTS + 1]; /* Where each piece begins, and where the last ends. */
    size_t piece_count;
};

struct piece {
    size_t begin, end;
    double mean, slope, misfit, cost;
};

static double length_of(const struct piece *piece)
{
    return (double)(piece->end - piece->begin);
}

static double middle_of(const struct piece *piece)
{
    return (double)(piece->begin + piece->end - 1) / 2;
}

/* The sum of the squared distances of the positions from their middle. */
static double spread_of(const struct piece *piece)
{
    const double n = length_of(piece);
    return n * (n * n - 1) / 12;
}

static double level_at(const struct piece *piece, double position)
{
    return piece->mean + piece->slope * (position - middle_of(piece));
}

static struct piece fit(const struct sequence *sequence, size_t begin, size_t end)
{
    const struct sums *from = &sequence->sums[begin];
    const struct sums *to = &sequence->sums[end];
    const size_t shortest = end == sequence->count ? sequence->shortest_last : sequence->shortest;
    struct piece piece = {.begin = begin, .end = end, .cost = INFINITY};
    if (end - begin < shortest)
        return piece;
    const double sum = to->y - from->y;
    const double covariance = to->xy - from->xy - middle_of(&piece) * sum;
    const double gain = covariance * covariance / spread_of(&piece);
    piece.mean = sum / length_of(&piece);
    piece.misfit = to->yy - from->yy - sum * piece.mean;
    piece.cost = PIECE_COST * sequence->variance;
    if (end - begin >= SHORTEST_SLOPE && gain > SLOPE_COST * sequence->variance) {
        piece.slope = covariance / spread_of(&piece);
        piece.misfit -= gain;
        piece.cost += SLOPE_COST * sequence->variance;
    }
    piece.cost += piece.misfit;
    return piece;
}

static struct piece piece_at(const struct sequence *sequence, size_t number)
{
    return fit(sequence, sequence->cuts[number], sequence->cuts[number + 1]);
}

/* Replaces values that lie far from the median of their neighbours, and returns how many. A step
 * survives, since each side of it is the majority there. */
static size_t remove_outliers(struct sequence *sequence, double noise)
{
    const double *raw = sequence->raw;
    const size_t count = sequence->count;
    size_t outliers = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t reach = stint_min(stint_min(sequence->shortest - 1, (count - 1) / 2),
                                       stint_max(count - 1 - i, sequence->shortest_last - 1));
        const size_t begin = stint_min(i - stint_min(i, reach), count - (2 * reach + 1));
        const double median = median_of(raw + begin, 2 * reach + 1);
        const bool is_outlier = fabs(raw[i] - median) > OUTLIER * noise;
        sequence->y[i] = is_outlier ? median : raw[i];
        outliers += is_outlier;
    }
    return outliers;
}

/* Returns how many outliers in a row are too many for chance, if they could begin in so many
 * places. */
static size_t unlikely_burst(double outlier_share, size_t places, size_t count)
{
    const double length = ceil(log(ODDS * (double)places) / -log(fmin(0.5, outlier_share)));
    return stint_max(SHORTEST_PIECE,
                     stint_min((size_t)length, stint_min(LONGEST_BURST, count / 3)));
}

static void prepare(struct sequence *sequence, const double *values)
{
    const size_t count = sequence->count;
    double *raw = sequence->raw;
    for (size_t i = 0; i < count; i++)
        raw[i] = log(values[i] / values[0]);
    const double noise = fmax(LEAST_NOISE, scatter_of(raw, count));
    sequence->shortest = sequence->shortest_last = SHORTEST_PIECE;
    const double share = fmax(0.01, (double)remove_outliers(sequence, noise) / (double)count);
    sequence->shortest = unlikely_burst(share, count, count);
    sequence->shortest_last = unlikely_burst(share, 1, count);
    remove_outliers(sequence, noise);
    sequence->variance = noise * noise;
    for (size_t i = 0; i < count; i++) {
        const struct sums sums = sequence->sums[i];
        const double y = sequence->y[i];
        sequence->sums[i + 1] = (struct sums){sums.y + y, sums.xy + (double)i * y, sums.yy + y * y};
    }
}

/* The candidates are the cuts so far, an even grid, and the largest jump in each of many
 * stretches. */
static size_t list_candidates(const struct sequence *sequence, size_t candidates[MOST_CUTS + 1])
{
    const size_t count = sequence->count;
    const size_t grid = (count + GRID_CUTS - 1) / GRID_CUTS;
    const size_t stretch = (count + JUMP_CUTS - 1) / JUMP_CUTS;
    bool *is_candidate = allocate(count, sizeof *is_candidate);
    for (size_t i = 0; i < sequence->piece_count; i++)
        is_candidate[sequence->cuts[i]] = true;
    for (size_t i = 0; i < count; i += grid)
        is_candidate[i] = true;
    for (size_t begin = 1; begin < count; begin += stretch) {
        double largest = OUTLIER * sqrt(sequence->variance);
        size_t place = 0;
        for (size_t i = begin; i < stint_min(begin + stretch, count); i++) {
            const double jump = fabs(sequence->y[i] - sequence->y[i - 1]);
            place = jump > largest ? i : place;
            largest = fmax(largest, jump);
        }
        is_candidate[place] = true;
    }
    size_t listed = 0;
    for (size_t i = 0; i < count && listed < MOST_CUTS; i++)
        if (is_candidate[i])
            candidates[listed++] = i;
    candidates[listed] = count;
    free(is_candidate);
    return listed;
}

/* Finds the cheapest cuts by dynamic programming. */
static void choose_cuts(struct sequence *sequence)
{
    size_t candidates[MOST_CUTS + 1];
    size_t previous[MOST_CUTS + 1] = {0};
    double costs[MOST_CUTS + 1] = {0};
    const size_t last = list_candidates(sequence, candidates);
    for (size_t end = 1; end <= last; end++) {
        costs[end] = INFINITY;
        for (size_t begin = 0; begin < end; begin++) {
            const double cost =
                costs[begin] + fit(sequence, candidates[begin], candidates[end]).cost;
            previous[end] = cost < costs[end] ? begin : previous[end];
            costs[end] = cost < costs[end] ? cost : costs[end];
        }
    }
    sequence->piece_count = 0;
    for (size_t at = last; at > 0; at = previous[at])
        sequence->piece_count++;
    for (size_t at = last, i = sequence->piece_count; i > 0; at = previous[at], i--)
        sequence->cuts[i] = candidates[at];
}

static void move_cuts(struct sequence *sequence)
{
    size_t *cuts = sequence->cuts;
    for (size_t i = 1; i < sequence->piece_count; i++) {
        double least = INFINITY;
        for (size_t at = cuts[i - 1] + 1; at < cuts[i + 1]; at++) {
            const double cost =
                fit(sequence, cuts[i - 1], at).cost + fit(sequence, at, cuts[i + 1]).cost;
            cuts[i] = cost < least ? at : cuts[i];
            least = cost < least ? cost : least;
        }
    }
}

/* Machines have slow days, so neighbouring runs are alike. The mean of such values is less certain
 * than their variance suggests. */
static void update_variance(struct sequence *sequence)
{
    double squares = 0;
    double products = 0;
    double previous = 0;
    for (size_t number = 0; number < sequence->piece_count; number++) {
        const struct piece piece = piece_at(sequence, number);
        for (size_t i = piece.begin; i < piece.end; i++) {
            const double residual = sequence->y[i] - level_at(&piece, (double)i);
            squares += residual * residual;
            products += residual * previous;
            previous = residual;
        }
    }
    const double likeness = squares > 0 ? fmax(0, fmin(0.9, products / squares)) : 0;
    const double variance = squares / (double)(sequence->count - 2 * sequence->piece_count);
    sequence->variance = fmax(sequence->variance, variance * (1 + likeness) / (1 - likeness));
}

/* A burst of outliers is uneven, so a piece that holds one is less certain than the rest. */
static double variance_in(const struct sequence *sequence, const struct piece *piece)
{
    const size_t count = piece->end - piece->begin;
    double *distances = allocate(count, sizeof *distances);
    for (size_t i = piece->begin; i < piece->end; i++)
        distances[i - piece->begin] = fabs(sequence->raw[i] - level_at(piece, (double)i));
    const double deviation = DEVIATIONS_PER_MEDIAN * median_of(distances, count);
    free(distances);
    return fmax(sequence->variance,
                fmax(deviation * deviation, piece->misfit / (length_of(piece) - 1)));
}

static double variance_at(const struct sequence *sequence, const struct piece *piece,
                          double position)
{
    const double distance = piece->slope != 0 ? position - middle_of(piece) : 0;
    return variance_in(sequence, piece) *
           (1 / length_of(piece) + distance * distance / spread_of(piece));
}

/* The noise itself is known only roughly from a short sequence. */
static bool is_certain(const struct sequence *sequence, double change, double variance)
{
    const double errors = CERTAIN * (1 + 6 / (double)sequence->count);
    return change * change > errors * errors * variance;
}

static bool is_step(const struct sequence *sequence, const struct piece *before,
                    const struct piece *after)
{
    const double cut = (double)after->begin - 0.5;
    return is_certain(sequence, level_at(after, cut) - level_at(before, cut),
                      variance_at(sequence, before, cut) + variance_at(sequence, after, cut));
}

static bool is_drift(const struct sequence *sequence, const struct piece *piece)
{
    return piece->slope != 0 &&
           is_certain(sequence, piece->slope, variance_in(sequence, piece) / spread_of(piece));
}

/* A drift begins where its line leaves the level before it, unless a step comes between. */
static struct shift drift_in(const struct sequence *sequence, const struct piece *before,
                             const struct piece *piece)
{
    struct shift drift = {true, piece->begin, piece->end - 1, .since = piece->begin,
                          .until = piece->end};
    drift.before = level_at(piece, (double)piece->begin);
    drift.after = level_at(piece, (double)piece->end - 1);
    if (before && before->slope == 0 && !is_step(sequence, before, piece)) {
        const double meeting = middle_of(piece) + (before->mean - piece->mean) / piece->slope;
        drift.first = (size_t)fmax((double)before->begin + 1, fmin(meeting + 1, middle_of(piece)));
        drift.since = drift.first - 1;
        drift.before = before->mean;
    }
    return drift;
}

/* A curve is fitted as several lines, which are one drift. */
static void add_shift(struct shifts *shifts, struct shift shift)
{
    struct shift *last = shifts->count ? &shifts->all[shifts->count - 1] : NULL;
    if (last && last->is_drift && shift.is_drift && last->last + 1 == shift.first &&
        (last->after > last->before) == (shift.after > shift.before)) {
        last->last = shift.last;
        last->until = shift.until;
        last->after = shift.after;
        return;
    }
    shifts->all = grow(shifts->all, shifts->count, sizeof *shifts->all);
    shifts->all[shifts->count++] = shift;
}

static struct shifts list_shifts(const struct sequence *sequence, double least_change)
{
    struct shifts shifts = {NULL, 0};
    struct piece before = {0};
    for (size_t number = 0; number < sequence->piece_count; number++) {
        const struct piece piece = piece_at(sequence, number);
        const double cut = (double)piece.begin - 0.5;
        struct shift step = {false, piece.begin, piece.begin, .since = before.begin,
                             .until = piece.end};
        step.before = number ? level_at(&before, cut) : 0;
        step.after = level_at(&piece, cut);
        if (number > 0 && fabs(step.after - step.before) >= least_change &&
            is_step(sequence, &before, &piece))
            add_shift(&shifts, step);
        if (is_drift(sequence, &piece))
            add_shift(&shifts, drift_in(sequence, number ? &before : NULL, &piece));
        before = piece;
    }
    return shifts;
}

struct shifts find_shifts(const double *values, size_t count, double least_share, double *fitted)
{
    if (count < FEWEST_FOR_SHIFTS) {
        memcpy(fitted, values, count * sizeof *fitted);
        return (struct shifts){NULL, 0};
    }
    struct sequence sequence = {.count = count,
                                .raw = allocate(count, sizeof *sequence.raw),
                                .y = allocate(count, sizeof *sequence.y),
                                .sums = allocate(count + 1, sizeof *sequence.sums)};
    prepare(&sequence, values);
    for (int pass = 0; pass < PASSES && sequence.piece_count != 1; pass++) {
        choose_cuts(&sequence);
        move_cuts(&sequence);
        update_variance(&sequence);
    }
    for (size_t number = 0; number < sequence.piece_count; number++) {
        const struct piece piece = piece_at(&sequence, number);
        for (size_t i = piece.begin; i < piece.end; i++)
            fitted[i] = values[0] * exp(level_at(&piece, (double)i));
    }
    struct shifts shifts = list_shifts(&sequence, log1p(least_share));
    const size_t listed = shifts.count;
    shifts.count = 0;
    for (size_t i = 0; i < listed; i++) {
        struct shift shift = shifts.all[i];
        if (fabs(shift.after - shift.before) < log1p(least_share))
            continue;
        shift.before = values[0] * exp(shift.before);
        shift.after = values[0] * exp(shift.after);
        shifts.all[shifts.count++] = shift;
    }
    free(sequence.raw);
    free(sequence.y);
    free(sequence.sums);
    return shifts;
}
