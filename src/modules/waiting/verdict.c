/* Adds a rank's waiting and blame to the paths, regions and sites of its snapshot. */
#include "modules/waiting/conference.h"

#include <stdlib.h>

#include "modules/hotspots/recent.h"
#include "modules/sites/sites.h"
#include "modules/waiting/accounts.h"

#define NO_PATH UINT32_MAX

struct placing {
    const struct verdict *verdict;
    struct thread_snapshot *thread;
    uint32_t *paths;         /* Each account has its path here, or NO_PATH. */
    struct waiting *figures; /* Each path has its own here. */
};

static stint_wide rounded(double value)
{
    return value > 0 && value < 1e30 ? (stint_wide)(value + 0.5) : 0;
}

/* The snapshot's functions have been named, so the accounts' must be too. */
static bool name_accounts(const struct name **names)
{
    const struct name **addresses = calloc(stint_account_count, sizeof(const struct name *));
    size_t count = 0;
    for (uint32_t i = 1; addresses && i < stint_account_count; i++) {
        names[i] = stint_accounts[i].name;
        if (stint_kind(LOAD(names[i]->kind))->is_address)
            addresses[count++] = names[i];
    }
    const bool ok = addresses && (count == 0 || stint_name_addresses(addresses, count));
    for (uint32_t i = stint_account_count; ok && i-- > 1;)
        if (stint_kind(LOAD(names[i]->kind))->is_address)
            names[i] = addresses[--count];
    free(addresses);
    return ok;
}

/* The builder adds any row that it does not find, so those are taken off again. */
static bool find_paths(const struct placing *placing)
{
    struct thread_snapshot *thread = placing->thread;
    const uint32_t path_count = thread->path_count;
    const uint32_t region_count = thread->region_count;
    const struct name **names = calloc(stint_account_count, sizeof(const struct name *));
    struct builder builder;
    const bool ok =
        stint_builder_open(&builder, thread, stint_account_count) && names && name_accounts(names);
    placing->paths[0] = NO_PARENT;
    for (uint32_t i = 1; ok && i < stint_account_count; i++) {
        const uint32_t above = placing->paths[stint_accounts[i].parent];
        placing->paths[i] =
            stint_accounts[i].is_site
                ? above
                : stint_builder_path(&builder, above, stint_builder_region(&builder, names[i]));
    }
    for (uint32_t i = 0; i < stint_account_count; i++)
        placing->paths[i] = placing->paths[i] < path_count ? placing->paths[i] : NO_PATH;
    thread->path_count = path_count;
    thread->region_count = region_count;
    stint_builder_close(&builder);
    free(names);
    return ok;
}

static void place_accounts(const struct placing *placing)
{
    for (uint32_t i = 1; i < stint_account_count; i++) {
        const struct account_figures *account = &placing->verdict->accounts[i];
        const uint32_t path = placing->paths[i];
        if (path == NO_PATH)
            continue;
        stint_waiting_add(
            &placing->figures[path],
            &(struct waiting){rounded(account->wait.ns),
                              stint_error_of_variance(rounded(account->wait.variance / 1e6)),
                              rounded(account->blame.ns), rounded(account->blame.variance / 1e6)});
        if (stint_accounts[i].is_site)
            stint_site_add_waiting(&placing->thread->paths[path], stint_accounts[i].site_key,
                                   (uint64_t)rounded(account->wait.ns));
    }
}

static bool add_to_row(struct section_list **sections, const struct waiting *figures, int rank)
{
    const struct row_waiting row = {*figures, {{figures->blame_ns, (uint32_t)rank}}};
    return !(figures->wait_ns || figures->blame_ns) ||
           stint_section_add(sections, ROW_WAITING_SECTION, &row);
}

/* Children come after their parents, so going backwards passes the waiting up. An estimate, or the
 * waiting from before a reset, may exceed a path's time in MPI. */
static bool add_to_rows(const struct placing *placing, struct waiting *whole)
{
    struct thread_snapshot *thread = placing->thread;
    bool ok = true;
    for (uint32_t i = thread->path_count; i-- > 0;) {
        struct snapshot_path *path = &thread->paths[i];
        struct waiting *own = &placing->figures[i];
        struct waiting *above = path->parent == NO_PARENT ? whole : &placing->figures[path->parent];
        if (own->wait_ns > path->figures.ns[TIME_IN_MPI])
            own->wait_ns = path->figures.ns[TIME_IN_MPI];
        above->wait_ns += own->wait_ns;
        above->wait_error_ns += own->wait_error_ns;
        whole->blame_ns += own->blame_ns;
        whole->blame_variance_us2 += own->blame_variance_us2;
        ok = ok && add_to_row(&path->sections, own, placing->verdict->rank) &&
             add_to_row(&thread->regions[path->region].sections, own, placing->verdict->rank);
    }
    return ok;
}

/* A charge is a sample with its weight. */
struct charge {
    uint32_t path;
    const char *function;
    double ns, variance;
};

static int by_path_and_function(const void *a, const void *b)
{
    const struct charge *first = a;
    const struct charge *second = b;
    return first->path != second->path ? stint_order_of(first->path, second->path)
                                       : strcmp(first->function, second->function);
}

/* Finding a sample's file is slow, and most samples are at a few places. */
static const char *function_at(struct word_table *names, uintptr_t code)
{
    uint64_t *name = stint_word_at(names, code + 1);
    if (name && !*name)
        *name = (uintptr_t)stint_sampled_function_name(code);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was a pointer before.
    return name ? (const char *)(uintptr_t)*name : NULL;
}

/* Returns the number of charges, and fills them in unless they are null. */
static size_t list_charges(const struct placing *placing, struct charge *charges)
{
    struct word_table names = {NULL, 0, 0};
    size_t count = 0;
    for (const struct interval *interval = NULL; (interval = stint_interval_after(interval));) {
        const double weight =
            interval->sample_weight * placing->verdict->share_blamed[interval->series];
        for (size_t i = 0; weight != 0 && i < interval->sample_count; i++) {
            const struct kept_sample *sample = &stint_samples_of(interval)[i];
            const double ns = weight * (double)sample->gain.ns;
            const struct charge charge = {placing->paths[sample->gain.account],
                                          charges ? function_at(&names, sample->code) : "", ns,
                                          ns * weight * 1000 * interval->grain_us};
            if (charges)
                charges[count] = charge;
            count += charge.path != NO_PATH && charge.function;
        }
    }
    stint_word_table_release(&names);
    return count;
}

/* The charges must be sorted, and of one path. */
static bool charge_path(struct thread_snapshot *thread, const struct charge *charges, size_t count)
{
    struct snapshot_path *path = &thread->paths[charges->path];
    struct blamed_functions *functions = stint_blamed_functions_new(count);
    for (size_t i = 0; functions && i < count;) {
        struct charge sum = {.function = charges[i].function};
        for (; i < count && strcmp(charges[i].function, sum.function) == 0; i++) {
            sum.ns += charges[i].ns;
            sum.variance += charges[i].variance;
        }
        functions->all[functions->count++] = (struct function_blame){
            (char *)sum.function, rounded(sum.ns), rounded(-sum.ns), rounded(sum.variance / 1e6)};
    }
    const bool ok = functions &&
                    stint_section_add(&path->sections, BLAMED_FUNCTIONS_SECTION, functions) &&
                    stint_section_add(&thread->regions[path->region].sections,
                                      BLAMED_FUNCTIONS_SECTION, functions);
    free(functions); /* It has only borrowed the names. */
    return ok;
}

static bool blame_functions(const struct placing *placing)
{
    struct charge *charges = calloc(list_charges(placing, NULL) + 1, sizeof *charges);
    if (!charges)
        return false;
    const size_t count = list_charges(placing, charges);
    bool ok = true;
    qsort(charges, count, sizeof *charges, by_path_and_function);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && charges[end].path == charges[first].path)
            end++;
        ok = charge_path(placing->thread, charges + first, end - first);
    }
    free(charges);
    return ok;
}

bool stint_verdict_apply(const struct verdict *verdict, struct snapshot *snapshot)
{
    if ((uint32_t)verdict->thread_number >= snapshot->thread_count)
        return true;
    struct thread_snapshot *thread = &snapshot->threads[verdict->thread_number];
    const struct placing placing = {verdict, thread, calloc(stint_account_count, sizeof(uint32_t)),
                                    calloc(thread->path_count + 1, sizeof(struct waiting))};
    struct run_waiting run = {.late = verdict->late};
    bool ok = placing.paths && placing.figures && find_paths(&placing);
    if (ok)
        place_accounts(&placing);
    ok = ok && add_to_rows(&placing, &run.figures) && blame_functions(&placing);
    run.culprits[0] = (struct culprit){run.figures.blame_ns, (uint32_t)verdict->rank};
    memcpy(run.hosts[0], verdict->host, HOST_BYTES);
    ok = ok && stint_section_add(&snapshot->sections, RUN_WAITING_SECTION, &run);
    free(placing.paths);
    free(placing.figures);
    return ok;
}
