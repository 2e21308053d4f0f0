# Saves each fenced block of the manual's pages as blocks/PAGE.LINE.LABEL, where LABEL follows the fence.
FNR == 1 { page = FILENAME; sub(/.*\//, "", page) }
/^```./ { block = "blocks/" page "." sprintf("%03d", FNR) "." substr($0, 4); next }
/^```$/ { block = "" }
block { print >block }
