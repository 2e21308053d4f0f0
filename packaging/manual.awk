# Makes gptl(3) from the public headers, whose comments are the contract.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/`/, "", text)
    return "\\&" text
}

function put_comment(    i) {
    for (i = 1; i <= lines; i++)
        print (comment[i] == "" ? ".sp" : escaped(comment[i]))
    lines = 0
}

# A comment comes before its declarations in a header, and after them in a manual.
function end_entry() {
    if (!is_in_entry)
        return
    print ".fi\n.RS"
    put_comment()
    print ".RE"
    is_in_entry = 0
}

BEGIN {
    print ".TH GPTL 3 \"\" \"Stint " version "\"\n.nh\n.ad l\n.SH NAME\ngptl \\- time the regions of a parallel program"
    print ".SH SYNOPSIS\nLink with\n.BR \"pkg\\-config \\-\\-cflags \\-\\-libs gptl\" ."
    print "In Fortran,\n.BR \"use gptl\" :\neach function has the same name and arguments."
}

FNR == 1 {
    end_entry()
    header = FILENAME
    sub(/.*\//, "", header)
    print ".SH <" header ">"
    has_declarations = header != "gptl_scope.h"
    is_done = 0
}

is_done || /^\/\* GPTL_DIRECT_/ { next }

{ sub(/ GPTL_DIRECT_;/, ";") }

/^\/\* --- / {
    end_entry()
    gsub(/^\/\* --- | -+ \*\/$/, "")
    print ".SS " $0
    next
}

/^\/\*/ || /^ \*/ {
    end_entry()
    gsub(/^\/\* ?| ?\*\/$|^ \* ?/, "")
    comment[++lines] = $0
    next
}

/^$/ || /^#/ || /^extern "C"/ || /^}$/ {
    if (is_in_enum)
        next
    end_entry()
    if (lines)
        print ".PP"
    put_comment()
    is_done = !has_declarations
    next
}

{
    if (!is_in_entry)
        print ".PP\n.nf"
    is_in_entry = 1
    is_in_enum = /^typedef enum/ || (is_in_enum && !/^}/)
    if (is_in_enum && sub(/ *\/\* /, "\n        "))
        sub(/ \*\/$/, "")
    print (is_in_enum ? "\\&" $0 : "\\fB" escaped($0) "\\fP")
}

END {
    end_entry()
    print ".SH SEE ALSO\n.BR gptl (1)"
}
