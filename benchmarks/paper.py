"""The paper study from nothing, and with nothing to do, as multiples of `snakemake --version`.

Usage: paper.py RELEASE_FOLDER ARCHIVE_FOLDER

Run it in an environment without Snakemake's Slurm plugin, which slows the yardstick.
"""

import shutil
import statistics
import sys
from pathlib import Path

from measure import measure, scratch

from myopia import workflow_root

SNAKEMAKE = [sys.executable, "-m", "snakemake"]


def texts(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (folder / "results/paper/tables").iterdir()}


release, archive = (Path(argument).resolve() for argument in sys.argv[1:3])
options = ["-s", workflow_root() / "Snakefile", "--cores", 8, "--config", "study=paper"]
options += [f"release={release}", f"archive={archive}"]
with scratch() as work:
    builds, outputs = [], []
    measure([*SNAKEMAKE, "fetch", *options], work)
    for _ in range(2):
        shutil.rmtree(work / "results")
        builds.append(measure([*SNAKEMAKE, "tables", *options], work))
        outputs.append(texts(work))
    idle = [measure([*SNAKEMAKE, "tables", *options], work) for _ in range(3)]
    versions = [measure([*SNAKEMAKE, "--version"], work) for _ in range(5)]
unit = statistics.median(each.seconds for each in versions)
cpu_unit = statistics.median(each.cpu_seconds for each in versions)
print(f"snakemake --version: {unit:.2f} s")
print(f"from nothing: {' and '.join(f'{build.seconds / unit:.1f}' for build in builds)} times that")
print(f"nothing to do: {statistics.median(run.seconds for run in idle) / unit:.1f} times that")
ratios = (statistics.median(run.cpu_seconds for run in runs) / cpu_unit for runs in (builds, idle))
print("in CPU time over all cores: {:.1f} and {:.1f} times".format(*ratios))
print(f"largest job: {max(build.megabytes for build in builds):.0f} MB")
print(f"two builds are byte-identical: {outputs[0] == outputs[1]}")
