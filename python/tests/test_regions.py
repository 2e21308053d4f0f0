"""Blocks, decorators, starts and stops, steps and facts."""

from pathlib import Path
from typing import Any

import gptl
import pytest
from support import run


def test_all_forms_nest_in_one_tree_and_survive_exceptions(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import contextlib, inspect, pickle, gptl

        class Model:
            @gptl.region
            def advance(self, by: int = 1) -> int:
                "Its words."
                if by < 0:
                    raise KeyError(by)
                return by

            @gptl.region("make")
            @classmethod
            def make(cls):
                return cls()

        @gptl.region("down")
        def down(levels):
            return levels and down(levels - 1)

        with gptl.region("outer") as outer:
            assert outer.name == "outer" and pickle.loads(pickle.dumps(outer)) is outer
            assert Model.make().advance(by=2) == 2 and Model.advance.__doc__ == "Its words."
            assert str(inspect.signature(Model.advance)) == "(self, by: int = 1) -> int"
            try:
                with gptl.region("fails"):
                    Model().advance(-1)
            except KeyError:
                gptl.start("mends")
                down(99)
                gptl.stop("mends")
            with contextlib.ExitStack() as stack:
                stack.enter_context(gptl.region("stacked"))
    """)
    assert outcome.calls() == {
        "outer": 1,
        "outer/make": 1,
        "outer/Model.advance": 1,
        "outer/fails": 1,
        "outer/fails/Model.advance": 1,
        "outer/mends": 1,
        "outer/mends/down": 100,
        "outer/stacked": 1,
    }


@pytest.mark.parametrize(("ending", "status"), [("raise SystemExit(3)", 3), ("1 / 0", 1)])
def test_the_profile_is_written_however_the_script_ends(tmp_path: Path, ending: str, status: int) -> None:
    script = f"""
        import atexit, os, gptl
        atexit.register(gptl.region("last")(lambda: None))
        os.chdir("/")
        with gptl.region("work"):
            {ending}
    """
    assert run(tmp_path, script, status=status, is_quiet=False).calls() == {"work": 1, "last": 1}


def test_an_import_alone_leaves_no_file_thread_or_handler(tmp_path: Path) -> None:
    run(tmp_path, """
        import os
        def state():
            caught = [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "Threads"))]
            return caught, os.listdir("/proc/self/fd")
        before = state()
        import gptl
        assert state() == before
    """)
    assert [file.name for file in tmp_path.iterdir()] == ["script.py"]


def test_steps_and_facts_reach_the_profile(tmp_path: Path) -> None:
    run(tmp_path, """
        import gptl
        gptl.fact("cells", 64)
        for _ in range(5):
            with gptl.region("work"):
                gptl.fact("mode", "é")
            gptl.step()
    """)
    profile = gptl.load(tmp_path)
    assert profile.facts == {"cells": "64", "mode": "é"}
    assert profile.document["steps"]["count"] == 5


def test_a_stray_stop_costs_a_message_and_no_exception(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import gptl
        with gptl.region("solve"):
            gptl.stop("slove")
    """, is_quiet=False)
    assert 'cannot stop "slove"' in outcome.errors
    assert outcome.calls() == {"solve": 1}


@pytest.mark.parametrize(("name", "error", "words"), [
    (b"bytes", TypeError, "must be a str"),
    (None, TypeError, "must be a str"),
    ([], TypeError, "must be a str"),
    ("", ValueError, "1 to 4096 bytes"),
    ("é" * 2049, ValueError, "has 4098"),
    ("a\0b", ValueError, "NUL"),
    ("\ud800", UnicodeError, "surrogate"),
], ids=range(7))
def test_a_bad_name_raises(name: Any, error: type[Exception], words: str) -> None:
    for function in ("region", "start", "stop"):
        with pytest.raises(error, match=words):
            getattr(gptl, function)(name)


def test_other_bad_arguments_raise() -> None:
    wrong: Any = 3
    with pytest.raises(TypeError, match="mpi4py communicator"):
        gptl.summary(wrong)
    with pytest.raises(TypeError, match="key must be a str"):
        gptl.fact(wrong, "value")
    with pytest.raises(TypeError, match="function or a method"):
        gptl.region("class")(dict)
    with pytest.raises(TypeError):
        gptl.Region.__enter__(wrong)
    with pytest.raises(TypeError):
        gptl.Region()
