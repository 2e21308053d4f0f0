"""Reads profiles. The command `gptl report` does the reading, so both accept the same files."""

import os
import re
import warnings
from collections.abc import Iterator
from typing import Any

from . import _gptl

Cell = str | int | float | None


class ProfileError(Exception):
    """A profile cannot be read. The message says why."""


class Profile(list[dict[str, Any]]):
    """A list of records, one for each row of `gptl report -f csv`."""

    def __init__(self, columns: list[str], rows: list[list[Cell]], document: dict[str, Any]) -> None:
        super().__init__(dict(zip(columns, row)) for row in rows)
        self.columns = columns
        self.document = document
        """The whole profile, in the format of timing.json."""
        self.facts: dict[str, str] = {fact["key"]: fact["value"] for fact in document.get("facts", [])}

    def to_pandas(self) -> Any:
        """Returns the records as a pandas.DataFrame."""
        import pandas

        return pandas.DataFrame(list(self), columns=self.columns)


def load(path: str | os.PathLike[str] = ".", *more: str | os.PathLike[str], view: str = "tree") -> Profile:
    """Reads a folder or a file, or merges the files of several ranks, as `gptl report` does.

    The view is any that `gptl report --view` has as CSV, such as "flat" or "findings".
    """
    import json

    paths = [os.fspath(each) for each in (path, *more)]
    table, cautions = _report("--format", "csv", "--view", view, "--", *paths)
    document, _ = _report("--format", "json", "--", *paths)
    if cautions:
        warnings.warn(cautions, stacklevel=2)
    headings, *rows = _rows_of(table)
    return Profile([str(heading) for heading in headings], rows, json.loads(document))


def _command() -> str:
    """Prefers the command that pip has put in this package, and then the one beside the library."""
    libraries = os.path.dirname(os.path.realpath(_gptl.library_path()))
    for folder in (f"{os.path.dirname(__file__)}/_stint/bin", f"{libraries}/../bin", f"{libraries}/.."):
        if os.path.isfile(f"{folder}/gptl"):
            return f"{folder}/gptl"
    return "gptl"


def _report(*arguments: str) -> tuple[str, str]:
    """Returns the command's output and its messages."""
    import subprocess

    # Under `gptl run` the command would itself be profiled.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GPTL_")}
    try:
        done = subprocess.run([_command(), "report", *arguments], capture_output=True, env=environment)
    except OSError as error:
        raise ProfileError(f"cannot run the command gptl, which reads profiles: {error}") from None
    messages = re.sub(r"(?m)^gptl: ", "", done.stderr.decode(errors="replace")).strip()
    if done.returncode != 0:
        raise ProfileError(messages or f"gptl report ended with status {done.returncode}")
    return done.stdout.decode(errors="replace"), messages


def _rows_of(table: str) -> Iterator[list[Cell]]:
    """The module csv does not tell which cells were quoted, and only that sets a name like "1" apart."""
    row: list[Cell] = []
    for quoted, bare, ending in re.findall(r'(?:("[^"]*(?:""[^"]*)*")|([^,\n]*))([,\n])', table):
        row.append(_text_of(quoted[1:-1]) if quoted else _value_of(bare))
        if ending == "\n":
            yield row
            row = []


def _text_of(cell: str) -> str:
    """Undoes what keeps a name harmless in a spreadsheet and on a terminal."""
    text = re.sub(r"^'(?= *[-=+@])", "", cell.replace('""', '"'))
    exact = re.sub(rb"\\x([0-9a-f]{2})", lambda escape: bytes([int(escape[1], 16)]), text.encode())
    return exact.decode(errors="surrogateescape")


def _value_of(cell: str) -> Cell:
    if cell.isdecimal():
        return int(cell)
    try:
        return float(cell)
    except ValueError:
        return cell or None
