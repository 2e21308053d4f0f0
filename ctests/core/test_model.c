/* Random sequences of calls, against the reference model. */
#include "../support.h"

#include "model.h"
#include "session/capture.h"

enum { SEEDS = 400, STEPS = 400, REPLAYED = 12 };

/* Prefixes of each other, and on both sides of each length that the library treats apart. */
static const char *const names[MODEL_NAMES] = {"a",
                                               "ab",
                                               "dynamics",
                                               "dynamics_advection",
                                               "dynamics_advection_tracers_horizontal",
                                               "dynamics_advection_tracers_horizontaL"};

enum action { START, STOP, ADD, RESET_ONE, RESET_ALL };

struct step {
    enum action action;
    int name;
};

static struct model model;

static int call(uint64_t *seed, enum action action, int name)
{
    static int handles[MODEL_NAMES];
    /* One buffer for all names, so that no address tells them apart. */
    static char buffer[128];
    const int length = snprintf(buffer, sizeof buffer, "%s", names[name]);
    const int width = length + (int)draw(seed, 90);
    const uint32_t form = draw(seed, 4);
    OK(GPTLinit_handle(buffer, &handles[name]));
    if (form == 0)
        return action == START ? GPTLstart(buffer) : GPTLstop(buffer);
    if (form == 1)
        return (action == START ? GPTLstart_handle : GPTLstop_handle)(buffer, &handles[name]);
    memset(buffer + length, ' ', (size_t)(width - length));
    buffer[width] = 'x';
    if (form == 2)
        return (action == START ? GPTLstart_padded : GPTLstop_padded)(buffer, width);
    return (action == START ? GPTLstart_handle_padded
                            : GPTLstop_handle_padded)(buffer, &handles[name], width);
}

static void perform(uint64_t *seed, struct step step)
{
    const uint64_t ns = draw(seed, 4) ? draw(seed, 100000) : 0;
    switch (step.action) {
    case START:
        OK(call(seed, START, step.name));
        model_start(&model, step.name);
        break;
    case STOP:
        assert_int_equal(call(seed, STOP, step.name), model_stop(&model, step.name) ? 0 : -1);
        break;
    case ADD:
        OK(GPTLstartstop_val(names[step.name], (double)ns / 1e9));
        model_add(&model, step.name, ns);
        break;
    case RESET_ONE:
        OK(GPTLreset_timer(names[step.name]));
        model_reset(&model, step.name);
        break;
    case RESET_ALL:
        OK(GPTLreset());
        for (int name = 0; name < MODEL_NAMES; name++)
            model_reset(&model, name);
        break;
    }
    pass(ns);
    model.now += ns;
}

static struct step choose(uint64_t *seed, uint32_t mistakes_in_100)
{
    const int any = (int)draw(seed, MODEL_NAMES);
    if (draw(seed, 100) < mistakes_in_100) {
        const uint32_t kind = draw(seed, 40);
        return (struct step){kind == 0   ? RESET_ALL
                             : kind < 4  ? RESET_ONE
                             : kind < 10 ? ADD
                                         : STOP,
                             any};
    }
    if (model.height > 0 && draw(seed, 100) < 52)
        return (struct step){STOP, model.stack[model.height - 1].name};
    return (struct step){START, any};
}

static void check_queries(int name)
{
    const struct model_name *entry = &model.names[name];
    if (!entry->is_known) {
        assert_int_equal(count_of(names[name], 0), -1);
        return;
    }
    double latest = -1;
    OK(GPTLget_wallclock_latest(names[name], 0, &latest));
    assert_exactly(latest, (double)entry->latest / 1e9);
    assert_exactly(wall_of(names[name], 0), (double)entry->tally.total / 1e9);
    assert_int_equal(count_of(names[name], 0), entry->tally.calls);
    assert_int_equal(is_on(names[name]), entry->depth > 0);
}

static void check_figures(const struct thread_figures *figures, const struct expected *tally,
                          bool is_open)
{
    assert_int_equal(figures->count[COUNT_CALLS], tally->calls);
    assert_int_equal(figures->count[COUNT_RECURSIVE_CALLS], tally->recursive);
    assert_int_equal(figures->count[COUNT_OVERLAPS], tally->overlaps);
    assert_int_equal(figures->count[COUNT_MISSED_STOPS], tally->missed);
    assert_int_equal(figures->count[COUNT_OPEN], is_open);
    assert_int_equal(figures->ns[TIME_TOTAL], tally->total);
    assert_int_equal(figures->longest_ns, tally->longest);
    assert_int_equal(figures->shortest_ns,
                     tally->calls > tally->recursive ? tally->shortest : NEVER_TIMED);
}

static void check_snapshot(bool nests_properly)
{
    struct process_report report;
    OK(stint_capture_report(&report));
    model_close_for_report(&model);
    const struct thread_snapshot *thread = &report.snapshot.threads[0];
    uint64_t self_sum = 0, root_sum = 0;
    assert_int_equal(thread->path_count, model.path_count);
    for (int i = 0; i < model.path_count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        const struct snapshot_region *region = &thread->regions[path->region];
        const struct model_name *entry = &model.names[model.paths[i].name];
        assert_string_equal(region->name->text, names[model.paths[i].name]);
        assert_int_equal((int)path->parent, model.paths[i].parent);
        check_figures(&path->figures, &model.paths[i].tally, entry->depth > 0 && entry->path == i);
        check_figures(&region->figures, &entry->tally, entry->depth > 0);
        self_sum += path->figures.ns[TIME_SELF];
        root_sum += path->parent == NO_PARENT ? path->figures.ns[TIME_TOTAL] : 0;
    }
    if (nests_properly)
        assert_int_equal(self_sum, root_sum);
    stint_snapshot_free(&report.snapshot);
}

static void run_sequences(int clock, uint32_t mistakes_in_100)
{
    static struct step history[STEPS];
    const int warnings = GPTLnum_warn();
    for (uint64_t number = 0; number < cases_to_try(SEEDS); number++) {
        uint64_t seed = number;
        int replays_left = 0;
        memset(&model, 0, sizeof model);
        OK(GPTLsetutr(clock));
        OK(GPTLinitialize());
        for (int i = 0; i < STEPS; i++) {
            /* Programs repeat themselves, and only then are the library's guesses right. */
            if (mistakes_in_100 && i >= REPLAYED && !replays_left && draw(&seed, 40) == 0)
                replays_left = 5 * REPLAYED;
            history[i] = replays_left ? history[i - REPLAYED] : choose(&seed, mistakes_in_100);
            replays_left -= replays_left > 0;
            perform(&seed, history[i]);
            check_queries((int)draw(&seed, MODEL_NAMES));
        }
        check_snapshot(mistakes_in_100 == 0);
        assert_true(mistakes_in_100 > 0 || GPTLnum_warn() == warnings);
        OK(GPTLfinalize());
    }
}

static void nested_and_recursive(void **state)
{
    run_sequences(GPTLnanotime, 0);
}

static void with_a_few_mistakes(void **state)
{
    run_sequences(GPTLnanotime, 4);
}

static void with_many_mistakes(void **state)
{
    run_sequences(GPTLnanotime, 35);
}

static void without_the_hot_path(void **state)
{
    run_sequences(GPTLclockgettime, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(nested_and_recursive), TEST(with_a_few_mistakes),
                                       TEST(with_many_mistakes), TEST(without_the_hot_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
