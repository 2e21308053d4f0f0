"""A PyTorch program that knows nothing of Stint. With an argument, it runs PyTorch's profiler too."""

import contextlib
import sys

import torch


def main() -> None:
    values = torch.zeros(1 << 20, device="cuda")
    values.add_(0)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        values.add_(1)
        values.add_(1)
    with torch.profiler.profile() if sys.argv[1:] else contextlib.nullcontext():
        with torch.cuda.nvtx.range("add"):
            for _ in range(50):
                values.add_(1)
        torch.cuda.synchronize()
    with torch.cuda.nvtx.range("graph"):
        for _ in range(10):
            graph.replay()
    print("The result is", "right" if values[0].item() == 70 else "wrong")


main()
