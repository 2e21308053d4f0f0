/* The parts of C++ names, the patterns that match them, and Fortran's names. */
#include "../../support.h"

#include <stdlib.h>

#include "base/compiler.h"
#include "format/demangle.h"

static void a_brief_name_has_only_scopes_and_the_name(void **state)
{
    static const char *const cases[][2] = {
        {"ns::area(double) const &", "ns::area"},
        {"unsigned long const& std::max<unsigned long>(unsigned long const&)", "std::max"},
        {"std::vector<int, std::allocator<int> >::~vector()", "std::vector::~vector"},
        {"(anonymous namespace)::solve(double*)@a/b c.cpp", "solve@a/b c.cpp"},
        {"label[abi:cxx11](int)", "label"},
        {"bool la::operator< <double, 3>(la::V<double, 3>)", "la::operator<"},
        {"S& operator<< <int>(S&, int)", "operator<<"},
        {"V operator+<3>(V, V)", "operator+"},
        {"P<int>::operator->() const", "P::operator->"},
        {"A::operator[](int)", "A::operator[]"},
        {"operator new[](unsigned long)", "operator new[]"},
        {"A<int>::operator unsigned long() const", "A::operator unsigned long"},
        {"cooperator(int)", "cooperator"},
        {"auto f() const::{lambda(auto:1)#1}::operator()<int>(int) const",
         "f::{lambda#1}::operator()"},
        {"decltype ({parm#2}(0)) each<g(int)::{lambda(int)#1}>(int)", "each"},
        {"std::enable_if<(3)<(4), void>::type f<3>()", "f"},
        {"std::enable_if<((3)>(4)), int>::type f<(1)>>(2)>()", "f"},
        {"void run<std::function<void (int)> >(void (*)(int))", "run"},
        {"physics::radiate", ""},
        {"memcpy (host to device)", ""},
        {"(folded)", ""},
        {"f<(", ""},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct name_parts parts = stint_name_parts(cases[i][0]);
        assert_string_equal(parts.brief, cases[i][1]);
    }
}

static void a_pattern_passes_over_the_return_type(void **state)
{
    const char *name = "std::vector<int> my::make<int>(int) const";
    assert_true(stint_name_matches("my::*", name));
    assert_true(stint_name_matches("my::make", name));
    assert_true(stint_name_matches("my::make<int>", name));
    assert_true(stint_name_matches("std::vector<int> my::make<int>", name));
    assert_true(stint_name_matches(name, name));
    assert_false(stint_name_matches("std::*", name));
    assert_false(stint_name_matches("make", name));
    assert_true(stint_name_matches("helper", "helper@io.c"));
}

static void any_text_gives_parts_that_lie_within_it(void **state)
{
    static const char *const pieces[] = {"(", ")", "<",  ">", "[",        "]",      "{",  "}",
                                         " ", "@", "::", "f", "operator", " const", "->", "="};
    uint64_t seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        char name[128] = "";
        for (uint32_t left = draw(&seed, 14); left > 0; left--)
            sprintf(name + strlen(name), "%s", pieces[draw(&seed, COUNT_OF(pieces))]);
        const struct name_parts parts = stint_name_parts(name);
        assert_in_range(parts.start - name, 0, strlen(name));
        assert_true(parts.parameters
                        ? *parts.parameters == '(' && strlen(parts.brief) < strlen(name)
                        : !*parts.brief);
    }
}

static void each_compilers_fortran_names_are_the_same(void **state)
{
    static const char *const cases[][2] = {
        {"__physics_MOD_radiate", "physics::radiate"},
        {"physics_mp_radiate_", "physics::radiate"},
        {"physics_mp_radiate_.DIR.OMP.PARALLEL.2", "physics::radiate"},
        {"module_mp_thompson_mp_mp_gt_driver_", "module_mp_thompson::mp_gt_driver"},
        {"_QMphysicsPradiate", "physics::radiate"},
        {"_QMphysicsPradiate..omp_par", "physics::radiate"},
        {"_QMphysicsFradiatePinner", "physics::radiate::inner"},
        {"_QFPinner", "inner"},
        {"_QQmain", "_QQmain"},
        {"mpfr_mp_memory_cleanup", "mpfr_mp_memory_cleanup"},
        {"start_mp_", "start_mp_"},
        {"radiate_", "radiate_"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *name = stint_demangle(cases[i][0]);
        assert_string_equal(name, cases[i][1]);
        free(name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_brief_name_has_only_scopes_and_the_name),
        TEST(each_compilers_fortran_names_are_the_same),
        TEST(a_pattern_passes_over_the_return_type),
        TEST(any_text_gives_parts_that_lie_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
