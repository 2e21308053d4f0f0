"""The zoo's Python program. It takes the arguments of host.c, and times its regions only in a run with Stint."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
from typing import Any

habit, ending = sys.argv[1:3]
region: Any = contextlib.nullcontext
if "GPTL_OUTPUT_DIR" in os.environ:
    import gptl

    region = gptl.region

values = [7]


def work() -> None:
    with region("work"):
        values.append(len(values) * 31 % 1009)


async def work_in_task() -> None:
    await asyncio.sleep(0)
    work()


def step() -> None:
    if habit == "tasks":
        asyncio.run(work_in_task())
        return
    work()
    if habit == "threads":
        for _ in range(2):
            thread = threading.Thread(target=work)
            thread.start()
            thread.join()
    if habit == "children":
        values.append(subprocess.run(["sh", "-c", "exit 2"], preexec_fn=os.getpid).returncode)


if habit == "wanderer":
    os.chdir("/")
    os.environ.clear()
for number in range(6):
    with region("step"):
        step()
    if ending == "jump" and number == 2:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
            print("host: it was not interrupted")
print("host: the result is", sum(values), signal.getsignal(signal.SIGTERM), flush=True)
if ending == "exit":
    sys.exit(3)
if ending in ("term", "crash"):
    signal.raise_signal(signal.SIGTERM if ending == "term" else signal.SIGSEGV)
