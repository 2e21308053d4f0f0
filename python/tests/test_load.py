"""gptl.load reads what gptl report reads."""

import gzip
import json
import warnings
from pathlib import Path

import gptl
import pytest
from support import SOURCE, run

NAMES = ["a/b", 'say "so", twice', "=1+1", "12", "nan", "two\nlines", "\\x41", "größe", "\udcff", " ", "a\u2028b"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return run(tmp_path_factory.mktemp("run"), f"""
        import gptl
        with gptl.region("all"):
            for name in {NAMES!r}:
                with gptl.region(name):
                    pass
    """).folder


def test_records_have_exact_names_and_numbers(folder: Path) -> None:
    profile = gptl.load(folder)
    assert [row["region"] for row in profile] == ["all", *NAMES]
    stored = json.loads((folder / "timing.json").read_bytes())["paths"]
    assert [(row["parent"], row["total_s"]) for row in profile] == [(row["parent"], row["total_s"]) for row in stored]
    assert [type(profile[1][column]) for column in ("calls", "total_s", "kind")] == [int, float, str]


def test_text_and_gzip_are_read_too(folder: Path, tmp_path: Path) -> None:
    (tmp_path / "-.gz").write_bytes(gzip.compress((folder / "timing.json").read_bytes()))
    assert gptl.load(tmp_path / "-.gz") == gptl.load(folder)
    assert (gptl.load(folder / "timing.000000")[0]["region"], len(gptl.load(folder, view="flat"))) == ("all", 12)


def test_every_stored_sample_is_read() -> None:
    samples = sorted(SOURCE.glob("ctests/cli/samples/**/*.json"))
    assert samples
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for sample in samples:
            assert len(gptl.load(sample)) == len(json.loads(sample.read_bytes())["paths"]), sample


def test_other_views_have_their_own_columns(folder: Path) -> None:
    assert {"kind", "seconds", "text"} <= set(gptl.load(folder, view="findings").columns)


def test_what_cannot_be_read_raises_with_the_cause(folder: Path, tmp_path: Path) -> None:
    (tmp_path / "empty").touch()
    for name, words in [("empty", "the file is empty"), ("absent", "No such file")]:
        with pytest.raises(gptl.ProfileError, match=words):
            gptl.load(tmp_path / name)
    with pytest.raises(gptl.ProfileError, match="--view"):
        gptl.load(folder, view="sideways")


def test_a_frame_has_the_same_rows(folder: Path) -> None:
    pytest.importorskip("pandas")
    profile = gptl.load(folder)
    frame = profile.to_pandas()
    assert list(frame.columns) == profile.columns
    assert frame["calls"].sum() == len(frame) == 12
