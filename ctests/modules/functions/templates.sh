#!/usr/bin/env bash
# Filters and short names on C++ templates.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_libdw
need_command g++
need_yajl
need_no_sanitizer "g++ would have to link it"

instrument g++ -O1 templates.cpp -o templates
GPTL_INCLUDE='main,mesh::*' GPTL_EXCLUDE='std::*,mesh::before' run ./templates
[[ $(grep -c . paths) == 3 && $(grep -c ' mesh::make<' paths) == 2 ]] || fail "$(<paths)"

run ./templates
"$build/gptl" report --threshold 0 >out
contains out '  std::sort  '
contains out '  mesh::make<long>(int)  '
contains out '  std::vector::vector #2  '
"$build/gptl" report --threshold 0 --full-names >out
contains out '  void std::sort<'
"$build/gptl" report --match 'void std::sort<' >out
contains out '  std::sort  '
"$build/gptl" report -f csv >out
contains out '"void std::sort<'

# The comparison was called from several places within std::sort.
calls=$(jq '.regions[] | select(.name == "mesh::before(int, int)") | .calls' timing.json)
"$build/gptl" report -f csv --exclude 'std::*' --exclude '__gnu*' >out
contains out "\"main/mesh::before(int, int)\",\"mesh::before(int, int)\",$calls,"
lacks out std::sort
contains out ' mesh::make<long>(int)'
