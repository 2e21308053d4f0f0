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


def calls_of_children(folder: Path) -> list[dict[str, int]]:
    """Also checks that the folder reads as the parent's run."""
    runs: list[dict[str, int]] = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            while True:
                runs.append({row["path"]: row["calls"] for row in gptl.load(f"{folder}@{len(runs) + 1}")})
        except gptl.ProfileError:
            assert runs[0] == {"before": 1, "parent": 1}
    return sorted(runs[1:], key=str)


@pytest.mark.parametrize(("method", "launcher"), [("fork", ()), ("fork", UNDER_RUN), ("spawn", ()), ("forkserver", ())])
def test_each_worker_has_its_own_profile(tmp_path: Path, method: str, launcher: tuple[str, ...]) -> None:
    run(tmp_path, f"""
        import multiprocessing, gptl

        def work(calls):
            for _ in range(calls):
                with gptl.region("work"):
                    pass

        if __name__ == "__main__":
            context = multiprocessing.get_context("{method}")
            with gptl.region("before"):
                pass
            with gptl.region("parent"):
                process = context.Process(target=work, args=[2])
                process.start()
                process.join()
                # Leaving the block kills the worker.
                with context.Pool(1) as pool:
                    pool.map(work, [1, 2])
    """, launcher)
    assert calls_of_children(tmp_path) == [{"work": 2}, {"work": 3}]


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
    assert calls_of_children(tmp_path) == [{"child": 1}]
