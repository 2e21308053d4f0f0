# Prints few rows in which every two values of different factors meet.
# usage: awk -v seed=N -f pairs.awk, with a line "FACTOR VALUE..." for each factor.
# A row reads "FACTOR=VALUE ...".

# The minimal standard generator, since each awk has a rand() of its own.
function below(limit) {
    seed = seed * 16807 % 2147483647
    return seed % limit
}

function new_pairs(row,    a, b, count) {
    for (a = 1; a < factors; a++)
        for (b = a + 1; b <= factors; b++)
            count += !((a, row[a], b, row[b]) in met)
    return count
}

# Of some random rows that have this pair, prints the one with the most that are new.
function cover(first, first_value, second, second_value,    try, a, b, row, best, most, line) {
    for (try = 0; try < 40; try++) {
        for (a = 1; a <= factors; a++)
            row[a] = a == first ? first_value : a == second ? second_value : 1 + below(levels[a])
        if (new_pairs(row) <= most)
            continue
        most = new_pairs(row)
        for (a = 1; a <= factors; a++)
            best[a] = row[a]
    }
    for (a = 1; a <= factors; a++) {
        line = line (a > 1 ? " " : "") name[a] "=" value[a, best[a]]
        for (b = a + 1; b <= factors; b++)
            met[a, best[a], b, best[b]] = 1
    }
    print line
}

{
    name[++factors] = $1
    levels[factors] = NF - 1
    for (i = 2; i <= NF; i++)
        value[factors, i - 1] = $i
}

END {
    for (x = 1; x < factors; x++)
        for (y = x + 1; y <= factors; y++)
            for (i = 1; i <= levels[x]; i++)
                for (j = 1; j <= levels[y]; j++)
                    if (!((x, i, y, j) in met))
                        cover(x, i, y, j)
}
