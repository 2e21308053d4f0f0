/* Names that are known by their address, and all those that must not be. */
#include <sys/mman.h>
#include <unistd.h>

#include "../support.h"
#include "core/literals.h"
#include "core/threads.h"

/* A region has learnt its literals after this many calls. */
enum { ENOUGH = 600 };

static bool is_known(const char *name, size_t width)
{
    OK(width == TERMINATED ? GPTLstart(name) : GPTLstart_padded(name, (int)width));
    const struct region *region = stint_self->top->region;
    const bool knows_both = stint_is_literal(region, FOR_START, name, width) &&
                            stint_is_literal(region, FOR_STOP, name, width);
    OK(width == TERMINATED ? GPTLstop(name) : GPTLstop_padded(name, (int)width));
    return knows_both;
}

/* Makes ENOUGH calls, and tells whether the last knew the name by its address. */
static bool becomes_known(const char *name, size_t width)
{
    for (int call = 1; call < ENOUGH; call++)
        is_known(name, width);
    return is_known(name, width);
}

static void a_literal_keeps_exact_figures(void **state)
{
    spend("first", 0);
    assert_true(is_known("first", TERMINATED));
    assert_true(becomes_known("solve", TERMINATED));
    spend("solve", 3 * MS);
    spend("solve", 2 * MS);
    double latest = 0;
    OK(GPTLget_wallclock_latest("solve", 0, &latest));
    assert_exactly(latest, 0.002);
    assert_exactly(wall_of("solve", 0), 0.005);
    assert_int_equal(count_of("solve", 0), ENOUGH + 2);
    FAILS(GPTLstart(NULL));
    FAILS(GPTLstart_padded(NULL, 0));
}

static void reuse(char *buffer, const char *first, const char *second, size_t width)
{
    memcpy(buffer, first, strlen(first) + 1);
    assert_false(becomes_known(buffer, width));
    memcpy(buffer, second, strlen(second) + 1);
    assert_false(is_known(buffer, width));
    assert_int_equal(count_of(first, 0), ENOUGH);
    assert_int_equal(count_of(second, 0), 1);
}

static void buffers_are_never_known(void **state)
{
    static char zeroed[32], filled[32] = "text";
    char on_stack[32];
    char *on_heap = malloc(32);
    reuse(zeroed, "bss1", "bss2", TERMINATED);
    reuse(filled, "data1", "data2", 5);
    reuse(on_stack + 1, "stack1", "stack2", TERMINATED);
    reuse(on_heap, "heap1", "heap2", TERMINATED);
    free(on_heap);
}

static void a_known_buffer_is_still_compared(void **state)
{
    char buffer[32] __attribute__((aligned(BLOCK))) = "inner";
    for (int call = 0; call < ENOUGH + 2; call++) {
        OK(GPTLstart("outer"));
        OK(GPTLstart(buffer));
        pass(MS);
        buffer[4] = 'x';
        if (call == ENOUGH / 2)
            FAILS(GPTLstop(buffer));
        buffer[4] = 'r';
        if (call != ENOUGH)
            OK(GPTLstop(buffer));
        OK(GPTLstop("outer"));
        pass(SECOND);
    }
    assert_int_equal(count_of("inner", 0), ENOUGH + 2);
    assert_exactly(wall_of("inner", 0), (ENOUGH + 2) / 1e3);
    assert_true(becomes_known("inner", TERMINATED));
    assert_false(becomes_known(buffer, TERMINATED));
    assert_true(is_known("inner", TERMINATED));
}

static void a_protected_page_is_a_buffer(void **state)
{
    char *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(page, "before", 7);
    OK(mprotect(page, 1, PROT_READ));
    assert_false(becomes_known(page, TERMINATED));
    OK(mprotect(page, 1, PROT_READ | PROT_WRITE));
    reuse(page, "first", "second", TERMINATED);
    munmap(page, 1);
}

static void equal_literals_are_one_region(void **state)
{
    static const char twins[2][8] = {"twin", "twin"};
    for (int call = 0; call < ENOUGH; call++) {
        OK(GPTLstart(twins[0]));
        OK(GPTLstop(twins[1]));
    }
    OK(GPTLstart(twins[1]));
    assert_true(stint_is_literal(stint_self->top->region, FOR_START, twins[0], TERMINATED));
    assert_true(stint_is_literal(stint_self->top->region, FOR_STOP, twins[1], TERMINATED));
    OK(GPTLstop(twins[0]));
    assert_true(becomes_known(twins[1], TERMINATED));
    assert_int_equal(count_of("twin", 0), 2 * ENOUGH + 1);
    assert_string_equal(tree_text(), "  twin\n");
}

static void one_address_may_spell_several_names(void **state)
{
    static const char text[] = "dyn core";
    assert_true(becomes_known(text, 3));
    is_known(text, 4);
    is_known(text, 5);
    FAILS(GPTLstart_padded(text, 3 + INT_MIN));
    assert_true(becomes_known(text, 3));
    is_known(text, TERMINATED);
    assert_true(becomes_known(text, TERMINATED));
    GPTLscope_end(GPTLscope_begin(text, 2));
    assert_true(becomes_known(text, TERMINATED));
    is_known(text, 1);
    assert_int_equal(count_of("dyn", 0), 2 * ENOUGH + 1);
    assert_int_equal(count_of("dyn c", 0), 1);
    assert_int_equal(count_of("dyn core", 0), 2 * ENOUGH + 1);
    assert_int_equal(count_of("dy", 0), 1);
    assert_int_equal(count_of("d", 0), 1);
}

static void the_start_of_a_literal_is_not_that_literal(void **state)
{
    static const char text[] = "dynamics";
    for (int call = 0; call < ENOUGH; call++)
        GPTLscope_end(GPTLscope_begin(text, 3));
    spend(text, MS);
    for (int call = 0; call < ENOUGH; call++)
        GPTLscope_end(GPTLscope_begin_string(text));
    GPTLscope_end(GPTLscope_begin(text, 3));
    GPTLscope_end(GPTLscope_begin(text, sizeof text));
    assert_int_equal(count_of("dyn", 0), ENOUGH + 1);
    assert_int_equal(count_of("dynamics", 0), ENOUGH + 2);
}

static void a_known_literal_still_needs_its_own_handle(void **state)
{
    int other = 0;
    OK(GPTLinit_handle("other", &other));
    assert_true(becomes_known("solve", TERMINATED));
    FAILS(GPTLstart_handle("solve", &other));
    OK(GPTLstart("solve"));
    FAILS(GPTLstop_handle("solve", &other));
    assert_true(is_on("solve"));
}

static void a_known_literal_settles_its_missed_stop(void **state)
{
    for (int call = 0; call < ENOUGH + 2; call++) {
        OK(GPTLstart("outer"));
        OK(GPTLstart("inner"));
        pass(MS);
        if (call != ENOUGH)
            OK(GPTLstop("inner"));
        OK(GPTLstop("outer"));
        pass(SECOND);
    }
    assert_int_equal(count_of("inner", 0), ENOUGH + 2);
    assert_exactly(wall_of("inner", 0), (ENOUGH + 2) / 1e3);
    assert_false(is_on("inner"));
}

/* Tells whether this text is taken for the region that is expected next. */
static bool is_taken_for(const char *known, const char *text, size_t width)
{
    for (int call = 0; call < 5; call++)
        spend(known, 0);
    const long long before = count_of(known, 0);
    is_known(text, width);
    return count_of(known, 0) > before;
}

/* Each text ends where the memory does, or as near to that as a block's boundary allows. */
static void every_byte_of_a_name_counts(void **state)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    OK(mprotect(pages + page, page, PROT_NONE));
    uint64_t seed = 1;
    for (uint32_t left = cases_to_try(20000); left > 0; left--) {
        char known[72] = {0};
        const size_t length = 1 + draw(&seed, 70);
        memset(known, 'n', length);
        const bool is_field = draw(&seed, 2);
        const size_t size = length + (is_field ? draw(&seed, draw(&seed, 2) ? 40 : 350) : 1);
        char *text = pages + page - (draw(&seed, 2) ? size : (size + 15) / 16 * 16);
        memset(text, is_field ? ' ' : '\0', size);
        memcpy(text, known, length);
        assert_true(is_taken_for(known, text, is_field ? size : TERMINATED));
        if (is_field) {
            text[draw(&seed, (uint32_t)size)] = 'x';
            assert_false(is_taken_for(known, text, size));
            continue;
        }
        text[draw(&seed, (uint32_t)length)] = 'x';
        assert_false(is_taken_for(known, text, TERMINATED));
        const size_t other_length = 1 + (length + draw(&seed, 69)) % 70;
        text = pages + page - (other_length / 16 + 1) * 16;
        memset(text, 'n', (size_t)(pages + page - text));
        text[other_length] = '\0';
        assert_false(is_taken_for(known, text, TERMINATED));
    }
    munmap(pages, 2 * page);
}

/* Returns the profile's paths after a program that mostly repeats itself, and sometimes errs. */
static char *paths_after(uint64_t seed, bool is_by_literal)
{
    static const char *const names[] = {"a", "phase_b", "the_third_phase_of_four", "d"};
    uint32_t stack[3] = {0}, depth = 0;
    char from[32], to[32];
    OK(GPTLinitialize());
    for (uint32_t call = 0; call < 20000; call++) {
        const uint32_t next = draw(&seed, 8) ? call % 4 : draw(&seed, 4);
        const uint32_t last = depth && draw(&seed, 500) ? stack[depth - 1] : draw(&seed, 4);
        const uint32_t action = depth == 0 ? 0 : depth == 3 ? 1 : draw(&seed, 3);
        snprintf(from, sizeof from, "%s", names[last]);
        snprintf(to, sizeof to, "%s", names[next]);
        if (is_by_literal && action == 2) {
            GPTLswitch(names[last], names[next]);
        } else {
            if (action != 0)
                GPTLstop(is_by_literal ? names[last] : from);
            if (action != 1)
                GPTLstart(is_by_literal ? names[next] : to);
        }
        depth -= action != 0;
        if (action != 1)
            stack[depth++] = next;
        pass(1000 * (uint64_t)draw(&seed, 100));
    }
    char *paths = strdup(strstr(profile_text(), "\"paths\""));
    OK(GPTLfinalize());
    return paths;
}

static void literals_and_switches_give_what_buffers_do(void **state)
{
    for (uint64_t seed = 1; seed <= cases_to_try(10); seed++) {
        char *by_buffers = paths_after(seed, false);
        char *by_literals = paths_after(seed, true);
        assert_contains(by_buffers, "phase_b");
        assert_string_equal(by_literals, by_buffers);
        free(by_buffers);
        free(by_literals);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(a_literal_keeps_exact_figures),
        TEST_IN_RUN(buffers_are_never_known),
        TEST_IN_RUN(a_known_buffer_is_still_compared),
        TEST_IN_RUN(a_protected_page_is_a_buffer),
        TEST_IN_RUN(equal_literals_are_one_region),
        TEST_IN_RUN(one_address_may_spell_several_names),
        TEST_IN_RUN(the_start_of_a_literal_is_not_that_literal),
        TEST_IN_RUN(a_known_literal_still_needs_its_own_handle),
        TEST_IN_RUN(a_known_literal_settles_its_missed_stop),
        TEST_IN_RUN(every_byte_of_a_name_counts),
        TEST(literals_and_switches_give_what_buffers_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
