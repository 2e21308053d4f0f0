# Writes wrappers, or the entries that lead to them, from calls.table.
# usage: awk -v language=c|fortran|entries -f generate.awk calls.table
# The C wrappers are compiled against mpi.h, which so checks each line of the table.

function trim(text) {
    sub(/^ +/, "", text)
    sub(/ +$/, "", text)
    return text
}

function has(flags, letter) {
    return index(flags, letter) > 0
}

function mentions(text, word) {
    return (" " text " ") ~ ("[^a-z_]" word "[^a-z_]")
}

# Every compiler's descriptor of an array begins with the array's address.
function address_of(buffer) {
    return has_descriptors ? "*(void **)" buffer : buffer
}

# An argument as the rules see it.
function neutral(name, is_large,    what, in_c) {
    what = kind[name]
    in_c = language == "c"
    if (what == "number") return in_c ? name : (is_large && large_type[name] == "MPI_Count" ? "*(MPI_Count *)" : "*(MPI_Fint *)") name
    if (what == "output") return "*(int *)" name
    if (what == "indices") return name
    if (what == "buffer") return in_c ? name " == MPI_IN_PLACE" : "stint_is_fortran_in_place(" address_of(name) ")"
    if (what == "counts") return "(struct counts){" name ", " (is_large ? "true" : "false") "}"
    if (what == "handle") return "(struct array){" (in_c ? "&" name ", false}" : name ", true}")
    if (what == "address") return "&" name
    if (what == "handles") return "(struct array){" name ", " (in_c ? "false" : "true") "}"
    return in_c ? name : "PMPI_" what "_f2c(*(MPI_Fint *)" name ")"
}

# A rule with its parameters replaced, and its functions prefixed.
function expand(rule, is_large,    done, word) {
    done = ""
    while (match(rule, /[A-Za-z_][A-Za-z_0-9]*/)) {
        word = substr(rule, RSTART, RLENGTH)
        done = done substr(rule, 1, RSTART - 1)
        rule = substr(rule, RSTART + RLENGTH)
        done = done (rule ~ /^\(/ ? "stint_" word : word in kind ? neutral(word, is_large) : word)
    }
    return done rule
}

function put_completion_start(parameters, count,    requests, statuses) {
    requests = mentions(parameters, "requests") ? "requests" : \
        mentions(parameters, "request") ? "request" : "arequest"
    statuses = mentions(parameters, "statuses") ? "statuses" : "status"
    print "    struct completion completion;"
    print "    const int followed = stint_completion_begin(&completion, " count ", " neutral(requests) ");"
    print "    if (followed > 0)"
    print "        " statuses " = stint_completion_statuses(&completion, " neutral(statuses) ", " \
        (statuses == "status" ? 1 : count) ");"
}

function buffer_or_null(parameters, name) {
    return mentions(parameters, name) ? "(" neutral(name) ") ? NULL : " address_of(name) : "NULL"
}

function put_rule(flags, parameters, rule, is_large,    request, counted, asks_devices) {
    asks_devices = takes_buffer(parameters) && !is_quick
    request = mentions(rule, "request") ? neutral("request") : "(struct array){NULL, false}"
    rule = expand(rule, is_large)
    if (has(flags, "n")) {
        print "    if (result == MPI_SUCCESS)\n        " rule ";"
        return
    }
    counted = has(flags, "f") ? "&plan" : "traffic"
    sub(/\(/, "(" (has(flags, "f") ? "\\" : "") counted ", ", rule)
    print "    if (LIKELY(result == MPI_SUCCESS" (has(flags, "a") ? "" : " && traffic") ")) {"
    if (has(flags, "f"))
        print "        struct traffic plan = {.generation = 0};"
    if (asks_devices) {
        print "        const bool sees_devices = stint_sees_devices();"
        print "        if (UNLIKELY(sees_devices))\n            stint_device_before(" counted ");"
    }
    print "        " rule ";"
    if (asks_devices)
        print "        if (UNLIKELY(sees_devices))\n            stint_device_after(" counted ", " \
            buffer_or_null(parameters, "sendbuf") ", " buffer_or_null(parameters, "recvbuf") ", " request ");"
    if (has(flags, "f"))
        print "        stint_prepare_fixed(&plan, " neutral("request") ");"
    print "    }"
}

function put_untimed_body(flags, parameters, rule, before, forward) {
    if (before != "")
        print "    " expand(before) ";"
    print "    " forward
    if (rule != "")
        put_rule(flags, parameters, rule)
}

# The communicator's handle is not converted, since that may be a call into MPI.
function put_envelope(position, role, peer, tag) {
    print "    stint_address_to(traffic, " position ", (struct envelope){ENVELOPE_" role ", " \
        (language == "c" ? "stint_comm_key(comm)" : "*(uint32_t *)comm") ", " expand(peer ", " tag) "});"
}

function put_envelopes(parameters,    sends) {
    sends = mentions(parameters, "dest")
    if (sends)
        put_envelope(0, "TO", "dest", "tag")
    if (mentions(parameters, "source"))
        put_envelope(sends, "FROM", "source", sends ? "recvtag" : "tag")
    else if (mentions(parameters, "root"))
        put_envelope(0, "ROOTED", "root", 0)
    else if (!sends)
        put_envelope(0, "COLLECTIVE", 0, 0)
}

function put_function(name) {
    print "    static struct mpi_function function = {\"MPI_" name "\", 0};"
    print "    struct mpi_function *const timed = &function;"
}

# `forward` is the real call, which leaves its code in `result`.
function put_body(name, flags, parameters, rule, before, is_large, forward, binding) {
    if (has(flags, "u")) {
        put_untimed_body(flags, parameters, rule, before, forward)
        return
    }
    put_function(name)
    print "    const struct call_origin origin = stint_origin();"
    put_steps_before(name, flags, before, is_large)
    put_timed_call(flags, parameters, rule, is_large, forward, binding)
}

function put_steps_before(name, flags, before, is_large) {
    if (has(flags, "s")) {
        sub(/_c$/, "", name)
        print "    static struct mpi_function sync_function = {\"sync_" name "\", 0};"
        print "    if (UNLIKELY(stint_syncs_collectives()))"
        print "        stint_sync_collective(&sync_function, " neutral("comm") ", origin);"
    }
    if (before != "")
        print "    " expand(before, is_large) ";"
}

function put_timed_call(flags, parameters, rule, is_large, forward, binding,    parts) {
    if (rule ~ /^complete/) {
        split(substr(rule, 10, length(rule) - 10), parts, ", ")
        put_completion_start(parameters, expand(parts[1]))
    } else if (mentions(rule, "status")) {
        print "    MPI_Status own_status;"
        print "    status = stint_status_or(" neutral("status") ", &own_status);"
    }

    # A copy for each case spares the quick way all further tests of it.
    if (is_quick && rule ~ /^complete/) {
        print "    if (LIKELY(followed > 0)) {"
        put_call_and_rule(flags, parameters, rule, is_large, forward, binding, parts)
        print "    return result;\n    }"
    }
    put_call_and_rule(flags, parameters, rule, is_large, forward, binding, parts)
}

# `parts` has the arguments of the rule `complete`.
function put_call_and_rule(flags, parameters, rule, is_large, forward, binding, parts,    is_posted, counts) {
    is_posted = has(flags, "i") && mentions(parameters, "request")
    counts = is_posted || flags ~ /[yo]/ || (rule != "" && !has(flags, "n") && !has(flags, "f"))
    print "    " (is_quick ? "stint_quick_begin(self, timed, traffic);" : "struct traffic *traffic = stint_wrap_begin(timed, origin);")
    if (rule ~ /^complete/)
        print "    stint_completion_address(&completion, followed, traffic);"
    else if (mentions(parameters, "comm") && !mentions(parameters, "request"))
        put_envelopes(parameters)
    print "    " forward
    if (has(flags, "l") && language == "c")
        print "    if (followed > 0)\n        result = stint_completion_result(&completion, result);"
    print "    " (counts ? "traffic = " : "") (is_quick ? "stint_quick_end" : "stint_wrap_end") "(timed, traffic);"

    if (rule ~ /^complete/) {
        print "    if (followed > 0)"
        print "        stint_completion_end(&completion, followed, " (language == "c" ? "false" : "true") \
            ", traffic, result, stint_has_outputs(result) ? (" \
            expand(parts[2]) ") : 0, " expand(parts[3]) ", " \
            (language == "c" ? 0 : binding == "f08" ? "stint_f08_index_base()" : 1) ");"
    } else if (rule != "") {
        put_rule(flags, parameters, rule, is_large)
    }
    if (flags ~ /[yo]/)
        print "    if (stint_has_groups && LIKELY(" (language == "c" ? "result" : "*ierror") " == MPI_SUCCESS))\n        " \
            "stint_after_collective(" neutral("comm") ", " (has(flags, "y") ? "SYNCHRONISING" : "LOOSE") ", traffic);"
    if (is_posted)
        print "    if (LIKELY(" (language == "c" ? "result" : "*ierror") " == MPI_SUCCESS && traffic))\n        " \
            expand("post_collective(traffic, comm, request)") ";"
}

# The general way gets the origin's address, so that its call is no jump, and stacks show MPI's name.
function put_c_with_quick_way(name, flags, parameters, rule, before, typed, passed, real) {
    print "\nstatic NOINLINE int general_" name "(" typed ", struct mpi_function *timed, const struct call_origin *from)\n{"
    print "    const struct call_origin origin = *from;"
    put_steps_before(name, flags, before)
    put_timed_call(flags, parameters, rule, 0, "int result = " real)
    print "    return result;\n}"

    print "\nEXPORT int MPI_" name "(" typed ")\n{"
    put_function(name)
    print "    struct thread *self = stint_exported_self;"
    print "    struct traffic *traffic = stint_quick_site(self, timed, " (takes_buffer(parameters) ? "true" : "false") ");"
    print "    if (UNLIKELY(!traffic)) {"
    print "        if (stint_is_inside_mpi())\n            return " real
    print "        const struct call_origin origin = stint_origin();"
    print "        return general_" name "(" passed ", timed, &origin);\n    }"
    is_quick = 1
    put_timed_call(flags, parameters, rule, 0, "int result = " real)
    is_quick = 0
    print "    return result;\n}"
}

function put_c(name, flags, parameters, rule, before, is_large,    words, count, i, typed, passed, real) {
    count = split(parameters, words, " ")
    for (i = 1; i <= count; i++) {
        typed = typed (i > 1 ? ", " : "") (is_large ? large_type[words[i]] : type[words[i]]) " " words[i]
        passed = passed (i > 1 ? ", " : "") words[i]
    }
    real = "NEXT(MPI_" name ", PMPI_" name ")(" passed ");"
    if (has(flags, "q") && !is_large) {
        put_c_with_quick_way(name, flags, parameters, rule, before, typed, passed, real)
        return
    }
    if (has(flags, "v"))
        print "\nEXPORT int any_" name "(" typed ") __asm__(\"MPI_" name "\");"
    print "\nEXPORT int " (has(flags, "v") ? "any_" : "MPI_") name "(" typed ")\n{"
    if (!has(flags, "u"))
        print "    if (stint_is_inside_mpi())\n        return " real
    put_body(name, flags, parameters, rule, before, is_large, "int result = " real)
    print "    return result;\n}"
}

# Arguments go on to MPI's own Fortran binding as they came, sentinels and all.
function put_fortran(name, flags, parameters, rule, before, binding, ending, is_large,
                     words, count, i, typed, passed, lengths, typed_lengths, symbol, real) {
    count = split(parameters, words, " ")
    for (i = 1; i <= count; i++) {
        typed = typed "void *" words[i] ", "
        passed = passed words[i] ", "
        if (kind[words[i]] == "text") {
            typed_lengths = typed_lengths ", size_t " words[i] "_length"
            lengths = lengths ", " words[i] "_length"
        }
    }
    symbol = tolower(name)
    sub(/_c$/, "", symbol)
    real = (binding == "f08" && has(flags, "w") ? "NEXT_IF_WEAK(" : "NEXT_FORTRAN(") symbol ending ")"
    print "\nFORTRAN_WRAPPER_" toupper(binding) "(" symbol ending ", " \
        (binding != "f08" ? toupper(symbol ending) : has(flags, "w") ? "WEAK" : takes_buffer(parameters) ? "F08_BUFFER_LINKAGE" : "EXPORT") \
        ", (" typed "MPI_Fint *ierror" typed_lengths "))\n{"
    print "    MPI_Fint own_error = MPI_SUCCESS;\n    ierror = ierror ? ierror : &own_error;"
    if (!has(flags, "u"))
        print "    if (stint_is_inside_mpi()) {\n        " real "(" passed "ierror" lengths ");\n        return;\n    }"
    put_body(name, flags, parameters, rule, before, is_large,
             real "(" passed "ierror" lengths ");" (rule == "" ? "" : "\n    const int result = *ierror;"), binding)
    print "}"
}

function takes_buffer(parameters) {
    return mentions(parameters, "sendbuf") || mentions(parameters, "recvbuf")
}

# These are the names that Open MPI 6 has for mpi_f08 and the module mpi.
function put_descriptor_forms(name, flags, parameters, rule, before) {
    has_descriptors = 1
    print "\n#if WRAPS_DESCRIPTORS"
    put_fortran(name, flags, parameters, rule, before, "f08", "_f08ts")
    put_fortran(name, flags, parameters, rule, before, "f08", "_fts")
    if (has(flags, "c")) {
        print "\n#if OMPI_MAJOR_VERSION >= 6"
        put_fortran(name "_c", flags, parameters, rule, before, "f08", "_c_f08ts", 1)
        print "#endif"
    }
    print "#endif"
    has_descriptors = 0
}

# The last two arguments of the macros in entries/entry.h.
function as_words(count,    i, typed, passed) {
    for (i = 1; i <= count; i++) {
        typed = typed (i > 1 ? ", " : "") "word a" i
        passed = passed (i > 1 ? ", " : "") "a" i
    }
    return "(" (count ? typed : "void") "), (" passed ")"
}

function put_entry(symbol, count) {
    print "ENTRY(" symbol ", " symbol ", " as_words(count) ")"
}

# Every spelling that any MPI has. Fortran adds the error code, and the length of each text.
function put_entries(name, flags, parameters,    words, count, fortran_count, i, symbol) {
    count = split(parameters, words, " ")
    fortran_count = count + 1
    for (i = 1; i <= count; i++)
        fortran_count += kind[words[i]] == "text"
    symbol = tolower(name)
    put_entry("MPI_" name, count)
    if (name ~ /^Init/)
        put_entry("PMPI_" name, count)
    if (has(flags, "c"))
        put_entry("MPI_" name "_c", count)
    print "OLD_FORTRAN_ENTRY(" symbol ", " toupper(symbol) ", " as_words(fortran_count) ")"
    put_entry("mpi_" symbol "_f08_", fortran_count)
    if (takes_buffer(parameters)) {
        put_entry("mpi_" symbol "_f08ts_", fortran_count)
        put_entry("mpi_" symbol "_fts_", fortran_count)
        if (has(flags, "c"))
            put_entry("mpi_" symbol "_c_f08ts_", fortran_count)
    }
    if (has(flags, "p")) {
        print "OLD_FORTRAN_ENTRY(" symbol "_cptr, " toupper(symbol) "_CPTR, " as_words(fortran_count) ")"
        put_entry("mpi_" symbol "_f08_large_", fortran_count)
    }
}

function put_wrappers(name, flags, parameters, rule, before) {
    if (language == "c") {
        put_c(name, flags, parameters, rule, before, 0)
        if (has(flags, "c")) {
            print "\n#if MPI_VERSION >= 4"
            put_c(name "_c", flags, parameters, rule, before, 1)
            print "#endif"
        }
        return
    }
    put_fortran(name, flags, parameters, rule, before, "old", "")
    print "\n#if " (takes_buffer(parameters) ? "WRAPS_F08_WITH_BUFFER" : 1)
    put_fortran(name, flags, parameters, rule, before, "f08", "_f08")
    print "#endif"
    if (takes_buffer(parameters))
        put_descriptor_forms(name, flags, parameters, rule, before)
    if (has(flags, "p")) {
        print "\n#ifdef OPEN_MPI"
        put_fortran(name, flags, parameters, rule, before, "old", "_cptr")
        print "#elif MPI_VERSION >= 4"
        put_fortran(name "_c", flags "w", parameters, rule, before, "f08", "_f08_large")
        print "#endif"
    }
}

function put_call(name, flags, parameters, rule, before) {
    if (language == "entries")
        put_entries(name, flags, parameters)
    if (language == "entries" || has(flags, "h"))
        return
    if (has(flags, "4"))
        print "\n#if HAS_MPI_4_CALLS"
    put_wrappers(name, flags, parameters, rule, before)
    if (has(flags, "4"))
        print "#endif"
}

function without_blocking_flags(flags) {
    gsub(/[syoq]/, "", flags)
    return flags
}

BEGIN {
    FS = "|"
    print "/* Made from calls.table by generate.awk. */"
    print "#include \"modules/mpi/" (language == "c" ? "wrappers/rules" : language == "fortran" ? "wrappers/fortran" : "entries/entry") ".h\""
    if (language == "c")
        print "\nconst char stint_c_wrappers = 0;"
}

/^#/ || /^ *$/ { next }

/^@/ {
    count = split(substr($1, 2), names, " ")
    for (n = 1; n <= count; n++) {
        kind[names[n]] = trim($2)
        type[names[n]] = trim($3)
        large_type[names[n]] = trim(NF > 3 ? $4 : $3)
    }
    next
}

{
    count = split($1, names, " ")
    for (n = 1; n <= count; n++) {
        put_call(names[n], $2, trim($3), trim($4), trim($5))
        if (has($2, "i"))
            put_call("I" tolower(names[n]), without_blocking_flags($2), trim($3) " request", trim($4), "")
        if (has($2, "r"))
            put_call(names[n] "_init", (has($2, "c") ? "c" : "") "4afw", trim($3) " info request", trim($4), "")
    }
}
