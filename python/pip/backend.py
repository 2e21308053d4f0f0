"""The build back end that pip calls (PEP 517). It needs only Python's own library, so it works offline."""

import base64
import hashlib
import io
import shutil
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

import native
from native import ROOT, VERSION

NAME = f"gptl-{VERSION}"
TAG = "cp310-abi3-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
SOURCES = ["LICENSE", "configure.ac", "include", "packaging/libgptl.map.in", "pyproject.toml", "python", "src"]
METADATA = f"""\
Metadata-Version: 2.1
Name: gptl
Version: {VERSION}
Summary: Stint, a region timer for parallel programs with the interface of GPTL
License: BSD-3-Clause
Requires-Python: >=3.10
"""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Compiles Stint in a temporary folder, and packs it with the module."""
    wheel = f"{NAME}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        shutil.copytree(ROOT / "python/gptl", tree / "gptl", ignore=shutil.ignore_patterns("__pycache__"))
        native.build(Path(folder), tree / "gptl")
        files = {str(path.relative_to(tree)): path.read_bytes() for path in sorted(tree.rglob("*")) if path.is_file()}
    # pip puts the path of the right Python into this first line.
    files[f"{NAME}.data/scripts/gptl"] = b"#!python\n" + (ROOT / "python/pip/command.py").read_bytes()
    files |= {f"{NAME}.dist-info/{name}": content for name, content in _description().items()}
    record = f"{NAME}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.endswith("/gptl") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """Without this, pip would compile everything just to learn the name and the version."""
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir()
    for name, content in _description().items():
        (folder / name).write_bytes(content)
    return folder.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Packs what build_wheel reads."""

    def unless_built(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        name = Path(entry.name).name
        return None if name.startswith((".", "__pycache__")) or name.endswith((".o", ".lo", ".la")) else entry

    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for path in SOURCES:
            archive.add(ROOT / path, f"{NAME}/{path}", filter=unless_built)
        description = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        description.size = len(METADATA)
        archive.addfile(description, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"


def _description() -> dict[str, bytes]:
    return {
        "METADATA": METADATA.encode(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: stint\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode(),
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
    }


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
