"""What a workflow run says last."""

from collections.abc import Collection

from myopia.study.planning.paths import Layout
from myopia.study.planning.plan import Plan


def closing_summary(plan: Plan, targets: Collection[str]) -> str:
    paragraphs = []
    for study in plan.config.study:
        layout = Layout(study, plan.root)
        if "tables" in targets:
            paragraphs.append(f"Study {study}\n{layout.headline.read_text(encoding='utf-8').rstrip()}")
            paragraphs.append(f"Tables:  {layout.folder / 'tables'}\nFigures: {layout.folder / 'figures'}")
        if "report" in targets:
            paragraphs.append(f"Report: {layout.report}")
    return "".join(f"\n{paragraph}\n" for paragraph in [*paragraphs, *plan.notices])
