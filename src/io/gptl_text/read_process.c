/* This file reads timing.NNNNNN, as GPTL, its climate forks or Stint wrote it. */
#include <stdlib.h>
#include <string.h>

#include "io/gptl_text/read_rows.h"
#include "io/readers.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/snapshot.h"

#define TABLE_START "Stats for thread "

enum { MOST_THREADS = 1 << 20 };

struct reader {
    const struct input *input;
    bool is_stints, has_own_paths;
    bool has_merged_rows, has_cpu_time, has_no_tree;
};

/* Each column has its position among a row's fields, or -1 if the table lacks it. */
struct columns {
    size_t count;
    int calls, recursive, user, system, wall, longest, shortest;
    bool is_climate;
};

static struct columns climate_columns(const struct input *input, const char *line)
{
    const size_t length = (size_t)(next_line(input, line) - line);
    struct columns columns = {3, 1, 2, -1, -1, -1, -1, -1, true};
    if (memmem(line, length, "usr+sys", 7)) {
        columns.user = 3;
        columns.system = 4;
        columns.count += 3;
    }
    if (memmem(line, length, "Wallclock", 9)) {
        columns.wall = (int)columns.count++;
        columns.longest = (int)columns.count++;
        columns.shortest = (int)columns.count++;
    }
    return columns;
}

static struct columns read_headings(const struct input *input, const char *line)
{
    struct fields_row headings;
    split_row(input, line, MOST_FIELDS, &headings);
    if (find_heading(&headings, "On") == 0)
        return climate_columns(input, line);
    if (find_heading(&headings, "Called") != 0)
        fail_at(input, line, "the headings should come here, beginning with \"Called\"%s",
                line == input->end ? ": the file is cut short" : "");
    const int wall = find_heading(&headings, "Wall");
    return (struct columns){headings.count,
                            0,
                            find_heading(&headings, "Recurse"),
                            find_heading(&headings, "usr"),
                            find_heading(&headings, "sys"),
                            wall < 0 ? find_heading(&headings, "Wallclock") : wall,
                            find_heading(&headings, "max"),
                            find_heading(&headings, "min"),
                            false};
}

static struct thread_figures figures_of(const struct input *input, const struct fields_row *row,
                                        const struct columns *columns, bool is_open)
{
    const uint64_t calls = row_count(input, row, columns->calls);
    const uint64_t total = row_ns(input, row, columns->wall);
    return (struct thread_figures){
        .count = {[COUNT_CALLS] = calls,
                  [COUNT_RECURSIVE_CALLS] =
                      stint_min(row_count(input, row, columns->recursive), calls),
                  [COUNT_OPEN] = is_open},
        .ns = {[TIME_TOTAL] = total,
               [TIME_SELF] = total,
               [TIME_RAW] = total,
               [TIME_CPU_USER] = row_ns(input, row, columns->user),
               [TIME_CPU_SYSTEM] = row_ns(input, row, columns->system)},
        .shortest_ns = calls ? row_ns(input, row, columns->shortest) : NEVER_TIMED,
        .longest_ns = row_ns(input, row, columns->longest)};
}

static bool has_marker(const char *line)
{
    return strchr(" *!~", line[0]) && line[1] == ' ';
}

/* Adds one row of a table to the thread. `stack` holds the latest path at each level. */
static void read_row(struct reader *reader, struct builder *builder, const char *line,
                     const struct columns *columns, bool is_flat, uint32_t *stack, size_t *depth)
{
    const struct input *input = reader->input;
    struct fields_row row;
    if (columns->is_climate)
        split_climate_row(input, line, columns->count, &row);
    else
        split_row(input, line, columns->count, &row);
    const size_t indent = is_flat || !has_marker(line) ? 0 : strspn(line + 2, " ");
    const char *start = is_flat || !has_marker(line) ? line : line + 2 + indent;
    start = columns->is_climate ? unquote(start, &row) : start;
    const struct name *name = row_name(input, start, row.name_end, reader->is_stints);
    const bool is_open = columns->is_climate ? *row.fields[0] == 'y' : !is_flat && *line == '!';
    const struct thread_figures figures = figures_of(input, &row, columns, is_open);

    struct thread_snapshot *thread = builder->thread;
    const uint32_t known_regions = thread->region_count;
    const uint32_t region = stint_builder_region(builder, name);
    *depth = stint_min(indent / 2, *depth);
    const uint32_t parent = *depth ? stack[*depth - 1] : NO_PARENT;
    reader->has_merged_rows |=
        !is_flat && !reader->has_own_paths && (*line == '*' || region < known_regions);
    /* GPTL repeats a region under each parent, with the same totals. */
    if (region < known_regions && !reader->has_own_paths) {
        stack[(*depth)++] = parent;
        return;
    }
    stack[*depth] = stint_builder_path(builder, parent, region);
    stint_figures_add(&thread->paths[stack[(*depth)++]].figures, &figures);
}

/* Works out the self times and the regions' sums. GPTL leaves out the time so far of a region that
 * is on, so such a region gets at least the time of its children. */
static void finish_thread(struct thread_snapshot *thread)
{
    uint64_t *in_children = allocate(thread->path_count, sizeof *in_children);
    for (uint32_t i = thread->path_count; i-- > 0;) {
        struct snapshot_path *path = &thread->paths[i];
        uint64_t *ns = path->figures.ns;
        if (path->figures.count[COUNT_OPEN])
            ns[TIME_TOTAL] = stint_max(ns[TIME_TOTAL], in_children[i]);
        ns[TIME_SELF] = ns[TIME_TOTAL] - stint_min(in_children[i], ns[TIME_TOTAL]);
        if (path->parent != NO_PARENT)
            in_children[path->parent] =
                stint_saturating_sum(in_children[path->parent], ns[TIME_TOTAL]);
        stint_figures_add(&thread->regions[path->region].figures, &path->figures);
    }
    free(in_children);
}

/* Returns the line after the table. */
static const char *read_table(struct reader *reader, const char *headings,
                              struct thread_snapshot *thread)
{
    const struct input *input = reader->input;
    const struct columns columns = read_headings(input, headings);
    const char *first = next_line(input, headings);
    const char *end = find_line(input, first, "Overhead sum =");
    end = end ? end : find_line(input, first, "Total calls  =");
    size_t lines = 0;
    const char *line = first;
    for (; line < input->end && line != end && line[strspn(line, " \t")] != '\n';
         line = next_line(input, line))
        lines++;
    if (!end)
        fail_at(input, input->end, "the report stops here, within a table: the file is cut short");

    struct builder builder;
    need_memory(stint_builder_open(&builder, thread, lines));
    uint32_t *stack = allocate(lines, sizeof *stack);
    size_t depth = 0;
    const bool is_flat = lines && !has_marker(first);
    for (const char *row = first; row < line; row = next_line(input, row))
        read_row(reader, &builder, row, &columns, is_flat, stack, &depth);
    free(stack);
    stint_builder_close(&builder);
    finish_thread(thread);
    reader->has_cpu_time |= columns.user >= 0;
    reader->has_no_tree |= is_flat;
    return line;
}

static void add_notes(const struct reader *reader, uint32_t rank, struct profile *profile)
{
    profile->total[TOTAL_RANKS_WITH_CPU_TIME] = reader->has_cpu_time;
    if (reader->has_no_tree || reader->has_merged_rows) {
        need_memory(stint_notes_set(profile, NOTE_RUN, rank, SHAPE_NOTE,
                                    reader->has_no_tree ? "summary" : "merged"));
        need_memory(stint_notes_set(
            profile, NOTE_REMARK, rank,
            reader->has_no_tree
                ? "GPTL found the nesting imperfect, so there is no tree, and no self times"
                : "the text report has all calls of a region under one of its parents, so its "
                  "parents' self times are rough",
            ""));
    }
}

bool read_process_text(const struct input *input, uint32_t rank, struct profile *profile)
{
    const char *line = find_line(input, input->bytes, TABLE_START);
    if (!line)
        return false;
    struct reader reader = {.input = input, .is_stints = is_written_by_stint(input)};
    reader.has_own_paths =
        reader.is_stints && !find_line(input, input->bytes, "Each row is one region");
    struct snapshot snapshot = {0};
    const char *last = line;
    for (; line; line = find_line(input, last, TABLE_START)) {
        char *rest = NULL;
        const unsigned long number = strtoul(line + strlen(TABLE_START), &rest, 10);
        if (number < snapshot.thread_count)
            fail_at(input, line,
                    "thread %lu comes a second time; give each report a file of its own", number);
        if (*rest != ':' || number >= MOST_THREADS)
            fail_at(input, line, "a thread's number and a colon should come here");
        for (; snapshot.thread_count <= number; snapshot.thread_count++) {
            snapshot.threads =
                grow(snapshot.threads, snapshot.thread_count, sizeof *snapshot.threads);
            snapshot.threads[snapshot.thread_count] = (struct thread_snapshot){0};
        }
        last = read_table(&reader, next_line(input, line), &snapshot.threads[number]);
    }
    /* A report without its last lines may also have lost the table of a later thread. */
    if (!find_line(input, last, "Total GPTL memory usage") &&
        !find_line(input, last, "Thread mapping"))
        fail_at(input, input->end,
                "the report stops here, before its memory usage: the file is cut short");
    need_memory(stint_profile_of_rank(&snapshot, rank, profile));
    stint_snapshot_free(&snapshot);
    add_notes(&reader, rank, profile);
    return true;
}
