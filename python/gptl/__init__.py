"""Stint, a region timer for parallel programs.

    with gptl.region("solve"):
        ...

The profile is written when the process exits. `gptl report` shows it, and gptl.load reads it.
"""

import sys
from typing import Protocol

try:
    from . import _gptl
except ImportError as error:
    if "libgptl" not in str(error) and "stint_" not in str(error):
        raise
    raise ImportError(
        f"the module gptl needs the libgptl of its own release of Stint ({error}). "
        "If `gptl run` or an extension brings another, install the module from that release."
    ) from None

from . import _processes, _regions
from ._gptl import Region, region, start, step, stop
from ._profiles import Profile, ProfileError, load

__all__ = ["Profile", "ProfileError", "Region", "fact", "load", "region", "start", "step", "stop", "summary"]
__version__: str = _gptl.version


class _Communicator(Protocol):
    def py2f(self) -> int: ...


def fact(key: str, value: object) -> None:
    """Attaches str(value) to the profile, in place of an earlier fact with that key."""
    _gptl.set_fact(key, str(value))


def summary(comm: _Communicator) -> bool:
    """Merges the ranks of an mpi4py communicator into timing.json and timing.summary.

    All its ranks must call this. It returns False if it failed, and standard error then says why.
    """
    if not hasattr(comm, "py2f"):
        raise TypeError(f"a summary needs an mpi4py communicator, not {type(comm)}")
    # MPI would abort in py2f if it were not running. The library then refuses any handle, and says why.
    mpi = sys.modules.get("mpi4py.MPI")
    is_running = mpi is None or (mpi.Is_initialized() and not mpi.Is_finalized())
    return _gptl.summarise(comm.py2f() if is_running else 0)


_regions.complete_region_type()
_processes.attach()
