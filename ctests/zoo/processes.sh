#!/usr/bin/env bash
# The zoo's hosts that are one process.
# shellcheck source=ctests/zoo/harness.sh
. "${srcdir:?}/ctests/zoo/harness.sh"

visit 'habit plain threads children plugins alarms traps daemon wanderer' \
    'ending return exit pthread_exit exit_in_thread jump term limit crash abort'
