# Sets the best figures of each watcher against the targets. A line of figures is that of cost.cu.

function verdict(is_met) {
    return is_met ? "met" : "MISSED"
}

NF == 3 && $1 ~ /^(none|bare|callbacks|stint)$/ {
    if (!($1 in launch) || $2 < launch[$1])
        launch[$1] = $2
    if (!($1 in kernel) || $3 < kernel[$1])
        kernel[$1] = $3
}

END {
    if (!(launch["none"] > 0 && launch["bare"] > 0 && launch["callbacks"] > 0 && launch["stint"] > 0))
        exit 1
    printf "An empty launch takes %.0f ns, %.0f with a bare client, %.0f with its callbacks too, and %.0f with Stint.\n",
        launch["none"], launch["bare"], launch["callbacks"], launch["stint"]
    added = launch["stint"] - launch["none"]
    added_by_client = launch["callbacks"] - launch["none"]
    printf "Target %s: Stint adds %.0f ns to a launch, and the client with callbacks %.0f (at most 1.1 times that).\n",
        verdict(added <= 1.1 * added_by_client), added, added_by_client
    slower = 100 * (kernel["stint"] / kernel["none"] - 1)
    printf "Target %s: kernels of 100 us are %.2f%% slower (under 1%%; with that client, %.2f%%).\n",
        verdict(slower < 1), slower, 100 * (kernel["callbacks"] / kernel["none"] - 1)
}
