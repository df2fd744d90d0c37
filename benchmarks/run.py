"""Run the benchmark: `python benchmarks/run.py [TOPIC ...]`. It exits with 1 if a target is missed."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path


def main(topics: list[str]) -> int:
    modules = [path.stem for path in sorted(Path(__file__).parent.glob("*.py"))]
    known = {name: module for name in modules if hasattr(module := import_module(name), "measure")}
    if unknown := set(topics) - set(known):
        print(f"No such topic: {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| job | measured | target | met |\n|---|---|---|---|")
    all_met = True
    for topic in topics or known:
        for finding in known[topic].measure():
            print(
                f"| {finding.job} | {finding.measured} | {finding.target} | {'yes' if finding.met else 'NO'} |",
                flush=True,
            )
            all_met &= finding.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
