/* The finding `hotspot` names the functions that do most of the computing, over all paths. */
#include <stdlib.h>

#include "base/text.h"
#include "modules/hotspots/spots.h"
#include "modules/hotspots/views.h"
#include "report/units.h"

/* Fewer samples than this could be chance. */
enum { LEAST_SAMPLES = 10, MOST_FINDINGS = 3 };
/* These are shares of all samples, for the first function and for the others. */
#define LEAST_SHARE_OF_FIRST 0.03
#define LEAST_SHARE_OF_OTHERS 0.1

/* Leaves each function's computing on the spot that has most of it, and takes it off the others. */
static bool join_paths(struct spots *spots)
{
    struct word_table firsts = {NULL, 0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < spots->count; i++) {
        struct spot *spot = &spots->all[i];
        uint64_t *first =
            spot->computing_ns ? stint_word_at(&firsts, stint_function_key(spot->function)) : NULL;
        ok = first || !spot->computing_ns;
        if (first && *first) {
            uint64_t *sum = &spots->all[*first - 1].computing_ns;
            *sum = stint_saturating_sum(*sum, spot->computing_ns);
            spot->computing_ns = 0;
        } else if (first) {
            *first = i + 1;
        }
    }
    stint_word_table_release(&firsts);
    return ok;
}

static void put_place(FILE *out, const struct spot *spot, const struct profile *profile,
                      const struct row *region)
{
    const char *place = *spot->source ? stint_base_name(spot->source) : spot->function->library;
    if (*place && !strstr(spot->function->name, place)) {
        fputs(*spot->source ? " (most at " : " (", out);
        stint_put_cut_text(out, place, NAME_COLUMNS_IN_FINDINGS);
        fputc(')', out);
    }
    if (*spot->caller) {
        fputs(", called from ", out);
        stint_put_function_name(out, spot->caller);
    }
    if (region && region->kind != NAME_IMPLICIT_ROOT && profile->paths.count > 1) {
        fputs(", under ", out);
        stint_put_region_name(out, profile, region);
    }
}

static void add_finding(struct diagnosis *diagnosis, const struct spot *spot, double all_ns,
                        double ranks, bool is_first)
{
    const struct profile *profile = diagnosis->profile;
    const struct row *region = spot->path == NO_PARENT
                                   ? NULL
                                   : &profile->regions.rows[profile->paths.rows[spot->path].region];
    const double share = (double)spot->computing_ns / all_ns;
    /* Threads that compute side by side have more samples than the run has time. */
    const double sampled_ns = all_ns / ranks;
    const double ns =
        share *
        (diagnosis->run_ns > 0 && diagnosis->run_ns < sampled_ns ? diagnosis->run_ns : sampled_ns);
    FILE *out = stint_finding_begin(
        diagnosis,
        (struct finding){.kind = FINDING_HOTSPOT,
                         .ns = ns,
                         .region = region ? stint_profile_text(profile, region->name) : NULL,
                         .function = spot->function->name});
    fputs(is_first ? "The hottest function is " : "Another hot function is ", out);
    stint_put_function_name(out, spot->function->name);
    put_place(out, spot, profile, region);
    fprintf(out, ": %s (%.0f%% of the samples)", stint_duration(ns).text, 100 * share);
    fputs(is_first ? ". gptl report --view hotspots lists them all." : ".", out);
}

void stint_diagnose_hotspots(struct diagnosis *diagnosis)
{
    const struct sampling_facts *facts =
        stint_section_data(diagnosis->profile->sections, SAMPLING_SECTION);
    struct spots spots = {0};
    const bool ok = !facts || (stint_spots_of(diagnosis->profile, &spots) && join_paths(&spots));
    diagnosis->lacks_memory |= !ok;
    for (int found = 0; ok && facts && spots.count && found < MOST_FINDINGS; found++) {
        struct spot *best = spots.all;
        for (struct spot *spot = spots.all; spot < spots.all + spots.count; spot++)
            best = spot->computing_ns > best->computing_ns ? spot : best;
        const double ns = (double)best->computing_ns;
        if (ns * facts->rate < LEAST_SAMPLES * 1e9 ||
            ns < (found ? LEAST_SHARE_OF_OTHERS : LEAST_SHARE_OF_FIRST) * (double)spots.ns)
            break;
        add_finding(diagnosis, best, (double)spots.ns, (double)stint_max(facts->ranks, 1),
                    found == 0);
        best->computing_ns = 0;
    }
    free(spots.all);
}
