#!/usr/bin/env bash
# Hosts with habits that a sampler could upset, or be upset by.
# shellcheck source=ctests/modules/hotspots/harness.sh
. "${srcdir:?}/ctests/modules/hotspots/harness.sh"
build subject.c subject

for scene in closes unshares; do
    sample ./subject $scene
    [[ $(<said) == $(./subject $scene) ]] || fail "$scene gives $(<said), and without Stint $(./subject $scene)"
    takes ';plain;heavy ' 70 300
done

sample ./subject forks bare
[[ $(<said) == $'the child gave 0\nthe child gave 0' ]] || fail "a child has failed: $(<said)"
takes '^parent;main;forks;heavy ' 50 200

# What cannot be sampled is still counted.
sample ./subject brief
takes 'work_heavily;heavy |\(not sampled\) ' 150 500

# The second library gets the addresses of the first.
build plugin.c one.so -shared -fPIC -DNAME=first_work
build plugin.c other.so -shared -fPIC -DNAME=second_work
sample ./subject plugins ./one.so first_work ./other.so second_work
takes ';main;plugins;first_work ' 25 150
takes ';main;plugins;second_work ' 25 150

build allocator.c allocator -fno-builtin
sample ./allocator
contains said '0 intrusions'
takes '^allocator;main ' 70 300

# The program replaces a shell, whose sampler must leave nothing behind.
for timer in 0 1; do
    GPTL_HOTSPOTS_TIMER=$timer sample bash -c 'for ((i = 0; i < 9999; i++)); do :; done; exec ./subject plain'
    takes ';plain;heavy ' 70 300
done

# A program that links the library is sampled only if it is asked for.
build subject.c linked -Wl,--no-as-needed "${link[@]}"
GPTL_HOTSPOTS=499 ./linked linked
read_spots linked.json
takes '^work;.*;plain;heavy ' 70 300
./linked linked
json_is linked.json .sampling null

if link_statically -w -O1 -I"$source/include" "$here/subject.c" -o static \
    -Wl,-u,GPTLinitialize,-u,GPTLstart,-u,GPTLpr_profile; then
    GPTL_HOTSPOTS=499 ./static linked
    read_spots linked.json
    takes '^work;\(stack cut\);heavy ' 70 300
fi
