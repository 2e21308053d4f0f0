#!/usr/bin/env bash
# On a real workload, the counts are gcov's, and the list of small functions works.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_no_sanitizer "this compares with gcov on a program that has none"
once_is_enough "this test"
need_libdw
need_command gcov
echo '#include <stb/stb_image_write.h>' | gcc -E - >/dev/null 2>&1 || skip "the stb headers are not installed"

instrument gcc -O1 --coverage "$source/bench/codec.c" -o codec -lm
run ./codec >/dev/null
gcov --json-format --stdout ./*.gcda |
    jq -r '.files[].functions[] | select(.execution_count > 0) | "\(.name) \(.execution_count)"' | sort >covered
jq -r '.regions[] | "\(.name) \(.calls)"' timing.json | sort >counted
(($(wc -l <covered) > 80)) || fail "gcov saw only: $(<covered)"
diff covered counted

# Inlining, cloning and frames of every shape leave the tree as the source has it.
mv paths plain_paths
instrument gcc -O3 "$source/bench/codec.c" -o codec -lm
run ./codec >/dev/null
diff plain_paths paths

flag=$(grep -e '^-finstrument-functions-exclude-function-list=' timing.000000)
instrument gcc -O0 -finstrument-functions "$flag" "$source/bench/codec.c" -o codec -lm
run ./codec >/dev/null
has_path 'main/step_encode_png 7'
lacks paths stbi__zeof
