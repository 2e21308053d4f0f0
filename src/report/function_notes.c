#include "report/function_notes.h"

#include <inttypes.h>

#include "profile/rank.h"
#include "report/exclude_list.h"
#include "report/table.h"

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
