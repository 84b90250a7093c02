"""What the benchmarks share: timing a command, and a loopback endpoint in a process of its own."""

import json
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
MYOPIA = [sys.executable, "-m", "myopia"]


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest process


def measure(command: Sequence[object], cwd: Path, may_say: str | None = None) -> Usage:
    """A command that fails ends the benchmark, unless its output holds `may_say`."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        # A process starts with its parent's peak memory, so a small one stands between.
        launcher = [sys.executable, "-S", str(HERE / "peak.py"), *map(str, command)]
        done = subprocess.run(launcher, cwd=cwd, stdout=subprocess.PIPE, stderr=output)
        output.seek(0)
        said = output.read().decode()
        if done.returncode and not (may_say and may_say in said):
            sys.exit(said[-3000:])
    cpu_seconds, kilobytes = map(float, done.stdout.split())
    return Usage(time.perf_counter() - started, cpu_seconds, kilobytes / 1000)


@dataclass(frozen=True)
class Server:
    url: str

    def take_counts(self) -> dict[str, Any]:
        with urllib.request.urlopen(f"{self.url}/counts") as response:
            return dict(json.load(response))


@contextmanager
def serving(**behaviour: object) -> Iterator[Server]:
    command = [sys.executable, str(HERE / "server.py"), json.dumps(behaviour)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        try:
            yield Server(process.stdout.readline().strip())
        finally:
            process.kill()


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
