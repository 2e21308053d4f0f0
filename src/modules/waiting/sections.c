/* Merges, packs and stores the waiting and the blame of a run, of its rows, and of their sampled
 * functions. */
#include "modules/waiting/waiting.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"

enum { STORED_FUNCTIONS = 8 };

/* The first functions serve both the run and its rows. */

void stint_waiting_add(struct waiting *sum, const struct waiting *more)
{
    sum->wait_ns += more->wait_ns;
    sum->wait_error_ns += more->wait_error_ns; /* The ranks keep the same intervals. */
    sum->blame_ns += more->blame_ns;
    sum->blame_variance_us2 += more->blame_variance_us2;
}

static bool is_guiltier(struct culprit a, struct culprit b)
{
    return a.ns > b.ns || (a.ns == b.ns && a.rank < b.rank);
}

/* Adds blame to a list, and moves the hosts along if there are any. A rank may be added twice only
 * while the list has room. */
static void add_culprit(struct culprit *list, size_t room, struct culprit more,
                        char (*hosts)[HOST_BYTES], const char *host)
{
    size_t at = 0;
    while (at < room - 1 && list[at].ns && list[at].rank != more.rank)
        at++;
    more.ns += list[at].rank == more.rank ? list[at].ns : 0;
    if (!more.ns || !is_guiltier(more, list[at]))
        return;
    for (; at > 0 && is_guiltier(more, list[at - 1]); at--) {
        list[at] = list[at - 1];
        if (hosts)
            memcpy(hosts[at], hosts[at - 1], HOST_BYTES);
    }
    list[at] = more;
    if (hosts)
        snprintf(hosts[at], HOST_BYTES, "%s", host);
}

static void walk_figures(struct cursor *cursor, struct waiting *figures, struct culprit *culprits,
                         size_t room)
{
    WALK(cursor, figures->wait_ns);
    WALK(cursor, figures->wait_error_ns);
    WALK(cursor, figures->blame_ns);
    WALK(cursor, figures->blame_variance_us2);
    for (size_t i = 0; i < room; i++) {
        WALK(cursor, culprits[i].ns);
        WALK(cursor, culprits[i].rank);
    }
}

/* Leaves the object open. */
static void write_figures(FILE *out, const struct waiting *figures, const struct culprit *culprits,
                          size_t room, const char (*hosts)[HOST_BYTES])
{
    stint_json_seconds(out, "{\"wait_s\":", figures->wait_ns);
    if (figures->wait_error_ns)
        stint_json_seconds(out, ",\"wait_error_s\":", figures->wait_error_ns);
    stint_json_seconds(out, ",\"blame_s\":", figures->blame_ns);
    if (figures->blame_variance_us2)
        stint_json_integer(out, ",\"blame_variance_us2\":", figures->blame_variance_us2);
    for (size_t i = 0; i < room && culprits[i].ns; i++) {
        stint_json_integer(out, i ? ",{\"rank\":" : ",\"culprits\":[{\"rank\":", culprits[i].rank);
        if (hosts)
            stint_json_string(out, ",\"host\":", hosts[i]);
        stint_json_seconds(out, ",\"blame_s\":", culprits[i].ns);
        fputc('}', out);
    }
    fputs(culprits[0].ns ? "]" : "", out);
}

static stint_wide read_variance(struct fields object)
{
    static const char key[] = "blame_variance_us2";
    return stint_field_number(stint_field(object, key), key, 1, LARGEST_SUM);
}

static uint32_t read_rank(struct fields object, const char *key)
{
    return (uint32_t)stint_field_count(object, key, UINT32_MAX);
}

static void read_figures(struct fields object, struct waiting *figures, struct culprit *culprits,
                         size_t room, char (*hosts)[HOST_BYTES])
{
    *figures =
        (struct waiting){stint_field_ns(object, "wait_s"), stint_field_ns(object, "wait_error_s"),
                         stint_field_ns(object, "blame_s"), read_variance(object)};
    for (struct fields one = stint_field_first(stint_field_array(object, "culprits")); one.value;
         one = stint_field_next(one)) {
        stint_field_expect_object(one, "a culprit");
        const char *host = stint_field_text(one, "host");
        add_culprit(culprits, room,
                    (struct culprit){stint_field_ns(one, "blame_s"), read_rank(one, "rank")}, hosts,
                    host ? host : "");
    }
}

/* This is the section of a row. */

static void *merge_row(const void *ours, const void *theirs)
{
    const struct row_waiting *more = theirs;
    struct row_waiting *sum = calloc(1, sizeof *sum);
    if (!sum)
        return NULL;
    if (ours)
        *sum = *(const struct row_waiting *)ours;
    stint_waiting_add(&sum->figures, &more->figures);
    for (size_t i = 0; i < CULPRITS_OF_ROW; i++)
        add_culprit(sum->culprits, CULPRITS_OF_ROW, more->culprits[i], NULL, NULL);
    return sum;
}

static void *blame_alone(const void *data)
{
    struct row_waiting *own = merge_row(NULL, data);
    if (own)
        own->figures.wait_ns = own->figures.wait_error_ns = 0;
    return own;
}

static void walk_row(struct cursor *cursor, void **data)
{
    struct row_waiting *row = stint_walk_block(cursor, data, sizeof *row);
    if (row)
        walk_figures(cursor, &row->figures, row->culprits, CULPRITS_OF_ROW);
}

static void write_row(struct json_object object, const void *data)
{
    const struct row_waiting *row = data;
    stint_json_member(object, "waiting");
    write_figures(object.out, &row->figures, row->culprits, CULPRITS_OF_ROW, NULL);
    fputc('}', object.out);
}

static bool read_row(struct fields object, void **data)
{
    const struct fields given = stint_field_object(object, "waiting");
    struct row_waiting *row = *data = given.value ? calloc(1, sizeof *row) : NULL;
    if (row)
        read_figures(given, &row->figures, row->culprits, CULPRITS_OF_ROW, NULL);
    return row || !given.value;
}

/* This is the section of the whole run. */

static void add_late_ranks(struct late_ranks *sum, const struct late_ranks *more)
{
    if (more->count) {
        sum->first = sum->count && sum->first < more->first ? sum->first : more->first;
        sum->last = sum->count && sum->last > more->last ? sum->last : more->last;
    }
    sum->count += more->count;
    sum->on_host += more->on_host;
    sum->all_on_host += more->all_on_host;
}

static void *merge_run(const void *ours, const void *theirs)
{
    const struct run_waiting *more = theirs;
    struct run_waiting *sum = calloc(1, sizeof *sum);
    if (!sum)
        return NULL;
    if (ours)
        *sum = *(const struct run_waiting *)ours;
    stint_waiting_add(&sum->figures, &more->figures);
    for (size_t i = 0; i < CULPRITS_OF_RUN; i++)
        add_culprit(sum->culprits, CULPRITS_OF_RUN, more->culprits[i], sum->hosts, more->hosts[i]);
    add_late_ranks(&sum->late, &more->late);
    return sum;
}

static void walk_run(struct cursor *cursor, void **data)
{
    struct run_waiting *run = stint_walk_block(cursor, data, sizeof *run);
    if (!run)
        return;
    walk_figures(cursor, &run->figures, run->culprits, CULPRITS_OF_RUN);
    for (size_t i = 0; i < CULPRITS_OF_RUN; i++) {
        const char *host = stint_walk_text(cursor, run->hosts[i]);
        if (cursor->is_reading)
            snprintf(run->hosts[i], HOST_BYTES, "%s", host);
    }
    WALK(cursor, run->late.count);
    WALK(cursor, run->late.first);
    WALK(cursor, run->late.last);
    WALK(cursor, run->late.on_host);
    WALK(cursor, run->late.all_on_host);
}

static void write_run(struct json_object object, const void *data)
{
    const struct run_waiting *run = data;
    FILE *out = object.out;
    stint_json_member(object, "total_waiting");
    write_figures(out, &run->figures, run->culprits, CULPRITS_OF_RUN, run->hosts);
    stint_json_seconds(out, ",\"unattributed_s\":", stint_unattributed_ns(run));
    if (run->late.count) {
        stint_json_integer(out, ",\"late_ranks\":{\"count\":", run->late.count);
        stint_json_integer(out, ",\"first\":", run->late.first);
        stint_json_integer(out, ",\"last\":", run->late.last);
        stint_json_integer(out, ",\"on_host\":", run->late.on_host);
        stint_json_integer(out, ",\"all_on_host\":", run->late.all_on_host);
        fputc('}', out);
    }
    fputc('}', out);
}

static bool read_run(struct fields object, void **data)
{
    const struct fields given = stint_field_object(object, "total_waiting");
    struct run_waiting *run = *data = given.value ? calloc(1, sizeof *run) : NULL;
    if (!run)
        return !given.value;
    read_figures(given, &run->figures, run->culprits, CULPRITS_OF_RUN, run->hosts);
    const struct fields late = stint_field_object(given, "late_ranks");
    run->late = (struct late_ranks){read_rank(late, "count"), read_rank(late, "first"),
                                    read_rank(late, "last"), read_rank(late, "on_host"),
                                    read_rank(late, "all_on_host")};
    return true;
}

/* This is the section of a row's sampled functions. */

struct blamed_functions *stint_blamed_functions_new(size_t room)
{
    return calloc(1, sizeof(struct blamed_functions) + room * sizeof(struct function_blame));
}

static void release_functions(void *data)
{
    struct blamed_functions *functions = data;
    for (size_t i = 0; functions && i < functions->count; i++)
        free(functions->all[i].name);
    free(functions);
}

/* Appends a function, or adds it to the last if they have one name. */
static bool append_function(struct blamed_functions *functions, const struct function_blame *more)
{
    struct function_blame *sum = functions->all + functions->count;
    if (functions->count && strcmp(sum[-1].name, more->name) == 0)
        sum--;
    else if ((sum->name = strdup(more->name)))
        functions->count++;
    sum->above_ns += more->above_ns;
    sum->below_ns += more->below_ns;
    sum->variance_us2 += more->variance_us2;
    return sum->name != NULL;
}

static void *merge_functions(const void *ours, const void *theirs)
{
    const struct blamed_functions *first = ours;
    const struct blamed_functions *second = theirs;
    const size_t first_count = first ? first->count : 0;
    struct blamed_functions *sum = stint_blamed_functions_new(first_count + second->count);
    for (size_t i = 0, k = 0; sum && (i < first_count || k < second->count);) {
        const bool is_first =
            k == second->count ||
            (i < first_count && strcmp(first->all[i].name, second->all[k].name) < 0);
        if (!append_function(sum, is_first ? &first->all[i++] : &second->all[k++])) {
            release_functions(sum);
            return NULL;
        }
    }
    return sum;
}

static void walk_functions(struct cursor *cursor, void **data)
{
    struct blamed_functions *functions = *data;
    const size_t count = stint_walk_below(cursor, functions ? (uint32_t)functions->count : 0,
                                          stint_count_bound(cursor));
    if (cursor->is_reading)
        functions = *data = stint_blamed_functions_new(count);
    cursor->has_failed |= !functions;
    for (size_t i = 0; functions && i < count && !cursor->has_failed; i++) {
        struct function_blame function = functions->all[i];
        function.name = (char *)stint_walk_text(cursor, function.name);
        WALK(cursor, function.above_ns);
        WALK(cursor, function.below_ns);
        WALK(cursor, function.variance_us2);
        cursor->has_failed |= cursor->is_reading && !append_function(functions, &function);
    }
}

size_t stint_most_blamed_functions(const struct blamed_functions *functions,
                                   const struct function_blame **best, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; functions && i < functions->count; i++) {
        const stint_wide ns = stint_function_blame_ns(&functions->all[i]);
        if (!ns || (count == most && ns <= stint_function_blame_ns(best[most - 1])))
            continue;
        size_t at = count < most ? count++ : most - 1;
        for (; at > 0 && stint_function_blame_ns(best[at - 1]) < ns; at--)
            best[at] = best[at - 1];
        best[at] = &functions->all[i];
    }
    return count;
}

static void write_functions(struct json_object object, const void *data)
{
    const struct function_blame *best[STORED_FUNCTIONS];
    const size_t count = stint_most_blamed_functions(data, best, STORED_FUNCTIONS);
    if (count)
        stint_json_member(object, "blamed_functions");
    for (size_t i = 0; i < count; i++) {
        stint_json_string(object.out, i ? ",{\"function\":" : "[{\"function\":", best[i]->name);
        stint_json_seconds(object.out, ",\"blame_s\":", stint_function_blame_ns(best[i]));
        stint_json_integer(object.out, ",\"blame_variance_us2\":", best[i]->variance_us2);
        fputs(i + 1 < count ? "}" : "}]", object.out);
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct function_blame *)a)->name,
                  ((const struct function_blame *)b)->name);
}

static bool read_functions(struct fields object, void **data)
{
    const struct fields given = stint_field_array(object, "blamed_functions");
    struct blamed_functions *functions = *data =
        given.value ? stint_blamed_functions_new(stint_field_length(given)) : NULL;
    if (!functions)
        return !given.value;
    for (struct fields one = stint_field_first(given); one.value; one = stint_field_next(one)) {
        stint_field_expect_object(one, "a blamed function");
        stint_field_require(one, "function");
        const struct function_blame function = {(char *)stint_field_text(one, "function"),
                                                stint_field_ns(one, "blame_s"), 0,
                                                read_variance(one)};
        if (function.name && !append_function(functions, &function))
            return false;
    }
    qsort(functions->all, functions->count, sizeof *functions->all, by_name);
    return true;
}

const struct section stint_waiting_sections[] = {
    {.name = "waiting",
     .merge = merge_row,
     .walk = walk_row,
     .write = write_row,
     .read = read_row,
     .own_part = blame_alone},
    {.name = "total_waiting",
     .merge = merge_run,
     .walk = walk_run,
     .write = write_run,
     .read = read_run},
    {.name = "blamed_functions",
     .merge = merge_functions,
     .walk = walk_functions,
     .write = write_functions,
     .read = read_functions,
     .release = release_functions},
    {0},
};
