"""Becomes the command gptl that pip has installed within the package. It does not import the package."""

import importlib.util
import os
import signal
import sys

# Python ignores these, and the program that `gptl run` starts must not inherit that.
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
package = importlib.util.find_spec("gptl")
if package is None or package.origin is None:
    sys.exit("gptl: this Python cannot find the package gptl, which holds the command")
command = os.path.join(os.path.dirname(package.origin), "_stint/bin/gptl")
if not os.path.exists(command):
    sys.exit(f"gptl: the package at {package.origin} hides the one that pip has installed; see PYTHONPATH")
os.execv(command, ["gptl", *sys.argv[1:]])
