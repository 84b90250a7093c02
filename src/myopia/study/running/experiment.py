"""One condition on one dataset, spelled out: its runs, its images, and the settings in its records."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from myopia.conditions import CONDITIONS
from myopia.datasets import sampling
from myopia.datasets.dataset import Example
from myopia.datasets.pictures import ImageSettings, Picture
from myopia.datasets.sampling import balanced_order, take
from myopia.errors import MyopiaError, raise_problems
from myopia.files import digest
from myopia.methods.fitting import Fitted
from myopia.methods.lookup import method_of
from myopia.methods.task import Method, Task
from myopia.methods.walk import Probe
from myopia.study.config.schema import StudyConfig
from myopia.study.running.fit_split import FitSplit
from myopia.study.running.inputs import DatasetInputs


@dataclass(frozen=True, eq=False)
class Run:
    """One pass over the images."""

    task: Task
    keys: dict[str, Any]  # the fields of `Record` that tell this pass from the others


class Experiment:
    def __init__(
        self, inputs: DatasetInputs, study: StudyConfig, method: str | Method, keeps_the_fit: bool = False
    ) -> None:
        """`method` is a condition's name, or a user's own function. A fit that is kept has no folds."""
        condition = method if isinstance(method, str) else "tree" if inputs.has_tree else "zero_shot_named"
        raise_problems(inputs.name, [problem] if (problem := inputs.lacks(condition)) else [])
        self.inputs = inputs
        self.study = study
        self.about = CONDITIONS[condition]
        self.method = method_of(self.about)
        if not isinstance(method, str):
            self.about = replace(self.about, name=getattr(method, "__name__", type(method).__name__))
            self.method = method
        self.prompts, self.marks = inputs.prompts(condition)
        self.dead: frozenset[str] = frozenset()
        asked_for = ImageSettings(**study.image.model_dump())
        self._image_variant = [
            name if v is True else f"{name}={v}" for name, v in asked_for.changed().items()
        ]
        self._image = replace(asked_for, max_side=asked_for.max_side or inputs.entry.max_side)
        self.examples = self._examples()
        if study.fit_first and not self.examples:
            raise MyopiaError(f"{inputs.name} has no image left after the {study.fit_images} fit_images.")
        self.runs = self._runs()
        self.marks = [*self.marks, *self._own_marks(keeps_the_fit)]

    def picture(self, example: Example) -> Picture:
        return Picture(example, self._image, self.inputs.dataset.photos)

    @property
    def shown(self) -> list[Example]:
        """Every image that the model sees, to be classified or to be fitted on."""
        return [*self.examples, *self.training] if self.about.fitted else list(self.examples)

    def _runs(self) -> list[Run]:
        study, about = self.study, self.about
        combinations = itertools.product(
            self.inputs.tree_names(study) if about.uses_tree else [""],
            study.temperatures if about.sampled and not about.primary_only else study.temperatures[:1],
            range(self._repeats),
            range(len(self.prompts.zero_shot) if about.all_prompts else 1),
            self.method.arms if isinstance(self.method, Probe) else [""],
        )
        return [self._run(*combination) for combination in combinations]

    def _run(self, tree: str, temperature: float, repeat: int, prompt: int, arm: str) -> Run:
        inputs, about = self.inputs, self.about
        replicate = [about.name] if about.kind == "probe" else []
        if repeat:
            replicate.append(f"repeat {repeat}")
        task = Task(
            classes=inputs.dataset.classes,
            prompts=self.prompts,
            given_tree=inputs.tree(tree) if about.uses_tree else None,
            descriptions=inputs.descriptions if about.described else {},
            matcher=self.study.matcher,
            temperature=temperature,
            prompt=prompt,
            sample=self.study.sample,
            replicate="/".join(replicate) or None,
        )
        if about.uses_pool:
            task = replace(task, pool=inputs.pool)
        matcher = ["card matcher"] if about.uses_tree and task.matcher == "card" else []
        keys = {
            "condition": about.name,
            "variant": ",".join(filter(None, [tree, *matcher, *self._image_variant])),
            "tree": tree,
            "arm": arm,
            "temperature": temperature,
            "prompt": prompt,
            "repeat": repeat,
            "settings": self._settings(task),
        }
        return Run(task, keys)

    def _settings(self, task: Task) -> dict[str, Any]:
        settings = {
            "matcher": task.matcher,
            "sample": task.sample,
            "image": self._image.changed(),
            "tree": task.given_tree and digest(task.tree.to_card())[:12],
            "classes": digest([list(task.classes.items()), list(task.descriptions.items())])[:12],
            "prompts": (own := task.prompts.changed()) and digest(own)[:12],
            "fitted_on": self.about.fitted and digest([example.id for example in self.training])[:12],
            "fit": self.about.fitted and self._fit_digest(task),
            "pool": task.pool.questions and digest([q.fingerprint for q in task.pool.questions])[:12],
        }
        return {name: value for name, value in settings.items() if value}

    def _examples(self) -> Sequence[Example]:
        """What is classified or probed. The label probe has an imageless example for each class."""
        dataset = self.inputs.dataset
        if self.about.images is None:
            return [Example("", label, bytes) for label in dataset.classes]
        limits = [limit for limit in (self.study.limit, self.study.limits.get(self.about.name)) if limit]
        sample = getattr(sampling, self.about.images)
        skipped = self.study.images_skipped(self.inputs.entry)
        return self._alive(sample(dataset, take(dataset.examples, min(limits, default=None), skipped)))

    @cached_property
    def split(self) -> FitSplit:
        inputs, study = self.inputs, self.study
        set_aside: Sequence[Example] | None = None
        if inputs.entry.fit_split:
            set_aside = take(inputs.fit_examples, study.fit_images)
        elif study.fit_images:
            start = 0 if study.fit_first else study.limit
            set_aside = self._alive(balanced_order(inputs.dataset.examples)[start:][: study.fit_images])
        return FitSplit(self.examples, set_aside, inputs.content_of)

    @cached_property
    def training(self) -> Sequence[Example]:
        """What a fitted method learns from: the images set aside for it, else the scored ones."""
        examples = self.split.training
        if len(examples) < 2:
            raise MyopiaError(
                f"{self.about.name} needs at least two different images of {self.inputs.name} to fit on, "
                f"and has {len(examples)}. Change `limit` or `fit_images`."
            )
        return examples

    @property
    def asked_everything(self) -> Sequence[Example]:
        """The answer table's images. Under cross-fitting that takes in the copies, which are only scored."""
        return self.examples if self.split.set_aside is None else self.training

    @property
    def _repeats(self) -> int:
        """Where nothing is sampled, a repeat can only draw the folds afresh."""
        varies = self.about.sampled or (self.about.fitted and self.split.set_aside is None)
        return self.study.repeats if varies else 1

    def _own_marks(self, keeps_the_fit: bool) -> list[str]:
        dataset, marks = self.inputs.dataset, []
        if self._repeats < self.study.repeats:
            marks.append("Conditions that sample nothing ran once, whatever `repeats` says.")
        elif self._repeats > 1 and not self.about.sampled:
            marks.append("The repeats of a fitted method draw new folds over the same replies.")
        if self.about.fitted:
            marks += self.split.copies_mark(dataset.title)
            cross_fitted = self.split.set_aside is None and not keeps_the_fit
            marks += self.split.too_few_mark(dataset.title, dataset.classes, cross_fitted)
        return marks

    def _fit_digest(self, task: Task) -> str:
        """Of all that a fit learns from, apart from the model."""
        assert isinstance(self.method, Fitted)
        queries = self.method.queries(self.method.frame(task))
        images = [(example.label, self.inputs.content_of(example)) for example in self.training]
        return digest([[(query.prompt, query.question.answers) for query in queries], images])[:12]

    def _alive(self, examples: Sequence[Example]) -> list[Example]:
        self.dead |= self.inputs.dead_among(examples)
        return [example for example in examples if example.id not in self.dead]
