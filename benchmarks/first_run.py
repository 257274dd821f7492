"""How long `python3 start.py --help` takes in a fresh clone, with empty caches.

Run: python3 benchmarks/first_run.py --baseline CHECKOUT
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def first_run(checkout):
    with TemporaryDirectory() as scratch:
        clone, caches = Path(scratch, "clone"), Path(scratch, "caches")
        subprocess.run(["git", "clone", "--quiet", checkout, clone], check=True)
        env = os.environ | {f"{tool}_CACHE_DIR": str(caches / tool) for tool in ("PIP", "UV")}
        start = time.perf_counter()
        command = [sys.executable, "start.py", "--help"]
        subprocess.run(command, cwd=clone, env=env, check=True, capture_output=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, required=True, help="a checkout to compare with")
    before, now = map(
        first_run, (parser.parse_args().baseline, Path(__file__).resolve().parents[1])
    )
    print(f"baseline {before:.1f} s, this one {now:.1f} s: {before / now:.1f} times (target: 3)")
