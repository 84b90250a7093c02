"""What `myopia fit` says of a key: which traits the model cannot see."""

from myopia.records import FitSummary, TraitScore


def fit_account(summary: FitSummary) -> str:
    lines = ["How often the model's answer is one that the table allows, on the images of the fit:"]
    for trait in sorted(filter(lambda trait: trait.asked, summary.traits), key=_reliability):
        lines.append(f"{_reliability(trait):6.0%}  {trait.question}")
    return "\n".join(lines)


def _reliability(trait: TraitScore) -> float:
    return sum(trait.allowed.values()) / sum(trait.asked.values())
