"""The flags that `run` and `fit` share, and the experiment that they describe."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from myopia.cli import options
from myopia.cli.flag_groups import flag, gathered
from myopia.cli.model_flags import COMMAND_LINE
from myopia.cli.options import given
from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError, suggest
from myopia.study.config.schema import Config
from myopia.study.planning.choice import choose_studies


def condition_named(method: str) -> str:
    condition = method.lower().replace("-", "_")
    if condition not in CONDITIONS:
        raise MyopiaError(f'--method "{method}" is not known. {suggest(condition, CONDITIONS)}')
    return condition


def methods_explained(names: Iterable[str]) -> str:
    """For the end of a command's help, where \\b keeps the lines as they are."""
    lines = [
        textwrap.fill(f"{name:<22}{CONDITIONS[name].summary}", 100, subsequent_indent=" " * 22)
        for name in names
        if not CONDITIONS[name].control
    ]
    controls = "A fitted tree method's controls are its name with _irrelevant or _answers_only."
    return "\n".join(["\b", "Methods:", *lines, "", controls])


@dataclass(frozen=True)
class ExperimentFlags:
    limit: Annotated[int | None, flag("Images, balanced over the classes.")] = None
    tree: Annotated[str | None, flag("A tree file, in place of the dataset's.")] = None
    questions: options.Questions = None
    prompts: Annotated[str | None, flag("A file of prompts.")] = None
    fit_split: Annotated[str | None, flag("The split to fit on.")] = None
    release: options.Release = None
    archive: Annotated[str | None, flag("The authors' archive: a folder or base URL.")] = None
    coco: Annotated[str | None, flag("A folder or base URL in place of COCO's host.")] = None
    sample: options.Sample = None
    matcher: Annotated[str | None, flag("How a reply is matched to an answer: archive or card.")] = None
    min_side: Annotated[int | None, flag("Enlarge smaller images to this many pixels.")] = None
    max_side: Annotated[int | None, flag("Shrink larger images to this many pixels.")] = None
    image_format: Annotated[str | None, flag("jpeg, png or webp.")] = None
    detail: Annotated[str | None, flag("auto, low, high or original.")] = None
    image_first: Annotated[bool | None, flag("Put the image before the text.", "--image-first")] = None
    configfile: options.ConfigFiles = None

    def config(self, dataset: tuple[str, dict[str, Any]], model: dict[str, Any], **study: Any) -> Config:
        """With one study and one more model, both named COMMAND_LINE."""
        name, entry = dataset
        image = given(
            min_side=self.min_side,
            max_side=self.max_side,
            format=self.image_format,
            detail=self.detail,
            first=self.image_first,
        )
        study = given(limit=self.limit, sample=self.sample, matcher=self.matcher, image=image) | given(
            **study
        )
        files = given(
            tree=self.tree, prompts=self.prompts, questions=self.questions, fit_split=self.fit_split
        )
        values = given(release=self.release, archive=self.archive, coco=self.coco) | {
            "study": COMMAND_LINE,
            "models": {COMMAND_LINE: model},
            "datasets": {name: entry | files},
            "studies": {COMMAND_LINE: study | {"datasets": name, "models": COMMAND_LINE}},
        }
        return choose_studies(options.config_from(self.configfile, None, values))[0]


with_experiment_flags = gathered("flags", ExperimentFlags)
