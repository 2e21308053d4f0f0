#!/usr/bin/env bash
# Steps in the command's reports, in diff, and in killed runs.
# shellcheck source=ctests/modules/steps/harness.sh
. "${srcdir:?}/ctests/modules/steps/harness.sh"
compile "$CC" "$here/model.c" model

# run FILE ARGUMENT...: without the whole step's time, which is the real clock's.
run() {
    ./model "${@:2}" | jq '.steps |= (.first[1] = 2 | .bins[][1] = 2 | del(.slowest))' >"$1"
}

run base.json 50 1 1
adds_up base.json
LC_ALL=C exits 0 report --step-length 1h base.json
contains out '100 steps; after the first, 2.00 s each, or 4.93 simulated years per day.'
contains out 'Warm-up: physics takes 50.0 s up to the end of step 1, and then 1.00 s a step.'
contains out 'Spike: output takes 30.0 s at step 42,'
has_row 'physics 50.0 s 1.00 s 1.00 s ##########'
has_row 'output 0 ns 303 ms 30.0 s ^'
LC_ALL=C.UTF-8 exits 0 report --steps -m physics base.json
contains out '██████████'
exits 0 report --steps -f csv base.json
contains out $'\n"output",steps,42,42,1,1,30,30,30,30,0,30\n'
contains out $'\n"physics",rest,101,101,1,1,0.250000000,'
contains out $'\n"\'=noisy</script>",first,1,1,'
refuses 'such as 30min' report --step-length soon base.json
refuses 'no steps' report --steps "$sample"
refuses 'no steps' diff --skip-warm-up base.json "$sample"
for wrong in '.width = 3' '.count = 7' '.bins[0] = [1]' '.slowest[0].step = 101' 'del(.first)'; do
    jq ".regions[0].steps |= ($wrong)" base.json >wrong.json
    refuses 'gptl: wrong.json, line ' report wrong.json
done

run other_noise.json 50 1 3
exits 0 diff --fail-above 2% other_noise.json base.json
grep -qE 'noisy</script> +\+[0-9.]+ s +noise' out || fail "$(<out)"
contains out '1 row(s) over the limit are within the noise'
run slow_start.json 80 1 1
exits 1 diff --fail-above 5% base.json slow_start.json
exits 0 diff --fail-above 5% --skip-warm-up base.json slow_start.json
run slow_steps.json 50 1.06 1
exits 1 diff --fail-above 5% --skip-warm-up base.json slow_steps.json
has_row 'physics +5.94 s slower +6.0% 99.0 s 105 s'

for way in 'GPTL_SIGNALS=1 15' 'GPTL_LIVE=. 9'; do
    mkdir killed
    (cd killed && ! env "${way% *}" GPTL_STEP_BINS=16 GPTL_STEP_REGION=frame ../model 50 1 1 "${way#* }") 2>err
    exits 0 report -f json killed
    adds_up out
    json_is out '[.steps.count, (.regions[] | select(.name == "output").steps | .width, .slowest[0].step)]' '[100,8,43]'
    rm -r killed
done
GPTL_STEP_REGION=farme GPTL_STEP_LENGTH=long ./model 1 1 1 >misspelt.json 2>err
contains err 'GPTL_STEP_LENGTH="long" is ignored'
exits 0 report misspelt.json
contains out 'there are no steps, since no region "farme" was stopped'

need_browser
exits 0 report -f html -o steps.html base.json
GPTL_STEP_BINS=16 run cut.json 50 1 1
exits 0 report -f html -o cut.html cut.json
timeout 200 node "$page_test" "$(command -v chromium)" steps cut
