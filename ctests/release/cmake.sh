#!/usr/bin/env bash
# The CMake package honours versions, ranges and components. installs.sh builds programs with it.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command cmake
mkdir -p prefix/lib/cmake/gptl prefix/include
cp "$build"/packaging/gptl-config{,-version}.cmake prefix/lib/cmake/gptl
touch prefix/lib/libgptl{,_e3sm,_e3sm_long}.so

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(finds NONE)
foreach(request 8 8.1.1 9 "8;EXACT" "8.1.1;EXACT" 5...<8 5...8.1.1 5...<8.1.1 8...<9 8.2...9
    "COMPONENTS;e3sm;e3sm_long" "COMPONENTS;nonsense" "COMPONENTS;pmpi" "OPTIONAL_COMPONENTS;pmpi")
  unset(gptl_DIR CACHE)
  find_package(gptl ${request} QUIET)
  if(gptl_FOUND)
    file(APPEND "${CMAKE_SOURCE_DIR}/found" "${request} ")
  endif()
endforeach()
find_package(gptl REQUIRED COMPONENTS fortran)
END
cmake -S . -B folder "-DCMAKE_PREFIX_PATH=$PWD/prefix" >log 2>&1 && fail "a missing component was found"
contains log 'component fortran'
[[ $(<found) == '8 8.1.1 8.1.1;EXACT 5...8.1.1 8...<9 COMPONENTS;e3sm;e3sm_long OPTIONAL_COMPONENTS;pmpi ' ]] ||
    fail "it was found for $(<found)"
