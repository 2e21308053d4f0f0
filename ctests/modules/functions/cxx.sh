#!/usr/bin/env bash
# C++ names, and exceptions, past whose frames Clang calls no hook.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_libdw
need_command g++

for compiler in g++ clang++; do
    need_command $compiler
    for level in -O0 -O2; do
        instrument $compiler $level shapes.cpp -o shapes
        run ./shapes
        has_path 'main/shapes::middle(int) 20000'
        has_path 'main/shapes::middle(int)/int shapes::area<int>(int) 20000'
        has_path 'main/shapes::after()/double shapes::area<double>(double) 200'
        json_is timing.json '.regions[] | select(.name == "shapes::Shape::~Shape()") | [.calls, .recursive_calls]' '[2,1]'
    done
done
GPTL_INCLUDE='shapes::middle, *area<double>' run ./shapes
paths_are 'shapes::middle(int) 20000' 'double shapes::area<double>(double) 200'
