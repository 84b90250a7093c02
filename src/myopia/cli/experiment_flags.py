"""The flags that `run` and `fit` share, and the experiment that they describe."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags
from myopia.cli.flag_groups import flag, gathered
from myopia.cli.options import given
from myopia.config.loading import load_run_settings
from myopia.config.schema import DatasetConfig, RunSettings
from myopia.errors import MyopiaError, suggest
from myopia.methods.conditions import CONDITIONS

if TYPE_CHECKING:
    from myopia.runner.inputs import DatasetInputs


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
    traits: Annotated[str | None, flag("A trait table, for keys.")] = None
    prompts: Annotated[str | None, flag("A file of prompts.")] = None
    fit_split: Annotated[str | None, flag("The split to fit on.")] = None
    priors: Annotated[str | None, flag("How common a fit takes the classes to be: equal or observed.")] = None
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

    @property
    def image(self) -> dict[str, Any]:
        sides = given(min_side=self.min_side, max_side=self.max_side)
        return sides | given(format=self.image_format, detail=self.detail, first=self.image_first)

    def inputs(
        self, reading: DatasetFlags, dataset: str, condition: str, descriptions: str | None = None
    ) -> "DatasetInputs":
        inputs = reading.inputs(
            self.configfile,
            dataset,
            check=True,
            release=self.release,
            archive=self.archive,
            coco=self.coco,
            tree=self.tree,
            prompts=self.prompts,
            questions=self.questions,
            traits=self.traits,
            fit_split=self.fit_split,
            descriptions=descriptions,
        )
        inputs.do_without_an_unreachable_archive([condition])
        return inputs

    def settings(self, dataset: DatasetConfig, base: Mapping[str, Any] = {}, **more: Any) -> RunSettings:
        """The flags, over `base`."""
        flags = given(limit=self.limit, sample=self.sample, matcher=self.matcher, priors=self.priors, **more)
        return load_run_settings({**base, **flags, "image": base.get("image", {}) | self.image}, dataset)


with_experiment_flags = gathered("flags", ExperimentFlags)
