# Whether a trace has `wanted` pieces of GPU work whose names match `work`, on `tracks` tracks, between the
# start of the region `first` and the end of the last region `last`. The two clocks may differ by `skew`
# microseconds.

function number(key,    text) {
    text = $0
    sub(".*\"" key "\":", "", text)
    return text + 0
}

!/"ph":"X"/ { next }

index($0, "\"name\":\"" first "\"") { from = number("ts") }

index($0, "\"name\":\"" last "\"") && number("ts") + number("dur") > until { until = number("ts") + number("dur") }

index($0, "\"name\":\"[GPU] " work) {
    if (!count++ || number("ts") < earliest)
        earliest = number("ts")
    if (number("ts") + number("dur") > latest)
        latest = number("ts") + number("dur")
    seen += !is_seen[number("tid")]++
}

END {
    printf "%d on %d track(s), from %.3f to %.3f us, within %.3f to %.3f\n", count, seen, earliest, latest, from, until
    exit !(count == wanted && seen >= tracks && earliest >= from - skew && latest <= until + skew)
}
