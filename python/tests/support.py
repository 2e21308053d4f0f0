"""Runs a script in a process of its own, since a profile is written only at exit."""

import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gptl

# ctests/harness.sh names the two trees.
BUILD, SOURCE = Path(os.environ["build"]), Path(os.environ["source"])
UNDER_RUN = (str(BUILD / "gptl"), "run", "-q")


@dataclass
class Outcome:
    folder: Path
    output: str
    errors: str

    def rows(self) -> dict[str, dict[str, Any]]:
        return {row["path"]: row for row in gptl.load(self.folder / "timing.json")}

    def calls(self) -> dict[str, int]:
        return {path: row["calls"] for path, row in self.rows().items()}


def run(folder: Path, script: str, launcher: tuple[str, ...] = (), status: int = 0, is_quiet: bool = True) -> Outcome:
    """Unless it is told otherwise, this insists that the script succeeds and prints no message."""
    (folder / "script.py").write_text(textwrap.dedent(script))
    command = [*launcher, sys.executable, "script.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    assert not (is_quiet and done.stderr), done.stderr
    return Outcome(folder, done.stdout, done.stderr)
