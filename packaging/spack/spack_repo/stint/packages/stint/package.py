from pathlib import Path

from spack_repo.builtin.build_systems.autotools import AutotoolsPackage

from spack.package import conflicts, depends_on, extends, license, variant, version


class Stint(AutotoolsPackage):
    """A region timer for MPI, threads and GPUs, with the interface of GPTL."""

    # The checkout that this recipe lies in.
    git = Path(__file__).resolve().parents[6].as_uri()

    license("BSD-3-Clause")

    version("main", branch="main")

    variant("mpi", default=True, description="The summary over ranks, and the MPI wrappers")
    variant("fortran", default=True, description="The Fortran module and library")
    variant("command", default=True, description="The commands of gptl that read profiles")
    variant("libdw", default=True, description="Names for all instrumented functions")
    variant("papi", default=False, description="Hardware counters")
    variant("cuda", default=False, description="GPU time and NVTX")
    variant("python", default=False, description="The Python module")

    depends_on("c", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("autoconf", type="build")
    depends_on("automake", type="build")
    depends_on("libtool", type="build")
    depends_on("m4", type="build")

    depends_on("mpi", when="+mpi")
    depends_on("yajl", when="+command")
    depends_on("zlib-api", when="+command")
    depends_on("elfutils", when="+libdw")
    depends_on("papi", when="+papi")
    depends_on("cuda@12:", when="+cuda")
    extends("python@3.10:", when="+python")

    conflicts("platform=darwin", msg="Stint runs on Linux")

    def configure_args(self) -> "list[str]":
        arguments = self.enable_or_disable("fortran") + self.with_or_without("libdw")
        arguments += self.with_or_without("yajl", variant="command")
        arguments += self.with_or_without("papi", activation_value="prefix")
        arguments += self.with_or_without("cuda", activation_value="prefix")
        arguments += self.with_or_without("mpi")
        arguments += self.with_or_without("python", activation_value=lambda _: self.spec["python"].command.path)
        if self.spec.satisfies("+mpi"):
            arguments.append(f"MPICC={self.spec['mpi'].mpicc}")
        if self.spec.satisfies("+mpi+fortran"):
            arguments.append(f"MPIFC={self.spec['mpi'].mpifc}")
        return arguments
