"""Which images belong together: the user's groups, copies and near copies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.images.near_copies import near_copy_groups
from myopia.data.pictures import look_at_all
from myopia.errors import raise_problems
from myopia.marks import Mark, MarkKind

_KEPT_TOGETHER = "They stay on one side of a fit, and count as one group in intervals."
_NAME_GROUPS = "If you know which images belong together, say so with group_column or group_pattern."
_BY_SCENE = "Only your groups keep them together. To learn how a fit does on a new scene, group by scene."


@dataclass(frozen=True)
class Survey:
    """What the pixels of some images show, by id."""

    contents: Mapping[str, str]
    blank: Sequence[str]
    near_copies: Mapping[str, str]  # the first image that each later near copy is joined to

    @classmethod
    def of(cls, examples: Iterable[Example], settings: ImageConfig, photos: bool) -> "Survey":
        """Every image that cannot be read is reported, in one error."""
        contents, blank, fingerprints, problems = {}, [], [], []
        for example, look in look_at_all(examples, settings, photos):
            if isinstance(look, str):
                problems.append(look)
                continue
            contents[example.id] = look.content
            blank += [example.id] if look.is_blank else []
            fingerprints.append(look.fingerprint)
        raise_problems("Not every image can be read", problems)
        ids = list(contents)
        firsts = near_copy_groups(fingerprints)
        return cls(contents, blank, {ids[at]: ids[first] for at, first in enumerate(firsts) if at != first})


def in_shared_scenes(examples: Sequence[Example], survey: Survey) -> list[str]:
    """The images in sets of near copies that hold several classes, and that the user has put into groups.

    Such a set is one camera or backdrop. Kept together, it could leave nothing to fit on.
    """
    sets = defaultdict(list)
    for example in examples:
        sets[survey.near_copies.get(example.id, example.id)].append(example)
    return [
        example.id
        for alike in sets.values()
        if len({each.label for each in alike}) > 1 and all(each.group for each in alike)
        for example in alike
    ]


def groups_among(examples: Sequence[Example], survey: Survey | None) -> dict[str, str]:
    """The group of each image that is not alone: the user's name for it, or else its first image."""
    leaders: dict[tuple[str, str], tuple[str, str]] = {}

    def leader(key: tuple[str, str]) -> tuple[str, str]:
        while (above := leaders.setdefault(key, key)) != key:
            leaders[key] = key = leaders[above]
        return key

    in_scenes = set(in_shared_scenes(examples, survey) if survey else ())
    for example in examples:
        links = [("group", example.group)] if example.group else []
        if survey:
            links.append(("pixels", survey.contents[example.id]))
        if survey and example.id not in in_scenes:
            links.append(("image", survey.near_copies.get(example.id, example.id)))
        for link in links:
            first, second = sorted([leader(("image", example.id)), leader(link)])
            leaders[second] = first
    found = {example.id: leader(("image", example.id)) for example in examples}
    sizes = Counter(found.values())
    return {image: name for image, (kind, name) in found.items() if sizes[kind, name] > 1}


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

    def mark(found: Sequence[str], what: str, advice: str, kind: MarkKind = "note") -> list[Mark]:
        count = f"{title}: {len(found)} of {len(examples)} images are {what}"
        return [Mark(f"{count}, such as {found[0]}. {advice}", kind)] if found else []

    return [
        *mark(copies, "duplicates", _KEPT_TOGETHER),
        *mark(near, "near copies", f"{_KEPT_TOGETHER} {_NAME_GROUPS}"),
        *mark(scenes, "further views of a scene that holds several classes", _BY_SCENE),
        *mark(blank, "blank as sent", "The model sees nearly one colour.", "doubtful"),
    ]
