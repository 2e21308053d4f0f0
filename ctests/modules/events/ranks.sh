#!/usr/bin/env bash
# Ranks that count different events, of several components.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
need_no_sanitizer "its shadow memory adds page faults"
need_event perf::PAGE-FAULTS
need_program ctests/modules/events/pages_on_ranks "MPI, or PAPI's software-defined events"

# shellcheck disable=SC2016 # For the ranks' shells.
on_ranks 3 bash -c 'events=(perf::PAGE-FAULTS,sde:::T::c0 sde:::T::c0,rss_growth perf::PAGE-FAULTS)
    GPTL_EVENTS=${events[${OMPI_COMM_WORLD_RANK:-$PMI_RANK}]} exec "$0"' "$programs/pages_on_ranks"
metric_is touch perf::PAGE-FAULTS '[.value, .threads, .max.rank, .max.value, .min.rank]' '[8400,4,2,3200,0]'
metric_is touch sde:::T::c0 '[.value, .threads, .max.rank]' '[8200,4,1]'
metric_is touch rss_growth .threads 2
contains timing.summary ' perf::PAGE-FAULTSmax (rank  thread) perf::PAGE-FAULTSmin (rank  thread) '
contains timing.summary $'  threads sde:::T::c0 self:sde:::T::c0  region\n'
contains timing.summary $'        4        8200             8200  touch\n'
grep -qE '^touch .* 3200 \( +2 +[0-9]+\) +1000 \( +0 +0\)' timing.summary || fail "$(<timing.summary)"
