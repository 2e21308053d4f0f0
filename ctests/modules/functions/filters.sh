#!/usr/bin/env bash
# Choosing functions by name, file, library and depth.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
build_named "$CC" -O1
GPTL_EXCLUDE='library:named, library: *one*' run ./named ./libone.so
paths_are 'in_library 1' 'in_library/'"$(sed -n 's/^in_library.\(.*\) 1$/\1/p' paths)"' 1'
GPTL_INCLUDE='main,in_o*' run ./named
paths_are 'main 1' 'main/in_other_file 1'
has_libdw || exit 0

GPTL_EXCLUDE='helper,in_lib*' run ./named
paths_are 'main 1' 'main/twice 1' 'main/in_other_file 1' 'main/in_other_file/twice 3' 'main/hidden 1'
GPTL_INCLUDE='file:functions/other_*.c,library:libtwo.so' GPTL_EXCLUDE=entry run ./named ./libone.so ./libtwo.so
paths_are 'in_other_file 1' 'in_other_file/helper@other_file.c 3' 'other 1'
GPTL_FUNCTION_DEPTH=2 run ./named
paths_are 'main 1' 'main/helper@named.c 1' 'main/in_other_file 1' 'main/in_library 1'

printf '\xef\xbb\xbf# Mine.\r\n\r\n  EXCLUDE\tin_*  \r\nexclude file:*.h\rdepth 2' >filter
GPTL_FILTER_FILE=filter run ./named
paths_are 'main 1' 'main/helper@named.c 1' 'main/helper@other_file.c 3' 'main/hidden 1'
[[ ! -s messages ]] || fail "$(<messages)"

printf 'exclude\nexclde main\ndepth x\ndepth 1\n\0exclude main\n' >filter
GPTL_FILTER_FILE=filter GPTL_FUNCTION_DEPTH=-1 run ./named
paths_are 'main 1'
for text in 'filter, line 1: "exclude" is ignored' 'line 2: "exclde main"' 'line 3' 'line 5: the rest' \
    'GPTL_FUNCTION_DEPTH="-1"'; do
    contains messages "$text"
    contains timing.000000 "$text"
done
GPTL_FILTER_FILE=nowhere run ./named
contains messages 'GPTL_FILTER_FILE="nowhere" is ignored: No such file'
has_path 'main/in_library/hidden 1'
