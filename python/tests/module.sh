#!/usr/bin/env bash
# Runs pytest on the module as it lies in the build tree.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
# shellcheck source=python/tests/harness.sh
. "$source/python/tests/harness.sh"
need_yajl
need_python pytest
PYTHONPATH=$build/python/site "$python" -m pytest -q -rs --basetemp=work "$source/python/tests"
