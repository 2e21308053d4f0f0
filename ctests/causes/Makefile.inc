TESTS += ctests/causes/planted.sh
EXTRA_DIST += ctests/causes/planted.sh ctests/causes/planted.c
