"""Threads, and processes that the program starts."""

import warnings
from pathlib import Path

import gptl
import pytest
from support import UNDER_RUN, run


def test_each_thread_has_its_own_tree(tmp_path: Path) -> None:
    rows = run(tmp_path, """
        import threading, gptl
        together = threading.Barrier(4)

        @gptl.region
        def work():
            together.wait()
            for _ in range(1000):
                with gptl.region("inner"):
                    pass

        with gptl.region("main"):
            threads = [threading.Thread(target=work) for _ in range(4)]
            [thread.start() for thread in threads]
            [thread.join() for thread in threads]
    """).rows()
    found = {path: (row["calls"], row["threads"]) for path, row in rows.items()}
    assert found == {"main": (1, 1), "work": (4, 4), "work/inner": (4000, 4)}


def work_of_children(folder: Path) -> list[tuple[str, int, int]]:
    """Returns each path with its calls and processes. It checks that the folder reads as the parent's run."""
    with pytest.warns(UserWarning, match="holds 2 runs"):
        assert [(row["path"], row["calls"]) for row in gptl.load(folder)] == [("before", 1), ("parent", 1)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        children = gptl.load(f"{folder}@2")
    assert children.document["run"]["missing_ranks"] == 0
    return [(row["path"], row["calls"], row["ranks"]) for row in children]


@pytest.mark.parametrize(("method", "launcher"), [
    ("fork", ()), ("fork", UNDER_RUN), ("spawn", ()), ("spawn", UNDER_RUN), ("forkserver", ())
])
def test_the_workers_are_a_run_of_their_own(tmp_path: Path, method: str, launcher: tuple[str, ...]) -> None:
    run(tmp_path, f"""
        import multiprocessing, signal, gptl

        def work(calls):
            for _ in range(calls):
                with gptl.region("work"):
                    pass

        def work_until_killed():
            work(2)
            signal.raise_signal(signal.SIGTERM)

        if __name__ == "__main__":
            context = multiprocessing.get_context("{method}")
            with gptl.region("before"):
                pass
            with gptl.region("parent"):
                process = context.Process(target=work, args=[2])
                process.start()
                process.join()
                killed = context.Process(target=work_until_killed)
                killed.start()
                killed.join()
                assert killed.exitcode == -signal.SIGTERM
                # Leaving the block ends the worker, in a race between a message and SIGTERM.
                with context.Pool(1) as pool:
                    pool.map(work, [1, 2])
    """, launcher)
    assert work_of_children(tmp_path) == [("work", 7, 3)]


def test_a_plain_fork_has_a_profile_only_if_it_times_something(tmp_path: Path) -> None:
    run(tmp_path, """
        import os, sys, gptl
        with gptl.region("before"):
            pass
        with gptl.region("parent"):
            for is_timing in False, True:
                if os.fork() == 0:
                    if is_timing:
                        gptl.region("child")(print)()
                    sys.exit()
                os.wait()
    """)
    assert work_of_children(tmp_path) == [("child", 1, 1)]
