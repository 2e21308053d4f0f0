"""Compiles the libraries, the command and the extension without the Autotools.

The lists of files are those of the ordinary build. CC, CPPFLAGS, CFLAGS, LDFLAGS and MPICC mean what they mean to
configure. MPI, PAPI, libdw and YAJL are used if their headers are found. CUDA and Fortran are left out.
"""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def _found_in(path: str, pattern: str) -> str:
    match = re.search(pattern, (ROOT / path).read_text().replace("\\\n", " "), re.MULTILINE)
    if match is None:
        sys.exit(f"{path} has nothing that matches {pattern}")
    return match[1]


VERSION = _found_in("configure.ac", r"^AC_INIT\(\[\w+\], \[(.*?)\]")


def _words(variable: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(variable, default))


def _output_of(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, cwd=ROOT)
    if done.returncode != 0:
        sys.exit(f"this failed: {textwrap.shorten(shlex.join(map(str, command)), 1000)}")
    return done.stdout


def _listed(*lists: str) -> list[str]:
    return [file for file in _output_of("sh", "src/list-sources", *lists).split() if file.endswith(".c")]


def _command_files(variable: str) -> list[str]:
    return [word for word in _found_in("src/cli/Makefile.inc", rf"^{variable} = (.*)").split() if "$" not in word]


def _mpi_flags() -> list[str]:
    """Only MPI's header is needed, since the library uses the MPI that the program brings."""
    try:
        shown = subprocess.run([*_words("MPICC", "mpicc"), "-show"], capture_output=True, text=True).stdout
    except OSError:
        return []
    return [word for word in shlex.split(shown) if word.startswith(("-I", "-D"))]


class _Builder:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.compiler = [*_words("CC", "cc"), *_words("CPPFLAGS"), *_mpi_flags(), *_words("CFLAGS", "-O2")]
        self.compiler += ["-std=gnu11", "-fPIC", "-DPIC", "-fvisibility=hidden", "-fno-plt", "-pthread"]
        self.compiler += ["-fno-tree-slp-vectorize"]  # configure.ac gives the reason.
        if not self.has("stdio.h"):
            sys.exit(f"Stint needs a C compiler, and this does not work: {shlex.join(self.compiler)}")

    def has(self, *headers: str) -> bool:
        text = "".join(f"#include <{header}>\n" for header in headers).encode()
        try:
            return subprocess.run([*self.compiler, "-E", "-"], input=text, capture_output=True).returncode == 0
        except OSError:
            return False

    def write(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text)
        return str(self.scratch / name)

    def compile(self, files: list[str], *flags: str) -> list[str]:
        def compile_one(file: str) -> str:
            path = f"{self.scratch}/{file.removeprefix(str(self.scratch)).replace('/', '-')}.o"
            own = ["-include", f"{self.scratch}/config.h", "-Iinclude", "-Isrc"]
            _output_of(*self.compiler, *own, *flags, "-c", file, "-o", path)
            return path

        # A login node has many processors, and many users.
        with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), 8)) as pool:
            return list(pool.map(compile_one, files))

    def link(self, path: Path, *inputs: str | Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        _output_of(*self.compiler, *_words("LDFLAGS"), "-Wl,--as-needed", "-o", path, *inputs, "-ldl", "-lm")

    def link_library(self, path: Path, *inputs: str | Path, search: str = "$ORIGIN") -> None:
        self.link(path, "-shared", f"-Wl,-soname,{path.name},-z,nodelete,-rpath,{search}", *inputs)


def _configuration(has_papi: bool) -> str:
    texts = {
        "PACKAGE_VERSION": VERSION,
        "STINT_INTERFACE_VERSION": _found_in("configure.ac", r"^INTERFACE_VERSION=(.*)"),
        "STINT_BINDIR_TO_LIBDIR": "../lib",
        "STINT_LIBDIR": "/usr/local/lib",
        "STINT_PAPI_LIBDIR": "",
    }
    numbers = {"_GNU_SOURCE": 1, "STINT_HAS_PAPI": int(has_papi), "STINT_USE_OPENMP": 1, "STINT_USE_PROC": 1}
    defined = {name: f'"{text}"' for name, text in texts.items()} | {name: str(n) for name, n in numbers.items()}
    return "".join(f"#define {name} {value}\n" for name, value in defined.items())


def _page() -> str:
    parts = {"html": ["src/cli/page/page.html"], "css": ["src/cli/page/page.css"], "js": _command_files("page_scripts")}
    contents = {part: b"".join((ROOT / file).read_bytes() for file in files) for part, files in parts.items()}
    return "".join(f"const char page_{part}[] = {{{','.join(map(str, text))},0}};\n" for part, text in contents.items())


def _build_command(builder: _Builder, path: Path, shared: list[str]) -> None:
    # The command takes from the shared objects only those that it needs.
    archive = builder.scratch / "shared.a"
    _output_of(*_words("AR", "ar"), "qcs", archive, *shared)
    if builder.has("yajl/yajl_parse.h", "zlib.h"):
        own = builder.compile([*_listed("command", "verdict", "no_mpi"), builder.write("page.c", _page())])
        builder.link(path, *own, archive, "-lyajl", "-lz")
    else:
        print("YAJL or zlib is missing, so gptl.load and all commands but run are left out.", file=sys.stderr)
        own = builder.compile([*_command_files("run_only_sources"), *_listed("no_mpi")], "-DSTINT_WITHOUT_YAJL")
        builder.link(path, *own, archive)


def _build_wrappers(builder: _Builder, library: Path) -> None:
    def generated(language: str) -> str:
        folder = "src/modules/mpi/wrappers"
        text = _output_of("awk", "-v", f"language={language}", "-f", f"{folder}/generate.awk", f"{folder}/calls.table")
        return builder.write(f"{language}_wrappers.c", text)

    entries = builder.compile([*_listed("entry"), generated("entries")])
    builder.link_library(library.with_name("libgptl_pmpi.so.0"), *entries, library)
    sources = [*_listed("wrapper", "fortran_wrapper", "binding"), generated("c"), generated("fortran")]
    wrappers = builder.compile(sources, "-DSTINT_WRAPPERS")
    builder.link_library(library.with_name("libgptl_first_mpi.so"), *wrappers, library)


def build(scratch: Path, package: Path) -> None:
    """Puts the extension into the package's folder, and an installation of Stint into _stint there."""
    builder = _Builder(scratch)
    python_headers = sysconfig.get_path("include")
    if not Path(python_headers, "Python.h").exists():
        sys.exit(f"Python's headers are not in {python_headers}. On Debian, install python3-dev.")
    has_mpi, has_papi = builder.has("mpi.h"), builder.has("papi.h")
    if "MPICC" in os.environ and not has_mpi:
        sys.exit(f"MPICC is {os.environ['MPICC']}, and its mpi.h cannot be found.")
    builder.write("config.h", _configuration(has_papi))

    shared = builder.compile(_listed("shared", "counter", "libdw" if builder.has("elfutils/libdwfl.h") else "no_libdw"))
    own = builder.compile(_listed("library", "papi" if has_papi else "no_papi", "mpi" if has_mpi else "no_mpi"))
    versions = (ROOT / "packaging/libgptl.map.in").read_text().replace("@PACKAGE_VERSION@", VERSION)
    # It has the soname of any other libgptl, so a process loads just one of them, and has one tree.
    library = package / "_stint/lib/libgptl.so.0"
    builder.link_library(library, *own, *shared, f"-Wl,--version-script={builder.write('libgptl.map', versions)}")
    builder.link_library(library.with_name("libgptl_kokkos.so"), *builder.compile(_listed("kokkos_tool")), library)
    if has_mpi:
        _build_wrappers(builder, library)
    _build_command(builder, package / "_stint/bin/gptl", shared)
    extension = builder.compile(["python/extension.c", "python/region.c"], "-isystem", python_headers)
    builder.link_library(package / "_gptl.abi3.so", *extension, library, search="$ORIGIN/_stint/lib")
