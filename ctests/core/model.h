/* The rules of doc/reports.md in their plainest form: a table of names, each with a depth, a start
 * time and a sum, and a stack of starts. It shares no code with the library. */
#ifndef STINT_TESTS_MODEL_H
#define STINT_TESTS_MODEL_H

#include <stdbool.h>
#include <stdint.h>

enum { MODEL_NAMES = 6, MODEL_STACK = 4096, MODEL_PATHS = 2048 };

struct expected {
    uint64_t calls, recursive, overlaps, missed;
    uint64_t total, shortest, longest;
};

struct model_path {
    int parent, name;
    struct expected tally;
};

struct model_name {
    bool is_known, has_left_stack;
    int depth, path;
    uint64_t started, left_stack_at, latest;
    struct expected tally;
};

struct model {
    uint64_t now;
    struct model_name names[MODEL_NAMES];
    struct model_path paths[MODEL_PATHS];
    struct {
        int name;
        bool is_recursive;
    } stack[MODEL_STACK];
    int path_count, height;
};

void model_start(struct model *model, int name);
/* False for a stray stop. */
bool model_stop(struct model *model, int name);
void model_add(struct model *model, int name, uint64_t ns);
void model_reset(struct model *model, int name);
/* Brings unfinished regions to what a report shows. The model is of no further use. */
void model_close_for_report(struct model *model);

#endif
