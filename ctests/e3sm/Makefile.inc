e3sm_scripts = ctests/e3sm/archives.sh ctests/e3sm/callers.sh ctests/e3sm/fortran.sh ctests/e3sm/regions.sh
TESTS += $(e3sm_scripts)
EXTRA_DIST += $(e3sm_scripts) ctests/e3sm/callers.F90 ctests/e3sm/harness.sh ctests/e3sm/model.F90 ctests/e3sm/regions.c
