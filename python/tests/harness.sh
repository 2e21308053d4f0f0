# shellcheck shell=bash
# For the shell tests that use Python. They source ctests/harness.sh first.
export PYTHONDONTWRITEBYTECODE=1

# need_python MODULE...: sets `python` to one that has them. The extension serves any from 3.10 on.
need_python() {
    need_no_sanitizer "Python has none"
    [[ -e ${build:?}/python/site.stamp ]] || skip "this build has no Python module"
    for python in /usr/bin/python3 "$(sed -n 's/^PYTHON = //p' "$build/Makefile")"; do
        "$python" -c 'import importlib.util, sys
sys.exit(sys.version_info < (3, 10) or not all(map(importlib.util.find_spec, sys.argv[1:])))' "$@" 2>/dev/null && return
    done
    skip "no Python here has: $*"
}
