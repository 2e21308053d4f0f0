#!/usr/bin/env bash
# The zoo's host in Python. It is "linked" when only its import brings the library.
# shellcheck source=ctests/zoo/harness.sh
. "${srcdir:?}/ctests/zoo/harness.sh"
# shellcheck source=python/tests/harness.sh
. "$source/python/tests/harness.sh"
once_is_enough "this test"
need_python asyncio
export PYTHONPATH=$build/python/site

{ echo "#!$(command -v "$python")" && cat "$here/host.py"; } >host
chmod +x host
program() {
    echo ./host
}
linkings='preloaded linked'
features=${features/hooks no yes/hooks no}
visit 'habit plain threads children tasks wanderer' 'ending return exit jump term crash'
