"""One condition on one dataset, spelled out: its runs, its images, and the settings in its records."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from myopia.config.schema import RunSettings
from myopia.data import sampling
from myopia.data.dataset import Example
from myopia.data.groups import groups_among, image_marks
from myopia.data.sampling import balanced_order, take
from myopia.errors import MyopiaError, raise_problems
from myopia.io.files import digest
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS, Condition
from myopia.methods.fitting import Fitted
from myopia.methods.lookup import method_of, verdict_of
from myopia.methods.task import Method, Task
from myopia.methods.walk import Probe
from myopia.runner.fit_split import FitSplit
from myopia.runner.inputs import OTHER_PROMPTS, DatasetInputs
from myopia.runner.job import Job, Run
from myopia.trees.prompts import read_prompt_file


def _settings_to_keep(inputs: DatasetInputs, settings: RunSettings, about: Condition) -> RunSettings:
    if not about.fitted:
        choices = [name for name, each in CONDITIONS.items() if each.fitted and not each.control]
        raise MyopiaError(f"{about.name} fits nothing. Choose from: {', '.join(choices)}.")
    if inputs.is_unlabelled and settings.priors == "observed" and not about.uses_labels:
        raise MyopiaError(f"priors: {inputs.name} has no labels from which to observe them. Remove it.")
    if inputs.entry.fit_split:  # nothing is scored, so `limit` can only mean the images to fit on
        return settings.model_copy(update={"fit_images": settings.fit_images or settings.limit})
    return settings


class Experiment(Job):
    def __init__(
        self,
        inputs: DatasetInputs,
        settings: RunSettings,
        about: Condition,
        own_method: Method | None = None,
        keeps_the_fit: bool = False,
    ) -> None:
        """`own_method` takes the place of the condition's. A fit that is kept has no folds."""
        # A method's own settings are told by its name, and the study's by the variant.
        changed = settings.image.changed()
        self._variant = ["card matcher"] if about.uses_matcher and settings.matcher == "card" else []
        self._variant += [name if value is True else f"{name}={value}" for name, value in changed.items()]
        settings = settings.model_copy(update=about.settings)
        if keeps_the_fit:
            inputs = inputs.without_unknown_labels() if settings.fit_labels == "model" else inputs
            settings = _settings_to_keep(inputs, settings, about)
        elif inputs.is_unlabelled:
            raise MyopiaError(inputs.nothing_to_score)
        raise_problems(inputs.name, inputs.problems_for(about))
        image = settings.image.at_most(inputs.entry.max_side)
        method = partial(verdict_of, own_method) if own_method else method_of(about)
        super().__init__(inputs.name, about, method, image, inputs.dataset.photos)
        if own_method:
            self.about = replace(about, name=getattr(own_method, "__name__", type(own_method).__name__))
        self._has_model_labels = False
        if isinstance(self.method, Fitted) and about.uses_labels:
            self._has_model_labels = settings.fit_labels == "model" or inputs.is_unlabelled
            self.method = replace(self.method, model_labels=self._has_model_labels)
        self.inputs = inputs
        self.settings = settings
        self.keeps_the_fit = keeps_the_fit
        prompts, marks = inputs.prompts(about.name)
        self.own_prompts = read_prompt_file(Path(about.prompts)) if about.prompts else {}
        self.prompts = prompts.updated(self.own_prompts)
        marks = [*marks, OTHER_PROMPTS] if self.own_prompts and inputs.is_papers else marks
        self.dead: frozenset[str] = frozenset()
        self.examples = self._examples()
        if settings.fit_first and not self.examples:
            raise MyopiaError(f"{inputs.name} has no image left after the {settings.fit_images} fit_images.")
        self._set_aside = self._images_set_aside() if about.fitted else None
        self._is_cross_fitted = self._set_aside is None and not keeps_the_fit
        # Where nothing is sampled, a repeat can only draw the folds afresh.
        self._repeats = settings.repeats if about.sampled or (about.fitted and self._set_aside is None) else 1
        self.considered = [example for example in (*self.examples, *(self._set_aside or ())) if example.id]
        self._survey = inputs.survey(self.considered) if about.fitted or inputs.has_survey else None
        self.groups = groups_among(self.considered, self._survey)
        self.runs = self._runs()
        self.marks = [*marks, *self._own_marks()]

    def _runs(self) -> list[Run]:
        settings, about = self.settings, self.about
        combinations = itertools.product(
            self.inputs.tree_names(settings) if about.uses_tree else [""],
            settings.temperatures if about.sampled and not about.primary_only else settings.temperatures[:1],
            range(self._repeats),
            range(len(self.prompts.zero_shot) if about.all_prompts else 1),
            self.method.arms if isinstance(self.method, Probe) else [""],
        )
        return [self._run(*combination) for combination in combinations]

    def _run(self, tree: str, temperature: float, repeat: int, prompt: int, arm: str) -> Run:
        inputs, about = self.inputs, self.about
        replicate = [about.variant_of or about.name] if about.kind == "probe" else []
        if repeat:
            replicate.append(f"repeat {repeat}")
        task = Task(
            classes=inputs.dataset.classes,
            prompts=self.prompts,
            given_tree=inputs.tree(tree) if about.uses_tree else None,
            descriptions=inputs.descriptions if about.described else {},
            matcher=self.settings.matcher,
            temperature=temperature,
            prompt=prompt,
            sample=self.settings.sample,
            replicate="/".join(replicate) or None,
        )
        if about.uses_pool:
            task = replace(task, pool=inputs.pool)
        if about.uses_traits:
            task = replace(task, traits=inputs.traits)
        if "tree_node" in self.own_prompts:
            reworded = task.given_tree and replace(task.tree, node_prompt=None)
            task = replace(task, given_tree=reworded, pool=replace(task.pool, prompt=None))
        variant = ",".join(filter(None, [tree, *self._variant]))
        return Run(task, tree, variant, arm, repeat, self._settings(task))

    def _settings(self, task: Task) -> dict[str, Any]:
        settings = {
            "matcher": task.matcher,
            "sample": task.sample,
            "image": self.image.changed(),
            "tree": task.given_tree and digest(task.tree.to_card())[:12],
            "classes": digest([list(task.classes.items()), list(task.descriptions.items())])[:12],
            "prompts": (own := task.prompts.changed()) and digest(own)[:12],
            "fitted_on": self.about.fitted and digest([example.id for example in self.training])[:12],
            "fit": self.about.fitted and self._fit_digest(task),
            "pool": task.pool.questions and digest([q.fingerprint for q in task.pool.questions])[:12],
            "traits": task.traits and digest(task.traits.as_values())[:12],
            "priors": self.about.fitted and self.settings.priors == "observed" and "observed",
            "fit_labels": self._has_model_labels and "model",
        }
        return {name: value for name, value in settings.items() if value}

    def _examples(self) -> Sequence[Example]:
        """What is classified or probed. The label probe has an imageless example for each class."""
        dataset = self.inputs.dataset
        if self.about.images is None:
            return [Example("", label, bytes) for label in dataset.classes]
        limits = filter(None, [self.settings.limit, self.settings.limits.get(self.about.name)])
        sample = getattr(sampling, self.about.images)
        skipped = self.settings.images_skipped(self.inputs.entry)
        return self._alive(sample(dataset, take(dataset.examples, min(limits, default=None), skipped)))

    def _images_set_aside(self) -> Sequence[Example] | None:
        inputs, settings = self.inputs, self.settings
        if inputs.entry.fit_split:
            return take(inputs.fit_examples, settings.fit_images)
        if not settings.fit_images:
            return None
        start = 0 if settings.fit_first else settings.limit
        return self._alive(balanced_order(inputs.dataset.examples)[start:][: settings.fit_images])

    @cached_property
    def split(self) -> FitSplit:
        assert self._survey is not None
        return FitSplit(self.examples, self._set_aside, self._survey.contents, self.groups)

    @cached_property
    def training(self) -> Sequence[Example]:
        """What a fitted method learns from: the images set aside for it, else the scored ones."""
        examples = self.split.training
        found = len(set(map(self.split.group_of, examples))) if self._is_cross_fitted else len(examples)
        if found < 2:
            raise MyopiaError(
                f"{self.about.name} needs at least two different images of {self.inputs.name} to fit on, "
                f"and has {found}. {self._remedy_for_too_few()}"
            )
        return examples

    def _remedy_for_too_few(self) -> str:
        if self.inputs.entry.fit_split and not self.inputs.entry.split:
            return "Set `split` too, since without it the images of `fit_split` are also the scored ones."
        if not self.groups:
            return "Change `limit` or `fit_images`."
        return (
            "A group, or a set of near copies, stays on one side of a fit. Make more or smaller groups with "
            "`group_column` or `group_pattern`, and set aside whole ones."
        )

    @property
    def asked_everything(self) -> Sequence[Example]:
        """The answer table's images. A key's control needs every answer about the scored ones too."""
        if self.keeps_the_fit:
            return self.training
        if self._set_aside is None:
            return self.examples
        return [*self.training, *self.examples] if self.about.uses_traits else self.training

    @property
    def asks_only_its_table(self) -> bool:
        """So that what it will ask is known without a fit."""
        return self.about.fitted and (self.keeps_the_fit or self._set_aside is None or self.about.uses_traits)

    def _own_marks(self) -> Iterator[Mark]:
        dataset = self.inputs.dataset
        about = self.about
        if self._repeats < self.settings.repeats:
            yield Mark("Conditions that sample nothing ran once, whatever `repeats` says.", "note")
        elif self._repeats > 1 and not about.sampled:
            yield Mark("The repeats of a fitted method draw new folds over the same replies.", "note")
        if self._survey:
            yield from image_marks(dataset.title, self.considered, self._survey)
        if not about.fitted:
            return
        has_labels = not (self._has_model_labels or self.inputs.is_unlabelled)
        notes = [*self.split.notes_on_groups(self._is_cross_fitted)]
        if has_labels:
            notes += self.split.notes_on_classes(dataset.classes, self._is_cross_fitted, about.uses_traits)
        yield from (Mark(f"{dataset.title}: {note}", "note") for note in notes)
        if not has_labels:
            unmeasured = " No accuracy was measured: score it on labelled photos." * self.keeps_the_fit
            text = f"{about.name} was fitted with no labels, so it gives no confidence."
            yield Mark(text + unmeasured, "note")

    def _fit_digest(self, task: Task) -> str:
        """Of all that a fit learns from, apart from the model."""
        assert isinstance(self.method, Fitted)
        queries = self.method.asked(self.method.frame(task))
        images = [(example.label, self.split.contents[example.id]) for example in self.training]
        return digest([[(query.prompt, query.question.answers) for query in queries], images])[:12]

    def _alive(self, examples: Sequence[Example]) -> list[Example]:
        self.dead |= self.inputs.dead_among(examples)
        return [example for example in examples if example.id not in self.dead]
