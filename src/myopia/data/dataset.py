"""Labelled images, and a summary of what was read, for the user to see before anything is bought."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from myopia.errors import listed, shorten
from myopia.io.escaping import one_line

MAX_CLASSES_SHOWN = 50
_WIDTH = 100


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Example:
    id: str
    label: int
    # Gives the image file's bytes when asked, so that memory does not grow with the images' total size.
    read: Callable[[], bytes] = field(repr=False)
    url: str | None = None
    file: str | None = None  # for a user's image that has a file of its own
    group: str | None = None  # shared by images that the user says belong together


@dataclass(frozen=True, eq=False)
class LabelledImages:
    name: str  # as in config and paths
    title: str  # as tables print it
    classes: Mapping[int, str]  # in ascending order of id
    examples: Sequence[Example] = field(repr=False)
    descriptions: Mapping[int, str] = field(default_factory=dict, repr=False)
    # Ids of the examples whose URL is gone for good. They are sampled like the rest, and then left out.
    dead: frozenset[str] = frozenset()
    # Photos are turned upright and flattened before they are sent. The paper's images are only made RGB.
    photos: bool = False
    # What no rule could settle in reading it, for the user to see before anything is bought.
    warnings: Sequence[str] = field(default=(), repr=False)


def class_counts(dataset: LabelledImages) -> dict[int, int]:
    counts = Counter(example.label for example in dataset.examples if example.id not in dataset.dead)
    return {label: counts[label] for label in dataset.classes}


def what_was_read(dataset: LabelledImages, most_classes: int = MAX_CLASSES_SHOWN) -> str:
    return "\nWarning: ".join([summary(dataset, most_classes), *dataset_warnings(dataset)])


def headline(dataset: LabelledImages) -> str:
    images = _counted(sum(class_counts(dataset).values()), "image", "images")
    said = f"Dataset {dataset.name}: {images} in {_counted(len(dataset.classes), 'class', 'classes')}"
    groups = {example.group for example in dataset.examples if example.id not in dataset.dead} - {None}
    return f"{said} and {_counted(len(groups), 'group', 'groups')}" if groups else said


def summary(dataset: LabelledImages, most_classes: int = MAX_CLASSES_SHOWN) -> str:
    counts = class_counts(dataset)
    classes = [f"{label}: {shorten(one_line(dataset.classes[label]))} ({n:,})" for label, n in counts.items()]
    lines = [headline(dataset)]
    for text in classes[:most_classes]:
        if len(lines) == 1 or len(lines[-1]) + len(text) > _WIDTH:
            lines.append(f"  {text}")
        else:
            lines[-1] += f"   {text}"
    if len(classes) > most_classes:
        lines.append(f"  and {len(classes) - most_classes:,} more, which `myopia dataset check` lists")
    return "\n".join(lines)


def dataset_warnings(dataset: LabelledImages) -> list[str]:
    counts = class_counts(dataset)
    empty = [f"{label}: {dataset.classes[label]}" for label, count in counts.items() if not count]
    used = [dataset.classes[label] for label, count in counts.items() if count]
    warnings = list(dataset.warnings)
    if len(used) == 1:
        warnings.append(
            f'Every image is in the single class "{used[0]}", so accuracy says little. '
            "Check the folders or the label column."
        )
    if gone := [example.id for example in dataset.examples if example.id in dataset.dead]:
        count = _counted(len(gone), "image is", "images are")
        warnings.append(f"{count} left out, since the URL is gone: {listed(gone, 5)}.")
    if empty:
        warnings.append(
            f"{_counted(len(empty), 'class has', 'classes have')} no image, and a model may still choose "
            f"{'it' if len(empty) == 1 else 'them'}: {listed(empty)}. Check that no id is shifted."
        )
    return list(map(one_line, warnings))


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
