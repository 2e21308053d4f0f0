"""Starts the library, and gives each worker of multiprocessing a profile of its own."""

import os
import sys

from . import _gptl


def attach() -> None:
    """Starts timing in this process, and prepares for the workers that it forks."""
    if _is_worker():
        _attach_worker()
        _await_worker_start()
    else:
        _gptl.attach(False)
    os.register_at_fork(after_in_child=_await_worker_start)


def _is_worker() -> bool:
    process = sys.modules.get("multiprocessing.process")
    if process is None:
        return False
    # A new interpreter imports the program's modules before it learns who its parent is.
    return process.parent_process() is not None or hasattr(process.current_process(), "_inheriting")


def _attach_worker(_: object = None) -> None:
    from multiprocessing import util

    _gptl.attach(True)
    # A forked worker ends with os._exit, which runs no exit handler of the C library.
    util.Finalize(None, _gptl.finish, exitpriority=-sys.maxsize)


def _await_worker_start() -> None:
    """A worker drops all finalizers as it starts, and then calls what has been registered here."""
    util = sys.modules.get("multiprocessing.util")
    if util is not None:
        util.register_after_fork(_gptl, _attach_worker)
