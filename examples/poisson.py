"""Solves Poisson's equation on the unit square by conjugate gradients, with mpi4py and NumPy.

    mpirun -n 4 gptl run python3 poisson.py [POINTS-PER-SIDE]
    gptl report

Each rank has a band of the grid's rows.
"""

import sys
from typing import Any

import gptl
import numpy
from mpi4py import MPI

Grid = Any  # A two-dimensional array of doubles.

world = MPI.COMM_WORLD


@gptl.region("halo")
def with_halo(band: Grid) -> Grid:
    """Returns the band within a border, which holds the neighbours' rows, or zeros at the square's edge."""
    whole = numpy.pad(band, 1)
    above = world.rank - 1 if world.rank > 0 else MPI.PROC_NULL
    below = world.rank + 1 if world.rank < world.size - 1 else MPI.PROC_NULL
    world.Sendrecv(whole[1], above, recvbuf=whole[-1], source=below)
    world.Sendrecv(whole[-2], below, recvbuf=whole[0], source=above)
    return whole


@gptl.region
def laplacian(band: Grid) -> Grid:
    whole = with_halo(band)
    return 4 * band - whole[:-2, 1:-1] - whole[2:, 1:-1] - whole[1:-1, :-2] - whole[1:-1, 2:]


@gptl.region
def dot(one: Grid, other: Grid) -> float:
    total = numpy.array((one * other).sum())
    world.Allreduce(MPI.IN_PLACE, total)
    return float(total)


@gptl.region
def solve(source: Grid) -> tuple[Grid, int]:
    """Returns the solution, and the number of iterations."""
    solution, residual, direction = numpy.zeros_like(source), source.copy(), source.copy()
    norm = first_norm = dot(residual, residual)
    iterations = 0
    while norm > 1e-16 * first_norm:
        product = laplacian(direction)
        length = norm / dot(direction, product)
        with gptl.region("update"):
            solution += length * direction
            residual -= length * product
        last_norm, norm = norm, dot(residual, residual)
        with gptl.region("update"):
            direction = residual + norm / last_norm * direction
        iterations += 1
        gptl.step()
    return solution, iterations


def main() -> None:
    points = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    if points < world.size:
        sys.exit(f"{world.size} ranks need at least as many points per side")
    gptl.fact("points", points)
    spacing = 1 / (points + 1)
    x = spacing * numpy.arange(1, points + 1)
    y = numpy.array_split(x, world.size)[world.rank][:, numpy.newaxis]
    # The stencil is exact for the solution that this source has.
    solution, iterations = solve(2 * spacing**2 * (x * (1 - x) + y * (1 - y)))
    error = world.allreduce(abs(solution - x * (1 - x) * y * (1 - y)).max(), MPI.MAX)
    if world.rank == 0:
        print(f"{iterations} iterations, largest error {error:.1e}")


if __name__ == "__main__":
    main()
