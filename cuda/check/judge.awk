# Sets a profile against what a program expects.  usage: awk -f judge.awk PROFILE EXPECTATIONS
# An expectation is PATH|FIELD|LEAST|MOST. A path is names joined by ">", and may end in ">*" for the sum
# over its children; "run" and "gpus" are those members of the profile. A field is a member or a metric. If it
# ends in "?", its absence counts as 0.

function member(line, field) {
    if (!match(line, "\"" field "\": ?([{]\"value\":)?[0-9.e+-]+"))
        return "missing"
    line = substr(line, RSTART, RLENGTH)
    sub(/.*: ?/, "", line)
    return line + 0
}

function value_of(wanted, field,    i, sum) {
    if (wanted == "run" || wanted == "gpus")
        return member(text["\"" wanted "\":"], field)
    sum = "missing"
    for (i = 0; i < count; i++)
        if ((path[i] == wanted || above[i] "*" == wanted) && member(row[i], field) != "missing")
            sum += member(row[i], field)
    return sum
}

BEGIN { FS = "|"; count = 0 }

NR == FNR {
    if (match($0, /^"[a-z_]+":/))
        section = substr($0, 1, RLENGTH)
    if (section ~ /^"(run|gpus)"/)
        text[section] = text[section] $0
    else if (section ~ /^"paths"/ && match($0, /"name":"[^"]*"/)) {
        name = substr($0, RSTART + 8, RLENGTH - 9)
        above[count] = member($0, "parent") == "missing" ? "" : path[member($0, "parent")] ">"
        path[count] = above[count] name
        row[count++] = $0
    }
    next
}

NF == 4 {
    is_optional = sub(/[?]$/, "", $2)
    got = value_of($1, $2)
    if (is_optional && got == "missing")
        got = 0
    is_right = got != "missing" && got >= $3 + 0 && got <= $4 + 0
    printf "%s: %s of %s is %s (%s to %s)\n", (is_right ? "PASS" : "FAIL"), $2, $1, got, $3, $4
    judged++
    failed += !is_right
}

END { exit failed || !judged }
