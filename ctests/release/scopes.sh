#!/usr/bin/env bash
# Scopes in C and C++, on each of the library's paths, and compiled away.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq
here=$source/ctests/release
strict=(-O2 -Wall -Wextra -Wshadow -Wpedantic -Werror -I"$source/include")
rows='[.paths[] | [.name[:11], .parent, .calls] + [.open, .missed_stops | values]]'

$CC -std=c99 "${strict[@]}" "$here/scopes.c" -o in_c "${link[@]}"
for setting in GPTL_WALL=1 GPTL_CPU=1 GPTL_EVENTS=thread_cpu_time; do
    env $setting ./in_c 2>err
    [[ ! -s err ]] || fail "$(<err)"
    json_is profile.json "$rows" '[["reset",null,0],["disables",null,1],["main",null,5,1],["loop",2,5],["early",3,5],["early",2,5],["late",5,2]]'
done
cc -std=c99 "${strict[@]}" -DGPTL_NO_SCOPES "$here/scopes.c" -o without
./without

need_command g++
need_glibc "the C++ library is made for that"
$CC -x c++ -std=c++17 "${strict[@]}" "$here/scopes.cpp" -x none -o in_cxx "${link[@]}" -lstdc++
./in_cxx 2>err
[[ $(grep -c . err) == 1 ]] || fail "$(<err)"
contains err null
json_is profile.json "$rows" '[["loop",null,10],["solve",0,10],["a temporary",1,10],["caught",0,10]]'
g++ -std=c++17 "${strict[@]}" -DGPTL_NO_SCOPES "$here/scopes.cpp" -o without
./without
! nm without | grep -i gptl || fail "something is left of the scopes"
