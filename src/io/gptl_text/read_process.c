/* This file reads the report of one process, timing.NNNNNN, as any release of GPTL, its ancestor,
 * its climate forks or Stint wrote it. */
#include <stdlib.h>
#include <string.h>

#include "io/gptl_text/read_rows.h"
#include "io/readers.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/snapshot.h"

#define TABLE_START "Stats for thread "
#define METHOD_LINE "Print method was "

enum { MOST_THREADS = 1 << 20 };

struct reader {
    const struct input *input;
    bool is_stints, has_own_paths;
    bool has_merged_rows, has_cpu_time, has_no_tree;
};

/* A level is a row that later rows may be indented under. */
struct level {
    size_t indent;
    uint32_t path;
};

struct table {
    struct headings headings;
    size_t margin; /* Whoever pasted the table may have indented all of it. */
    bool is_flat;
    struct builder builder;
    struct level *levels;
    size_t depth;
};

static struct thread_figures figures_of(const struct text_row *row, bool is_open)
{
    const uint64_t *value = row->value;
    const uint64_t calls = value[HEADING_CALLS];
    return (struct thread_figures){
        .count = {[COUNT_CALLS] = calls,
                  [COUNT_RECURSIVE_CALLS] = stint_min(value[HEADING_RECURSIVE], calls),
                  [COUNT_OPEN] = is_open},
        .ns = {[TIME_TOTAL] = value[HEADING_TOTAL],
               [TIME_SELF] = value[HEADING_TOTAL],
               [TIME_RAW] = value[HEADING_TOTAL],
               [TIME_CPU_USER] = value[HEADING_USER],
               [TIME_CPU_SYSTEM] = value[HEADING_SYSTEM]},
        .shortest_ns = calls ? value[HEADING_SHORTEST] : NEVER_TIMED,
        .longest_ns = value[HEADING_LONGEST]};
}

static const char *after_margin(const struct table *table, const char *line)
{
    return line + stint_min(table->margin, indent_of(line));
}

static bool has_marker(const char *line)
{
    return line[0] && strchr(" *!~", line[0]) && line[1] == ' ';
}

static void add_row(struct reader *reader, struct table *table, const char *line)
{
    const int marker = has_marker(line) ? *line : ' ';
    const char *start = has_marker(line) ? line + 2 : line;
    const size_t indent = table->is_flat ? 0 : indent_of(start);
    const struct text_row row =
        read_text_row(reader->input, &table->headings, start + indent_of(start));
    const struct thread_figures figures = figures_of(&row, row.is_open || marker == '!');

    struct thread_snapshot *thread = table->builder.thread;
    const uint32_t known_regions = thread->region_count;
    const uint32_t region = stint_builder_region(&table->builder, row.name);
    while (table->depth > 0 && table->levels[table->depth - 1].indent >= indent)
        table->depth--;
    const uint32_t parent = table->depth ? table->levels[table->depth - 1].path : NO_PARENT;
    reader->has_merged_rows |=
        !table->is_flat && !reader->has_own_paths && (marker == '*' || region < known_regions);
    /* GPTL repeats a region under each parent, with the same totals. */
    const bool is_repeated = region < known_regions && !reader->has_own_paths;
    const uint32_t path =
        is_repeated ? parent : stint_builder_path(&table->builder, parent, region);
    table->levels[table->depth++] = (struct level){indent, path};
    if (!is_repeated)
        stint_figures_add(&thread->paths[path].figures, &figures);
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

static bool ends_table(const char *line)
{
    static const char *const sums[] = {"Overhead sum", "Total calls"};
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        const size_t length = strlen(sums[i]);
        if (strncmp(line, sums[i], length) == 0 && line[length + indent_of(line + length)] == '=')
            return true;
    }
    return is_blank_line(line);
}

/* Reads the table under a title, and returns the line after it. */
static const char *read_table(struct reader *reader, const char *title,
                              struct thread_snapshot *thread)
{
    const struct input *input = reader->input;
    const char *top = next_line(input, title);
    const char *first = next_line(input, top);
    struct table table = {.margin = indent_of(title)};
    read_headings(input, top, &table.headings);
    table.headings.is_stints = reader->is_stints;
    if (first < input->end && !table.headings.has[HEADING_CALLS])
        fail_at(input, top, "the headings should come here, with \"Called\" among them");

    /* The ancestor's indentation, and that of a table with a row at the margin, leaves out some
     * regions' depths. Rows after those would go under the wrong parents. */
    table.is_flat = table.headings.has[HEADING_NAME];
    size_t lines = 0;
    const char *end = first;
    for (; end < input->end && !ends_table(after_margin(&table, end));
         end = next_line(input, end)) {
        table.is_flat |= !has_marker(after_margin(&table, end));
        lines++;
    }
    if (end + indent_of(end) >= input->end)
        fail_at(input, input->end,
                "the report stops here, within a table: the file is cut short. If the table is "
                "whole, put a blank line after it");

    need_memory(stint_builder_open(&table.builder, thread, lines));
    table.levels = allocate(lines, sizeof *table.levels);
    for (const char *line = first; line < end; line = next_line(input, line))
        add_row(reader, &table, after_margin(&table, line));
    free(table.levels);
    stint_builder_close(&table.builder);
    finish_thread(thread);
    reader->has_cpu_time |= table.headings.has[HEADING_USER];
    reader->has_no_tree |= table.is_flat;
    return end;
}

/* Returns whether a line follows that comes only after the last thread's table. */
static bool has_closing_lines(const struct input *input, const char *from)
{
    static const char *const closings[] = {"Same stats sorted by timer",
                                           "Multiple parent info",
                                           "Thread 0 total memory usage",
                                           "Total GPTL memory usage",
                                           "Total memory usage",
                                           "Thread mapping",
                                           "thread 0 had some hash",
                                           "thread 0 long name",
                                           "threadid[",
                                           "GPTLthreadid["};
    for (size_t i = 0; i < COUNT_OF(closings); i++)
        if (find_indented_line(input, from, closings[i]))
            return true;
    return false;
}

/* Only Stint's full tree gives a row the figures of its own path. Its report may leave the method
 * unsaid, unless that repeats regions. */
static bool shows_own_paths(const struct input *input)
{
    return !find_line(input, input->bytes, METHOD_LINE) ||
           find_line(input, input->bytes, METHOD_LINE "full_tree.");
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
                ? "the report does not show which region lies in which, so there is no tree, and "
                  "no self times"
                : "the text report has all calls of a region under one of its parents, so its "
                  "parents' self times are rough",
            ""));
    }
}

const char *find_thread_table(const struct input *input, const char *from)
{
    return find_indented_line(input, from, TABLE_START);
}

bool read_process_text(const struct input *input, uint32_t rank, struct profile *profile)
{
    const char *line = find_thread_table(input, input->bytes);
    if (!line)
        return false;
    struct reader reader = {.input = input, .is_stints = is_written_by_stint(input)};
    reader.has_own_paths = reader.is_stints && shows_own_paths(input);
    struct snapshot snapshot = {0};
    const char *last = line;
    for (; line; line = find_thread_table(input, last)) {
        char *rest = NULL;
        const unsigned long number =
            strtoul(line + indent_of(line) + strlen(TABLE_START), &rest, 10);
        if (number < snapshot.thread_count)
            fail_at(input, line,
                    "thread %lu comes a second time; give each report a file of its own", number);
        if (*rest != ':' || number >= MOST_THREADS)
            fail_at(input, line, "a thread's number and a colon should come here%s",
                    *rest ? "" : ": the file is cut short");
        for (; snapshot.thread_count <= number; snapshot.thread_count++) {
            snapshot.threads =
                grow(snapshot.threads, snapshot.thread_count, sizeof *snapshot.threads);
            snapshot.threads[snapshot.thread_count] = (struct thread_snapshot){0};
        }
        last = read_table(&reader, line, &snapshot.threads[number]);
    }
    need_memory(stint_profile_of_rank(&snapshot, rank, profile));
    stint_snapshot_free(&snapshot);
    add_notes(&reader, rank, profile);
    if (!has_closing_lines(input, last))
        warn_of_early_end(input, "the report has no closing lines, so later threads may be missing",
                          profile);
    return true;
}
