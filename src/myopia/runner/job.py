"""What a runner is given: a method, the images to put through it, and the passes to make over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from myopia.data.dataset import Example
from myopia.data.pictures import ImageSettings, Picture
from myopia.marks import Mark
from myopia.methods.conditions import Condition
from myopia.methods.lookup import AnyMethod
from myopia.methods.task import Task


@dataclass(frozen=True, eq=False)
class Run:
    """One pass over the images."""

    task: Task
    keys: dict[str, Any]  # the fields of `Record` that tell this pass from the others


@dataclass(eq=False)
class Job:
    dataset: str
    about: Condition
    method: AnyMethod
    image: ImageSettings
    photos: bool
    examples: Sequence[Example] = ()
    runs: Sequence[Run] = ()
    groups: Mapping[str, str] = field(default_factory=dict)  # by id, for the images that are not alone
    marks: Sequence[Mark] = ()

    def picture(self, example: Example) -> Picture:
        return Picture(example, self.image, self.photos)
