#include "model.h"

static void count(struct model *model, int name, int path, struct expected more)
{
    struct expected *tallies[] = {&model->names[name].tally, &model->paths[path].tally};
    for (int i = 0; i < 2; i++) {
        struct expected *tally = tallies[i];
        if (more.calls > more.recursive) {
            const bool is_first = tally->calls == tally->recursive;
            if (is_first || more.total < tally->shortest)
                tally->shortest = more.total;
            if (more.total > tally->longest)
                tally->longest = more.total;
            model->names[name].latest = more.total;
        }
        tally->calls += more.calls;
        tally->recursive += more.recursive;
        tally->overlaps += more.overlaps;
        tally->missed += more.missed;
        tally->total += more.total;
    }
}

static int path_under_top(struct model *model, int name)
{
    int parent = -1;
    for (int i = 0; i < model->height; i++)
        if (!model->stack[i].is_recursive)
            parent = model->names[model->stack[i].name].path;
    model->names[name].is_known = true;
    for (int i = 0; i < model->path_count; i++)
        if (model->paths[i].parent == parent && model->paths[i].name == name)
            return i;
    model->paths[model->path_count] = (struct model_path){.parent = parent, .name = name};
    return model->path_count++;
}

static void end_with_parent(struct model *model, int name)
{
    struct model_name *entry = &model->names[name];
    const uint64_t calls = (uint64_t)entry->depth;
    count(model, name, entry->path,
          (struct expected){.calls = calls,
                            .recursive = calls - 1,
                            .missed = calls,
                            .total = entry->left_stack_at - entry->started});
    entry->depth = 0;
    entry->has_left_stack = false;
}

void model_start(struct model *model, int name)
{
    struct model_name *entry = &model->names[name];
    if (entry->has_left_stack)
        end_with_parent(model, name);
    if (entry->depth == 0) {
        entry->path = path_under_top(model, name);
        entry->started = model->now;
    }
    model->stack[model->height].name = name;
    model->stack[model->height++].is_recursive = entry->depth++ > 0;
}

/* Takes the name's innermost start of that kind off the stack, with all above it. */
static void unstack(struct model *model, int name, bool is_recursive)
{
    int at = model->height - 1;
    while (at >= 0 &&
           (model->stack[at].name != name || model->stack[at].is_recursive != is_recursive))
        at--;
    if (at < 0)
        return;
    for (int i = at + 1; i < model->height; i++) {
        if (!model->stack[i].is_recursive) {
            model->names[model->stack[i].name].has_left_stack = true;
            model->names[model->stack[i].name].left_stack_at = model->now;
        }
    }
    model->height = at;
}

bool model_stop(struct model *model, int name)
{
    struct model_name *entry = &model->names[name];
    if (entry->depth == 0)
        return false;
    unstack(model, name, entry->depth > 1);
    if (--entry->depth > 0) {
        count(model, name, entry->path, (struct expected){.calls = 1, .recursive = 1});
    } else {
        count(model, name, entry->path,
              (struct expected){.calls = 1,
                                .overlaps = entry->has_left_stack,
                                .total = model->now - entry->started});
        entry->has_left_stack = false;
    }
    return true;
}

void model_add(struct model *model, int name, uint64_t ns)
{
    const struct model_name *entry = &model->names[name];
    const bool is_on_stack = entry->depth > 0 && !entry->has_left_stack;
    count(model, name, is_on_stack ? entry->path : path_under_top(model, name),
          (struct expected){.calls = 1, .total = ns});
}

void model_reset(struct model *model, int name)
{
    unstack(model, name, false);
    model->names[name] = (struct model_name){.is_known = model->names[name].is_known};
    for (int i = 0; i < model->path_count; i++)
        if (model->paths[i].name == name)
            model->paths[i].tally = (struct expected){0};
}

void model_close_for_report(struct model *model)
{
    for (int name = 0; name < MODEL_NAMES; name++) {
        const struct model_name *entry = &model->names[name];
        if (entry->has_left_stack)
            end_with_parent(model, name);
        else if (entry->depth > 0)
            count(model, name, entry->path,
                  (struct expected){.total = model->now - entry->started});
    }
}
