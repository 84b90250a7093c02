"""What must be said of the images of a run: copies, near copies and blank frames."""

from collections.abc import Sequence

from myopia.data.dataset import Example
from myopia.data.groups import Survey, in_shared_scenes
from myopia.marks import Mark

_KEPT_TOGETHER = "They stay on one side of a fit, and count as one group in intervals."


def image_marks(title: str, examples: Sequence[Example], survey: Survey) -> list[Mark]:
    first_with: dict[str, str] = {}
    first_near: dict[str, Example] = {}
    copies, near, scenes = list[str](), list[str](), list[str]()
    in_scenes = set(in_shared_scenes(examples, survey))
    for example in examples:
        original = first_with.setdefault(survey.contents[example.id], example.id)
        like = first_near.setdefault(survey.near_copies.get(example.id, example.id), example)
        if original != example.id:
            copies.append(f"{example.id} of {original}")
        elif like is not example and not (example.group and example.group == like.group):
            (scenes if example.id in in_scenes else near).append(f"{example.id} of {like.id}")
    flat = set(survey.blank)
    blank = [example.id for example in examples if example.id in flat]

    def counted(found: Sequence[str], what: str) -> str:
        return f"{title}: {len(found)} of {len(examples)} images are {what}, such as {found[0]}."

    marks = []
    if copies:
        marks.append(Mark(f"{counted(copies, 'duplicates')} {_KEPT_TOGETHER}", "note"))
    if near:
        remedy = "If you know which images belong together, say so with group_column or group_pattern."
        marks.append(Mark(f"{counted(near, 'near copies')} {_KEPT_TOGETHER} {remedy}", "note"))
    if scenes:
        text = (
            f"{counted(scenes, 'further views of a scene that holds several classes')} "
            "Only your groups keep them together. To learn how a fit does on a new scene, group by scene."
        )
        marks.append(Mark(text, "note"))
    if blank:
        marks.append(Mark(f"{counted(blank, 'blank as sent')} The model sees nearly one colour.", "doubtful"))
    return marks
