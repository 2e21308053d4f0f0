/* What the text reports and the findings add when the program's functions were instrumented. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "io/gptl_text/table.h"
#include "modules/functions/function_notes.h"
#include "profile/merge.h"

/* In trials, the functions' shares of the time were right to a few points when the hooks took a
 * quarter of the run, and far off when they took half. */
#define MISLEADING_HOOK_SHARE 0.3
/* In a very brief run, the hooks' time is mostly that of measuring their cost. */
#define LEAST_MISLEADING_NS 2e7

static void put_legend(FILE *out)
{
    fputs("The mark '~' means that all calls were counted, but the time is estimated from a random "
          "sample.\n"
          "'Timed' is the size of that sample, and 'error' the standard error of the estimate.\n",
          out);
}

static void put_process_legend(const struct block_context *context)
{
    if (context->process->has_hooks)
        put_legend(context->out);
}

static uint64_t folded_calls(const struct block_context *context)
{
    uint64_t calls = 0;
    for (uint32_t i = 0; context->profile && i < context->profile->regions.count; i++)
        calls += context->profile->regions.rows[i].stats.count[COUNT_FOLDED_CALLS];
    for (uint32_t t = 0; context->process && t < context->process->snapshot.thread_count; t++) {
        const struct thread_snapshot *thread = &context->process->snapshot.threads[t];
        for (uint32_t i = 0; i < thread->region_count; i++)
            calls += thread->regions[i].figures.count[COUNT_FOLDED_CALLS];
    }
    return calls;
}

static void put_fold_count(const struct block_context *context)
{
    stint_warn_of(context, folded_calls(context),
                  "function call(s) were folded; their time stays with their callers");
}

static void put_fold_warning(const struct block_context *context)
{
    if (folded_calls(context))
        fprintf(context->out,
                "WARNING: %" PRIu64
                " function call(s) were folded, since GPTL_FUNCTION_PATHS left no room "
                "for their paths. They are counted under \"(folded)\", and their time stays with "
                "their callers.\n",
                folded_calls(context));
}

/* Returns the hooks' share of the run's wall time. It takes the main threads' times, or the mean
 * worker thread's where those are larger. */
static double hook_share(const struct profile *profile)
{
    double hooks_ns[2] = {0, 0};
    double run_ns[2] = {0, 0};
    for (const struct row *path = profile->paths.rows;
         path < profile->paths.rows + profile->paths.count; path++) {
        const struct merged_stats *stats = &path->stats;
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

/* Calls `put` with a profile made from one process's snapshot, if that process has hooks. */
static void put_for_process(const struct block_context *context,
                            void (*put)(const struct block_context *))
{
    struct profile profile = {0};
    if (!context->process->has_hooks)
        return;
    if (stint_profile_of_rank(&context->process->snapshot, 0, &profile))
        put(&(struct block_context){context->out, context->prefix, &profile, NULL,
                                    context->lacks_memory});
    else
        *context->lacks_memory = true;
    stint_profile_free(&profile);
}

static void put_hook_cost(FILE *out, double share)
{
    if (share < MISLEADING_HOOK_SHARE)
        fprintf(out, "The function hooks took %.0f%% of the run, which is taken out of the times.",
                100 * share);
    else
        fprintf(out,
                "The shares cannot be trusted: the function hooks took %.0f%% of the run. That is "
                "taken out, but small functions still run far slower than without hooks, so all "
                "else looks too cheap.",
                100 * share);
}

static const char hook_advice[] =
    "Instead, compile small functions without hooks (GCC: "
    "-finstrument-functions-exclude-file-list=/usr/include,YOUR_HEADERS; Clang: "
    "-finstrument-functions-after-inlining), or mark regions with GPTLstart and GPTLstop. "
    "Filters at run time do not help.";

static void put_hook_warning(const struct block_context *context)
{
    if (context->process) {
        put_for_process(context, put_hook_warning);
        return;
    }
    const double share = hook_share(context->profile);
    if (share < MISLEADING_HOOK_SHARE)
        return;
    fputs(context->prefix, context->out);
    put_hook_cost(context->out, share);
    fprintf(context->out, "\n%s%s\n", context->prefix, hook_advice);
}

/* The run's time is without the hooks, and their share is of the time with them. */
void stint_diagnose_hooks(struct diagnosis *diagnosis)
{
    const double share = hook_share(diagnosis->profile);
    if (share < LEAST_SHARE_OF_CAUSE)
        return;
    const double ns = share < 1 ? diagnosis->run_ns * share / (1 - share) : 0;
    FILE *out =
        stint_finding_begin(diagnosis, (struct finding){FINDING_OVERHEAD, ns, .is_urgent = true});
    put_hook_cost(out, share);
    fprintf(out, " %s", hook_advice);
}

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { FEWEST_CALLS = 10000, LONGEST_MEAN_NS = 100, MOST_LISTED = 200, WORD_BYTES = 128 };

struct candidate {
    char word[WORD_BYTES];
    uint64_t calls;
};

/* Recursive calls count here, since each of them runs the hooks. */
static bool is_small(const struct row *row)
{
    const uint64_t calls = row->stats.count[COUNT_CALLS] - row->stats.count[COUNT_FOLDED_CALLS];
    return calls >= FEWEST_CALLS && row->stats.ns[TIME_TOTAL] / calls < LONGEST_MEAN_NS;
}

/* Extracts a function's bare name, without scope, template arguments or parameters. Returns false
 * unless it is an identifier, which a shell takes without quotes. */
static bool find_word(const char *name, char *word)
{
    const char *start = name;
    const char *end = name;
    for (int depth = 0; *name && (depth > 0 || !strchr("(@", *name)); name++) {
        if (depth == 0 && strchr(": ", *name))
            start = end = name + 1;
        depth += (*name == '<') - (*name == '>');
        end += depth == 0 && end == name && *name != '>';
    }
    snprintf(word, WORD_BYTES, "%.*s", (int)(end - start), start);
    const size_t length = strlen(word);
    return length > 0 && length == (size_t)(end - start) && strspn(word, IDENTIFIER) == length &&
           strcmp(word, "operator") != 0;
}

/* GCC leaves out every function whose name contains the word, even one that is worth timing. */
static bool would_hide_another(const struct profile *profile, const char *word)
{
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        if (stint_kind(row->kind)->is_function && !is_small(row) &&
            strstr(stint_profile_text(profile, row->name), word))
            return true;
    }
    return false;
}

static int by_most_calls(const void *a, const void *b)
{
    const struct candidate *first = a;
    const struct candidate *second = b;
    if (first->calls != second->calls)
        return first->calls < second->calls ? 1 : -1;
    return strcmp(first->word, second->word);
}

static bool is_among(const struct candidate *listed, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(listed[i].word, word) == 0)
            return true;
    return false;
}

/* Prints GCC's flag that leaves out the functions which are too small to be worth a hook. */
static void put_exclude_list(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    if (context->process) {
        put_for_process(context, put_exclude_list);
        return;
    }
    struct candidate *all = calloc(profile->regions.count + 1, sizeof *all);
    *context->lacks_memory |= !all;
    if (!all)
        return;
    size_t count = 0;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        if (stint_kind(row->kind)->is_function && is_small(row) &&
            find_word(stint_profile_text(profile, row->name), all[count].word))
            all[count++].calls = row->stats.count[COUNT_CALLS];
    }
    qsort(all, count, sizeof *all, by_most_calls);
    size_t listed = 0;
    for (size_t i = 0; i < count && listed < MOST_LISTED; i++) {
        if (is_among(all, listed, all[i].word) || would_hide_another(profile, all[i].word))
            continue;
        fputs(listed ? ","
                     : "\nThese functions are too small to be worth a hook. With GCC, add:\n"
                       "-finstrument-functions-exclude-function-list=",
              out);
        fputs(all[i].word, out);
        all[listed++] = all[i];
    }
    fputs(listed ? "\n" : "", out);
    free(all);
}

static void put_tables(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    if (!profile->total[TOTAL_RANKS_WITH_HOOKS])
        return;
    bool has_heading = false;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        const uint64_t *count = row->stats.count;
        if (!count[COUNT_UNTIMED_CALLS])
            continue;
        if (!has_heading) {
            fputs("\nEstimated times, added up over all threads of all ranks.\n", out);
            put_legend(out);
            fputs("\n   ncalls    Timed  estimate     error  function\n", out);
        }
        has_heading = true;
        stint_put_calls(out, count[COUNT_CALLS]);
        stint_put_calls(out, stint_timed_calls(count));
        fprintf(out, " %9.3g %9.2g", stint_seconds(row->stats.ns[TIME_TOTAL]),
                stint_seconds(stint_error_ns(count)));
        stint_finish_row(out, profile, row);
    }
    put_exclude_list(context);
}

const struct block stint_functions_blocks[] = {
    {AT_TOP, 10, put_hook_warning},
    {AMONG_WARNINGS, 10, put_fold_count},
    {AFTER_TEXT_MARKS, 10, put_fold_warning},
    {AFTER_PROCESS_LEGEND, 10, put_process_legend},
    {AFTER_PROCESS_TABLES, 10, put_exclude_list},
    {AFTER_SUMMARY_TABLE, 40, put_tables},
    {0},
};
