"""What `myopia fit` says of a key: which traits the model cannot see, and the controls of a reader."""

from collections.abc import Collection

from myopia.errors import listed
from myopia.marks import Mark
from myopia.records import FitSummary, ReaderControls


def fit_account(summary: FitSummary) -> str:
    controls, are_given = summary.controls, summary.labels == "given"
    left_out = {each.question: f"{each.left_out:10.0%}" for each in controls.traits} if controls else {}
    whose = "its class" if are_given else "the class that the model names"
    lines = [
        f"How often an image of the fit gets an answer that the table allows for {whose}, worst first:",
        f"    Read  Commonest{'  New class' * bool(left_out)}",
    ]
    traits = [trait for trait in summary.traits if trait.asked]
    for trait in sorted(traits, key=lambda trait: trait.reliability - trait.reliability_of_one_answer):
        shares = f"{trait.reliability:8.0%} {trait.reliability_of_one_answer:10.0%}"
        lines.append(f"{shares} {left_out.get(trait.question, '')}  {trait.question}")
    lines.append("`Commonest` is what always giving the commonest answer would get.")
    if controls:
        lines.append("`New class` is for a reader fitted without that class, which cannot recite its row.")
    if controls and controls.true_table is not None:
        what = "are identified" if are_given else "get the class that the model names"
        lines.append(
            f"In cross-validation {controls.true_table:.0%} of the images {what}, and "
            f"{controls.false_table:.0%} with a false table. "
            "If these are close, accuracy says little about the steps."
        )
    return "\n".join(lines)


def carry_over_mark(controls: ReaderControls | None, asked: Collection[str]) -> list[Mark]:
    weak = [each.question for each in controls.traits if not each.carries_over] if controls else []
    if not (weak := [f'"{question}"' for question in weak if question in asked]):
        return []
    text = (
        f"{len(weak)} of the {len(asked)} traits in use do not carry over: on a class that was left out "
        f"of the fit, they are read no better than by always giving the commonest answer. "
        f"They are {listed(weak)}."
    )
    return [Mark(text, "note")]
