zoo_scripts = ctests/zoo/processes.sh ctests/zoo/jobs.sh ctests/zoo/teams.sh
TESTS += $(zoo_scripts)
EXTRA_DIST += $(zoo_scripts) ctests/zoo/harness.sh ctests/zoo/host.c ctests/zoo/pairs.awk
