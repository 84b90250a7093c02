"""What a workflow run says last."""

from collections.abc import Sequence
from pathlib import Path


def closing_summary(built: Sequence[Path], notices: Sequence[str]) -> str:
    paragraphs = []
    for path in dict.fromkeys(built):
        if path.name == "headline.txt":
            paragraphs.append(f"Study {path.parent.name}\n{path.read_text(encoding='utf-8').rstrip()}")
            paragraphs.append(f"Tables:  {path.parent / 'tables'}\nFigures: {path.parent / 'figures'}")
        elif path.name == "report.html":
            paragraphs.append(f"Report: {path}")
    return "".join(f"\n{paragraph}\n" for paragraph in [*paragraphs, *notices])
