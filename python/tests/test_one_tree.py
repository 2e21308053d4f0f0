"""Python's regions and those of compiled code share one tree, whichever of them brings the library."""

import os
import subprocess
from pathlib import Path

import gptl
import pytest
from support import BUILD, SOURCE, UNDER_RUN, run


@pytest.fixture(scope="module")
def model(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path: Path = tmp_path_factory.mktemp("model") / "libmodel.so"
    flags = ["-shared", "-fPIC", f"-I{SOURCE}/include", f"-L{BUILD}/.libs", f"-Wl,-rpath,{BUILD}/.libs", "-lgptl"]
    subprocess.run([*os.environ["CC"].split(), SOURCE / "python/tests/model.c", "-o", path, *flags], check=True)
    return path


@pytest.mark.parametrize(("first", "launcher"), [("import gptl", ()), ("", ()), ("", UNDER_RUN)])
def test_regions_go_on_while_a_model_begins_and_ends_its_run(
    tmp_path: Path, model: Path, first: str, launcher: tuple[str, ...]
) -> None:
    outcome = run(tmp_path, f"""
        {first}
        import ctypes
        model = ctypes.CDLL("{model}")
        import gptl
        with gptl.region("all"):
            assert model.model_advance() == 0
            with gptl.region("begin"):
                assert model.model_begin() == 0
            for _ in range(3):
                with gptl.region("step"):
                    assert model.model_advance() == 0
            assert model.model_end() == 0
            with gptl.region("after"):
                pass
    """, launcher)
    assert outcome.calls() == {
        "all": 1, "all/dynamics": 1, "all/begin": 1, "all/step": 3, "all/step/dynamics": 3, "all/after": 1
    }
    assert not any("open" in row for row in gptl.load(tmp_path).document["paths"])
    assert "step" in (tmp_path / "model.txt").read_text()


def test_either_language_may_stop_a_region_or_reset_it(tmp_path: Path, model: Path) -> None:
    outcome = run(tmp_path, f"""
        import ctypes, gptl
        library = ctypes.CDLL("{model}")
        with gptl.region("reset"):
            library.GPTLreset()
        for _ in range(100):
            gptl.start("from Python")
            library.GPTLstop(b"from Python")
            library.GPTLstart(b"from C")
            gptl.stop("from C")
        library.GPTLinitialize()
        with gptl.region("last"):
            library.GPTLdisable()
            with gptl.region("last"):
                library.GPTLenable()
            library.model_advance()
    """)
    assert outcome.calls() == {"reset": 0, "from Python": 100, "from C": 100, "last": 1, "last/dynamics": 1}
