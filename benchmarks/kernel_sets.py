"""What each set of kernels in the Windows build costs against a compile for this processor.

python -m benchmarks.kernel_sets [ROUNDS]
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from scripts.portable.start import KERNEL_SETS

MAIN = Path(__file__).parents[1] / "main.py"
NATIVE = "native"


def bench(name: str) -> dict[str, float]:
    target = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": KERNEL_SETS.get(name, "")}
    variables = os.environ | ({} if name == NATIVE else target)
    command = [sys.executable, str(MAIN), "bench", "--json"]
    result: dict[str, float] = json.loads(subprocess.check_output(command, env=variables))
    return result


def main(rounds: int) -> None:
    # The sets take turns, so that a change in the machine's pace falls on all of them.
    runs = [{name: bench(name) for name in (NATIVE, *KERNEL_SETS)} for _ in range(rounds)]
    nodes = {result["nodes"] for run in runs for result in run.values()}
    print("The searches are", "the same" if len(nodes) == 1 else f"DIFFERENT: {nodes}")
    for measure in (key for key in runs[0][NATIVE] if key.endswith("_per_second")):
        for name in KERNEL_SETS:
            ratios = [run[name][measure] / run[NATIVE][measure] for run in runs]
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{measure}, {name}: {statistics.median(ratios):.2f} of native ({spread})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
