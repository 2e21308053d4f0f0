# shellcheck shell=bash
# For bench/run: the gptl command on large input.

# report_ms PATHS [OPTION...]
report_ms() {
    local profile=$GPTL_OUTPUT_DIR/paths-$1.json began
    [[ -e $profile ]] || PROFILE=$profile "${programs:?}/subject" many "$1"
    began=$(date +%s%N)
    "$programs/../gptl" report "$profile" "${@:2}" >"$GPTL_OUTPUT_DIR/report.html"
    echo $((($(date +%s%N) - began) / 1000000))
}

# parsing_ms FILE...
parsing_ms() {
    local began
    began=$(date +%s%N)
    "$programs/parse_json" "$@"
    echo $((($(date +%s%N) - began) / 1000000))
}

group_reports() {
    local many few html page parsing
    many=$(report_ms 100000)
    parsing=$(parsing_ms "$GPTL_OUTPUT_DIR/paths-100000.json")
    few=$(report_ms 10000)
    html=$(report_ms 100000 -f html)
    echo "report_ms $many $parsing"
    echo "report_growth_ms $many $few"
    echo "report_html_ms $html $parsing"
    [[ -d ${here:?}/../node_modules ]] && command -v chromium >/dev/null || return 0
    page=$(node "$here/open_page.cjs" "$(command -v chromium)" "$GPTL_OUTPUT_DIR/report.html")
    echo "open_page_ms $page $parsing"
}

# history_ms RUNS
history_ms() {
    local folder=$GPTL_OUTPUT_DIR/runs-$1 began
    [[ -e $folder ]] || { mkdir "$folder" && (cd "$folder" && "$programs/stored_runs" "$1"); }
    began=$(date +%s%N)
    "$programs/../gptl" history "$folder"/* >"$GPTL_OUTPUT_DIR/history.txt"
    echo $((($(date +%s%N) - began) / 1000000))
    grep -q '^1 change ' "$GPTL_OUTPUT_DIR/history.txt"
}

group_history() {
    local many few
    many=$(history_ms 1000)
    few=$(history_ms 100)
    echo "history_ms $many $(parsing_ms "$GPTL_OUTPUT_DIR"/runs-1000/*)"
    echo "history_growth_ms $many $few"
}
