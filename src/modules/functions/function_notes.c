#include "modules/functions/function_notes.h"

#include <inttypes.h>

#include "io/gptl_text/table.h"
#include "modules/functions/exclude_list.h"
#include "profile/rank.h"

/* Shares were right to a few points where the hooks took a quarter, and far off at a half. */
#define MISLEADING_HOOK_SHARE 0.3
/* In a very brief run, the hooks' time is mostly that of measuring their cost. */
#define LEAST_MISLEADING_NS 2e7

void stint_put_function_legend(FILE *out)
{
    fputs("The mark '~' means that all calls were counted, but the time is estimated from a random "
          "sample.\n"
          "'Timed' is the size of that sample, and 'error' the standard error of the estimate.\n",
          out);
}

void stint_put_fold_warning(FILE *out, uint64_t folded_calls)
{
    if (folded_calls)
        fprintf(out,
                "WARNING: %" PRIu64
                " function call(s) were folded, since GPTL_FUNCTION_PATHS left no room "
                "for their paths. They are counted under \"(folded)\", and their time stays with "
                "their callers.\n",
                folded_calls);
}

/* Of the run as the clock saw it: on the main threads, or on the mean worker if that is more. */
static double hook_share(const struct profile *profile)
{
    double hooks_ns[2] = {0, 0};
    double run_ns[2] = {0, 0};
    for (const struct row *path = profile->paths.rows;
         path < profile->paths.rows + profile->paths.count; path++) {
        const struct stats *stats = &path->stats;
        if (path->parent != NO_PARENT || !stats->threads)
            continue;
        const bool is_worker = stats->first_seen.thread != 0;
        const double weight = (double)stats->ranks / (double)stats->threads;
        hooks_ns[is_worker] += weight * (double)stats->ns[TIME_IN_HOOKS];
        run_ns[is_worker] += weight * (double)(stats->ns[TIME_TOTAL] + stats->ns[TIME_IN_HOOKS]);
    }
    const double hooks = hooks_ns[0] > hooks_ns[1] ? hooks_ns[0] : hooks_ns[1];
    return hooks >= LEAST_MISLEADING_NS ? hooks / (run_ns[0] > run_ns[1] ? run_ns[0] : run_ns[1])
                                        : 0;
}

void stint_put_hook_warning(FILE *out, const struct profile *profile, const char *prefix)
{
    const double share = hook_share(profile);
    if (share < MISLEADING_HOOK_SHARE)
        return;
    fprintf(out,
            "%sThe shares cannot be trusted: the function hooks took %.0f%% of the run. That is "
            "taken out, but small functions still run far slower than without hooks, so all else "
            "looks too cheap.\n"
            "%sInstead, compile small functions without hooks (GCC: "
            "-finstrument-functions-exclude-file-list=/usr/include,YOUR_HEADERS; Clang: "
            "-finstrument-functions-after-inlining), or mark regions with GPTLstart and GPTLstop. "
            "Filters at run time do not help.\n",
            prefix, 100 * share, prefix);
}

void stint_put_process_hook_warning(FILE *out, const struct snapshot *snapshot)
{
    struct profile profile;
    if (stint_profile_of_rank(snapshot, 0, &profile))
        stint_put_hook_warning(out, &profile, "WARNING: ");
    stint_profile_free(&profile);
}

bool stint_put_process_exclude_list(FILE *out, const struct snapshot *snapshot)
{
    struct profile profile;
    const bool ok =
        stint_profile_of_rank(snapshot, 0, &profile) && stint_put_exclude_list(out, &profile);
    stint_profile_free(&profile);
    return ok;
}

bool stint_put_function_tables(FILE *out, const struct profile *profile)
{
    bool has_heading = false;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        const uint64_t *count = row->stats.count;
        if (!count[COUNT_UNTIMED_CALLS])
            continue;
        if (!has_heading) {
            fputs("\nEstimated times, added up over all threads of all ranks.\n", out);
            stint_put_function_legend(out);
            fputs("\n   ncalls    Timed  estimate     error  function\n", out);
        }
        has_heading = true;
        stint_put_calls(out, count[COUNT_CALLS]);
        stint_put_calls(out, stint_timed_calls(count));
        fprintf(out, " %9.3g %9.2g", stint_seconds(row->stats.ns[TIME_TOTAL]),
                stint_seconds(stint_error_ns(count)));
        stint_put_name(out, 2, stint_profile_text(profile, row->name), 0);
        fputc('\n', out);
    }
    return stint_put_exclude_list(out, profile);
}
