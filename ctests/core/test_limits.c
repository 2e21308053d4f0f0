/* Long names, deep trees and many paths: up to each limit, and past it. */
#include "../support.h"

#include <sys/mman.h>
#include <unistd.h>

#include "format/layout.h"

static const char *numbered(int number)
{
    static char name[32];
    snprintf(name, sizeof name, "r%d", number);
    return name;
}

static void names_of_4096_bytes_stay_apart_and_whole(void **state)
{
    static char name[MAX_NAME_BYTES + 2], copy[MAX_NAME_BYTES + 1];
    memset(name, 'n', MAX_NAME_BYTES);
    spend(name, SECOND);
    name[MAX_NAME_BYTES - 1] = 'm';
    spend(name, 2 * SECOND);
    assert_exactly(wall_of(name, 0), 2);
    OK(GPTLget_regionname(0, 1, copy, sizeof copy));
    assert_string_equal(copy, name);
    spend("short", SECOND);
    assert_contains(report_text(), name);
    assert_contains(report_text(), "\n  short        1     -       1.000");

    name[MAX_NAME_BYTES] = 'x';
    for (int i = 0; i < 3; i++) {
        FAILS(GPTLstart(name));
        spend("short", SECOND);
        FAILS(GPTLstop(name));
    }
    assert_int_equal(occurrences(messages(), "\n"), 1);
    assert_contains(messages(), "4096 bytes at most");
    assert_exactly(wall_of("short", 0), 4);
}

/* Makes the field the guess, and then changes each of its bytes in turn. */
static void check_field(char *field, int length, int width)
{
    memset(field, 'a', (size_t)length);
    memset(field + length, ' ', (size_t)(width - length));
    for (int changed = 0; changed < width; changed++) {
        const char original = field[changed];
        for (int i = 0; i < 5; i++) {
            OK(GPTLstart_padded(field, width));
            field[changed] = 'b';
            FAILS(GPTLstop_padded(field, width));
            field[changed] = original;
            OK(GPTLstop_padded(field, length));
        }
    }
}

static void every_byte_of_a_field_counts_and_none_beyond(void **state)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    OK(mprotect(pages + page, page, PROT_READ | PROT_WRITE));
    const int wide_stride = 10 / (int)cases_to_try(10); /* Every wide field, or every tenth. */
    for (int width = 1; width <= 300; width += width < 70 ? 1 : wide_stride) {
        for (int length = 1; length <= width; length += length < 34 ? 1 : 61) {
            check_field(pages + 2 * page - width, length, width);
            if (length == 1 || length == width)
                check_field(pages + page, length, width);
        }
    }
    munmap(pages, 3 * page);
}

static void blanks_count_in_c_names_only(void **state)
{
    for (int i = 0; i < 10; i++)
        spend("a ", 1);
    OK(GPTLstart_padded("a ", 2));
    OK(GPTLstop_padded("a \0junk", 7));
    assert_true(count_of("a ", 0) == 10 && count_of("a", 0) == 1);
}

static void regions_nest_100000_deep(void **state)
{
    for (int depth = 1; depth <= MAX_DEPTH + 2; depth++)
        assert_int_equal(GPTLstart(numbered(depth)), depth <= MAX_DEPTH ? 0 : -1);
    pass(SECOND);
    for (int depth = MAX_DEPTH + 2; depth >= 1; depth--)
        OK(GPTLstop(numbered(depth)));
    spend("after", SECOND);
    assert_true(wall_of("r1", 0) == 1 && wall_of("r100000", 0) == 1);
    assert_int_equal(occurrences(messages(), "\n"), 1);
    assert_contains(messages(), "\"r100001\" is not timed: regions may nest 100000 deep at most");
    const char *report = report_text();
    assert_contains(report, "\n  after ");
    assert_true(strlen(report) < 400 * (size_t)MAX_DEPTH);
}

static void a_million_paths_fit_and_more_harm_nothing(void **state)
{
    enum { SIDE = 1023 };
    int failures = 0;
    for (int outer = 0; outer < SIDE + 2; outer++) {
        failures -= GPTLstart(numbered(-1 - outer));
        for (int inner = 0; inner < SIDE; inner++) {
            failures -= GPTLstart(numbered(inner));
            OK(GPTLstop(numbered(inner)));
        }
        OK(GPTLstop(numbered(-1 - outer)));
    }
    assert_int_equal(failures, (SIDE + 2) * (SIDE + 1) - MAX_PATHS);
    assert_int_equal(occurrences(messages(), "\n"), 1);
    assert_contains(messages(), "limit of 1048576 call paths");
    spend("r-1", SECOND);
    assert_exactly(wall_of("r-1", 0), 1);
    assert_int_equal(count_of("r7", 0), SIDE + 1);
    assert_contains(report_text(), "\n*   r7        1024 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(names_of_4096_bytes_stay_apart_and_whole),
        TEST_IN_RUN(every_byte_of_a_field_counts_and_none_beyond),
        TEST_IN_RUN(blanks_count_in_c_names_only),
        TEST_IN_RUN(regions_nest_100000_deep),
        TEST_IN_RUN(a_million_paths_fit_and_more_harm_nothing),
    };
    leave_out_of_race_check();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
