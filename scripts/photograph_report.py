"""Retake docs/report.png: the starter study's tree explorer, at the question that loses the most images."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from chromium import Reader, launched  # noqa: E402


def main():
    with tempfile.TemporaryDirectory() as folder:
        build = ["report", "--cores", "2", "--directory", folder, "--config", "study=starter"]
        subprocess.run([sys.executable, "-m", "snakemake", *build], cwd=ROOT, check=True)
        with launched() as browser:
            report = Path(folder, "results/starter/report.html")
            reader = Reader(browser, report, width=1360, height=900, device_scale_factor=1.5)
            reader.visit("overview?dataset=starter-fashion")
            reader.click(".costly")
            reader.page.mouse.move(0, 0)
            reader.page.screenshot(path=ROOT / "docs" / "report.png")


if __name__ == "__main__":
    main()
