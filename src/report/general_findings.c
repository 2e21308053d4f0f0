/* This file makes the diagnosis of a profile, from the findings that need no module and the
 * modules' own. */
#include "report/findings.h"

#include <inttypes.h>

#include "base/description.h"
#include "base/text.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/units.h"

/* A start and a stop take about PAIR_NS together. */
enum { PAIR_NS = 25, BRIEF_CALL_NS = 10 * PAIR_NS, MANY_CALLS = 1000 };

bool stint_is_about_the_end(const struct profile *profile, const struct note *note)
{
    return note->kind == NOTE_REMARK && profile->total[TOTAL_RANKS_CUT_SHORT] &&
           (stint_begins_with(note->key, CUT_SHORT_REMARK) ||
            stint_begins_with(note->key, LAST_SEEN_REMARK));
}

static void find_end(struct diagnosis *diagnosis)
{
    const struct profile *profile = diagnosis->profile;
    const struct notes notes = stint_notes_of(profile);
    size_t count = 0;
    if (!profile->total[TOTAL_RANKS_CUT_SHORT])
        return;
    FILE *out = stint_finding_begin(diagnosis, (struct finding){.kind = FINDING_CUT_SHORT});
    for (uint32_t i = 0; i < notes.count; i++) {
        const char *text = notes.all[i].key;
        if (!stint_is_about_the_end(profile, &notes.all[i]))
            continue;
        /* Each of these remarks begins with a small ASCII letter. */
        fprintf(out, "%s%c", count++ ? " " : "", *text - 'a' + 'A');
        stint_put_text(out, text + 1);
        fputc('.', out);
    }
    fputs(count ? "" : "The run was cut short.", out);
}

void stint_find_uneven_totals(struct diagnosis *diagnosis)
{
    const struct profile *profile = diagnosis->profile;
    struct imbalance found;
    diagnosis->lacks_memory |= !stint_find_imbalance(profile, &found);
    if (!found.row)
        return;
    const struct merged_stats *stats = &found.row->stats;
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    FILE *out = stint_finding_begin(
        diagnosis, (struct finding){FINDING_IMBALANCE, found.excess_ns,
                                    stint_profile_text(profile, found.region->name),
                                    .rank = found.busiest.rank, .has_rank = true});
    fputs("The work is uneven: ", out);
    stint_put_region_name(out, profile, found.region);
    fprintf(out, " takes %s on ", stint_duration((double)found.busiest.value).text);
    stint_put_rank(out, found.busiest.rank, stint_notes_host(profile, found.busiest.rank));
    fprintf(out, ", %s above the mean of ", stint_duration(found.excess_ns).text);
    if (found.is_among_all)
        fputs("all ranks", out);
    else
        fprintf(out, "the %" PRIu64 " ranks that enter it", stats->ranks);
    fputs(stats->ns[TIME_IN_MPI] ? ", outside MPI." : ".", out);
    if (found.is_among_all && stats->ranks < ranks)
        fprintf(out,
                " It runs on %" PRIu64 " of %" PRIu64
                " ranks; the mean includes what the others do instead.",
                stats->ranks, ranks);
    fputs(" Spread that work more evenly over the ranks.", out);
}

static double brief_calls(const struct profile *profile, const struct row *region)
{
    (void)profile;
    const uint64_t *count = region->stats.count;
    const uint64_t calls =
        stint_elapsed(count[COUNT_RECURSIVE_CALLS] + count[COUNT_FOLDED_CALLS], count[COUNT_CALLS]);
    const bool is_marked = stint_kind(region->kind)->is_users_code;
    if (!is_marked || calls < MANY_CALLS * region->stats.threads || !region->stats.ns[TIME_RAW])
        return 0;
    return region->stats.ns[TIME_TOTAL] < (stint_wide)calls * BRIEF_CALL_NS ? (double)calls : 0;
}

static void find_brief_regions(struct diagnosis *diagnosis)
{
    const struct profile *profile = diagnosis->profile;
    const struct row *rows[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(profile, brief_calls, rows, MOST_ROWS_IN_FINDING);
    double ns = 0;
    if (count == 0)
        return;
    for (const struct row *row = profile->regions.rows;
         row < profile->regions.rows + profile->regions.count; row++)
        ns += PAIR_NS * brief_calls(profile, row) / (double)stint_max(row->stats.threads, 1);
    ns = ns < diagnosis->run_ns ? ns : diagnosis->run_ns;
    FILE *out = stint_finding_begin(
        diagnosis, (struct finding){FINDING_OVERHEAD, ns,
                                    .region = stint_profile_text(profile, rows[0]->name)});
    for (size_t i = 0; i < count; i++) {
        const double calls = brief_calls(profile, rows[i]);
        fputs(i ? ", " : "Some regions are so short that the timer distorts them: ", out);
        stint_put_region_name(out, profile, rows[i]);
        fprintf(out, " (%s calls of %s)", stint_number(calls).text,
                stint_duration((double)rows[i]->stats.ns[TIME_TOTAL] / calls).text);
    }
    fputs(". Timing them takes about ", out);
    stint_put_cost(out, diagnosis, ns);
    fputs(rows[0]->kind == NAME_REGION ? ". Time the loops around them instead."
                                       : ". Give each call more work, or discount these times.",
          out);
}

bool stint_diagnose(const struct profile *profile, struct diagnosis *diagnosis)
{
    if (!stint_diagnosis_open(diagnosis, profile))
        return false;
    find_end(diagnosis);
    find_brief_regions(diagnosis);
    for (const struct description *const *module = stint_descriptions; *module; module++)
        if ((*module)->diagnose)
            (*module)->diagnose(diagnosis);
    return stint_diagnosis_rank(diagnosis);
}
