"""The cost of a region in Python, beside that of two bare readings of time.perf_counter."""

import time
import timeit

import gptl

ROUNDS, PAIRS = 60, 20000


@gptl.region
def decorated() -> None:
    pass


CASES = {
    "base": "time.perf_counter(); time.perf_counter()",
    "python_with": "with gptl.region('phys_column_step'): pass",
    "python_start_stop": "gptl.start('phys_column_step'); gptl.stop('phys_column_step')",
    "python_decorated": "decorated()",
}

names = {"decorated": decorated, "gptl": gptl, "time": time}
timers = {name: timeit.Timer(code, globals=names) for name, code in CASES.items()}
rounds = [{name: timer.timeit(PAIRS) * 1e9 / PAIRS for name, timer in timers.items()} for _ in range(ROUNDS)]
best = {name: min(figures[name] for figures in rounds) for name in CASES}
base = best.pop("base")
for name, figure in best.items():
    print(f"{name} {figure:.2f} {base:.2f}")
