TESTS += ctests/modules/sample/module.sh
EXTRA_DIST += ctests/modules/sample/module.sh ctests/modules/sample/description.c ctests/modules/sample/prelude.c
