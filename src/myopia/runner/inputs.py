"""A dataset's images, trees and prompts, each fetched when it is first needed."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from myopia.config.schema import Config, DatasetConfig, Drafted, ImageConfig, PatchedTree, RunSettings
from myopia.data.class_lookup import ClassLookup
from myopia.data.dataset import Example, LabelledImages, dataset_warnings, summary
from myopia.data.downloads import download_images
from myopia.data.groups import Survey
from myopia.data.images.image_files import is_image_name, paths_under
from myopia.data.own_datasets import load_own_dataset
from myopia.data.unlabelled import read_unlabelled
from myopia.errors import MyopiaError, log
from myopia.io.documents import read_document
from myopia.io.paths import ARCHIVE_CACHE, DOWNLOADS, RELEASE_CACHE, draft_file
from myopia.io.sources import FileAbsent, Source
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS, Condition
from myopia.paper import archive, release
from myopia.paper.names import PAPER_DATASETS
from myopia.records import Receipt, read_model
from myopia.trees.pool import Pool, read_pool
from myopia.trees.prompts import Prompts, default_prompts, read_prompt_file
from myopia.trees.trait_files import read_traits, table_classes
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Question, Tree
from myopia.trees.tree_files import apply_patch, read_tree

OTHER_PROMPTS = Mark("Off-protocol: the prompts are not the paper's.")
_FOR_LABELS = {"classes", "split", "fit_split", "class_level", "per_class", "group_column", "group_pattern"}


class DatasetInputs:
    """With `check`, what was read is logged, and each run decodes its images before it asks anything."""

    def __init__(self, config: Config, name: str, check: bool = False) -> None:
        self.name = name
        self.entry = config.datasets.get(name, DatasetConfig())
        self.is_papers = name in PAPER_DATASETS
        self.release = Source(config.release, RELEASE_CACHE)
        self.archive = Source(config.archive, ARCHIVE_CACHE) if config.archive else None
        self._coco = config.coco
        self.is_checked = self.has_survey = check
        self._trees: dict[str, Tree] = {}
        self._surveys: dict[tuple[str, ...], Survey] = {}
        self._tree_is_given = self.entry.tree is not None

    def with_tree(self, tree: Tree) -> "DatasetInputs":
        if tree.root.labels != self.dataset.classes.keys() or tree.names != self.dataset.classes:
            raise MyopiaError(
                f"The tree's classes are not those of {self.name}. Use load_tree(path, dataset)."
            )
        inputs = copy.copy(self)
        inputs._trees, inputs._tree_is_given = self._trees | {"": tree}, True
        return inputs

    def do_without_an_unreachable_archive(self, condition: str) -> None:
        """Our prompts then stand in for the authors', with a mark."""
        location = self.archive.location if self.is_papers and self.archive else None
        if archive.is_unreachable(location, archive.prompt_files([condition])):
            self.archive = None

    @cached_property
    def dataset(self) -> LabelledImages:
        if self.is_papers:
            dataset = release.load_paper_dataset(self.name, self.release, DOWNLOADS / self.name)
        elif self.is_unlabelled:
            return self._unlabelled()
        else:
            dataset = load_own_dataset(self.name, self.entry, DOWNLOADS)
            dataset = self._with_classes_of_the_table(dataset)
        if self.is_checked:
            log.info("%s", summary(dataset))
            for warning in dataset_warnings(dataset):
                log.warning("Warning: %s", warning)
        return dataset

    @cached_property
    def is_unlabelled(self) -> bool:
        """With a trait table, a folder that has no images in subfolders is taken as photos with no labels."""
        entry = self.entry
        if not isinstance(entry.traits, str) or entry.labels or not Path(entry.images or "?").is_dir():
            return False
        images = list(filter(is_image_name, paths_under(Path(str(entry.images)))))
        return bool(images) and not any("/" in image for image in images)

    def without_unknown_labels(self) -> "DatasetInputs":
        """For a fit that needs no labels. Subfolders that are no classes, such as cameras, do not count."""
        if self.is_unlabelled or self.entry.labels or not Path(self.entry.images or "?").is_dir():
            return self
        lookup, inputs = ClassLookup(self.dataset.classes), copy.copy(self)
        named = set(map(lookup.finder_for(self._table_classes), self._table_classes))
        if self._table_classes and named.isdisjoint(example.label for example in self.dataset.examples):
            inputs.is_unlabelled, inputs.dataset = True, self._unlabelled()
        return inputs

    @property
    def nothing_to_score(self) -> str:
        return f"{self.name} has no labels, so nothing can be scored on it. Use `myopia fit`, then `predict`."

    def _unlabelled(self) -> LabelledImages:
        entry = self.entry
        if idle := entry.model_dump(exclude_defaults=True).keys() & _FOR_LABELS:
            raise MyopiaError(f"{min(idle)}: has no effect on {self.name}, which has no labels. Remove it.")
        classes = dict(enumerate(entry.only or table_classes(Path(str(entry.traits)), entry.encoding)))
        examples = read_unlabelled([Path(str(entry.images))]).examples
        return LabelledImages(self.name, entry.title or self.name, classes, examples, photos=True)

    @cached_property
    def _table_classes(self) -> list[str]:
        with suppress(MyopiaError):  # which is raised once the table is needed
            if isinstance(self.entry.traits, str):
                return table_classes(Path(self.entry.traits), self.entry.encoding)
        return []

    def _with_classes_of_the_table(self, dataset: LabelledImages) -> LabelledImages:
        """Those with no image too, unless something else says which classes there are."""
        if self.entry.classes or self.entry.only or self.entry.tree:
            return dataset
        find = ClassLookup(dataset.classes).finder_for(self._table_classes)
        names = [name for name in self._table_classes if find(name) is None]
        further = enumerate(names, max(dataset.classes) + 1)
        return replace(dataset, classes={**dataset.classes, **dict(further)})

    @cached_property
    def fit_examples(self) -> list[Example]:
        """The images of `fit_split`, under the scored split's class ids, since its own may differ."""
        entry = self.entry.in_split(self.entry.fit_split)
        other = DatasetInputs(Config(datasets={self.name: entry}), self.name, check=self.is_checked).dataset
        ids = {name: label for label, name in self.dataset.classes.items()}
        examples = [example for example in other.examples if example.id not in other.dead]
        if unknown := sorted({other.classes[example.label] for example in examples} - ids.keys()):
            raise MyopiaError(
                f'{self.name}: the split {entry.split} has the class "{unknown[0]}", which the scored one '
                f"lacks. List the classes of both in datasets.{self.name}.classes."
            )
        return [
            replace(example, id=f"{entry.split}/{example.id}", label=ids[other.classes[example.label]])
            for example in examples
        ]

    def survey(self, examples: Iterable[Example]) -> Survey:
        """The same images are searched for near copies once."""
        by_id = {example.id: example for example in examples}
        if (images := tuple(by_id)) not in self._surveys:
            settings = ImageConfig(max_side=self.entry.max_side)
            self._surveys[images] = Survey.of(by_id.values(), settings, self.dataset.photos)
        return self._surveys[images]

    def dead_among(self, examples: Sequence[Example]) -> frozenset[str]:
        """Download what is still missing, and give the ids whose URLs are gone."""
        if self.is_papers:
            return download_images(examples, DOWNLOADS / self.name, self._coco)
        return self.dataset.dead

    @property
    def has_tree(self) -> bool:
        return self.is_papers or self._tree_is_given

    def tree_names(self, settings: RunSettings) -> list[str]:
        return ["", *(name for name in settings.trees if name in self.entry.other_trees)]

    def tree(self, name: str = "") -> Tree:
        """The dataset's own tree, or one of its other_trees."""
        if name not in self._trees:
            self._trees[name] = self._read_tree(self.entry.other_trees[name] if name else self.entry.tree)
        return self.reworded(self._trees[name])

    def reworded(self, tree: Tree) -> Tree:
        """The `tree_node` in a user's prompts wins over the prompt in a tree's file."""
        return replace(tree, node_prompt=None) if "tree_node" in self.own_prompts else tree

    @cached_property
    def own_prompts(self) -> dict[str, Any]:
        return read_prompt_file(Path(self.entry.prompts)) if self.entry.prompts else {}

    def _read_tree(self, given: str | Drafted | PatchedTree | None) -> Tree:
        if isinstance(given, PatchedTree):
            return apply_patch(self.tree(), Path(given.patch))
        if given is None and self.is_papers:
            return release.load_paper_tree(self.name, self.release, self.dataset.classes)
        if given is None:
            raise MyopiaError(f"{self.name} has no tree. Give it `tree:` in the config, or --tree.")
        try:
            return read_tree(self._file("tree", given), self.dataset.classes)
        except MyopiaError as error:
            hint = "\nWith `only`, the tree must hold no other class." if self.entry.only else ""
            raise MyopiaError(f"{error}{hint}") from None

    def _file(self, key: str, given: str | Drafted) -> Path:
        return draft_file(key, self.name) if isinstance(given, Drafted) else Path(given)

    @cached_property
    def descriptions(self) -> dict[int, str]:
        if self.is_papers:
            with suppress(FileAbsent):
                return release.load_paper_descriptions(self.name, self.release)
        return dict(self.dataset.descriptions)

    @cached_property
    def pool(self) -> Pool:
        given = self.entry.questions
        if given is None and isinstance(self.entry.traits, str):
            template = self.prompts("tree_key")[0].templates["trait"]
            return Pool(tuple(trait.question for trait in self.traits.traits), template)
        if given is None:
            return Pool()
        pool = read_pool(self._file("questions", given), self.dataset.classes)
        return replace(pool, prompt=None) if "tree_node" in self.own_prompts else pool

    @cached_property
    def traits(self) -> TraitTable:
        if self.entry.traits is None:
            return TraitTable([])
        path = self._file("traits", self.entry.traits)
        return read_traits(path, self.dataset.classes, self.entry.encoding, bool(self.entry.only))

    def prompts(self, condition: str) -> tuple[Prompts, list[Mark]]:
        """A condition's prompts, and a mark if they are not the paper's where they should be."""
        entries: dict[str, Any] = {}
        lacking = self._papers_prompts(condition, entries) if self.is_papers else []
        marks = [f"Off-protocol: the authors' {what} could not be had, so ours was used." for what in lacking]
        if any(entries.get(name, text) != text for name, text in self.own_prompts.items()):
            marks.append(OTHER_PROMPTS)
        entries |= self.own_prompts
        if self.is_papers and self._tree_is_given and CONDITIONS[condition].uses_tree:
            marks.append("Off-protocol: the tree is not the paper's.")
        return default_prompts().updated(entries), list(map(Mark, marks))

    def _papers_prompts(self, condition: str, entries: dict[str, Any]) -> list[str]:
        about, lacking = CONDITIONS[condition], []
        try:
            entries |= release.load_paper_templates(self.release)
        except FileAbsent:
            # The tree's own file carries the plain walk's prompt.
            if "tree" not in (condition, about.variant_of) and (about.described or not about.asks_for_id):
                lacking.append("templates.json")
        try:
            if about.asks_for_id:
                entries["zero_shot"] = release.load_paper_prompts(self.name, self.release)
        except FileAbsent:
            lacking.append("zs_prompts.json")
        for path in archive.prompt_files([condition]):
            file = self.archive_file(path)
            if file is None:
                lacking.append(Path(path).name)
            elif path == archive.DESCRIPTION_PROMPT:
                entries["describe_image"] = file.read_bytes().decode()
            else:
                entries["captions"] = read_document(file).get(self.dataset.title, {})
        return lacking

    def archive_file(self, path: str) -> Path | None:
        with suppress(FileAbsent):
            return self.archive.get(path) if self.archive else None
        return None

    def problems_for(self, about: Condition) -> Iterator[str]:
        """What a condition needs that this dataset does not have."""
        condition, key = about.name, f"datasets.{self.name}"
        if about.uses_tree and not self.has_tree:
            yield f"{condition} needs a tree. Set {key}.tree, or pass --tree."
        if about.described and not self.descriptions:
            yield f"{condition} needs class descriptions. Set {key}.descriptions, or pass --descriptions."
        if about.uses_pool and not self.pool.questions:
            yield f"{condition} needs a pool of questions. Set {key}.questions, or pass --questions."
        if about.uses_traits and self.entry.traits is None:
            yield f"{condition} needs a trait table. Set {key}.traits, or pass --traits."


class ReceivedInputs(DatasetInputs):
    """A dataset as its receipt has it. Only the images are read again."""

    def __init__(self, path: Path) -> None:
        receipt = read_model(path, Receipt)
        super().__init__(Config.model_validate(receipt.config), receipt.dataset)
        self._receipt = receipt
        self.has_survey = True
        self.own_prompts = {}  # the receipt's trees, pool and prompts have taken them in
        self.traits = TraitTable.of(receipt.traits)
        self._trees = {name: Tree.from_card(card) for name, card in receipt.trees.items()}
        self.descriptions = receipt.descriptions
        questions = tuple(Question(text, tuple(answers)) for text, answers in receipt.questions)
        self.pool = Pool(questions, receipt.pool_prompt)
        labels = {example.id: example.label for example in self.dataset.examples}
        if (labels, self.dataset.classes) != (receipt.labels, receipt.classes):
            raise MyopiaError(f"{self.name} has changed since {path} was written. Run the workflow again.")

    def survey(self, examples: Iterable[Example]) -> Survey:
        return Survey(self._receipt.contents, self._receipt.blank, self._receipt.near_copies)

    def prompts(self, condition: str) -> tuple[Prompts, list[Mark]]:
        if condition not in self._receipt.prompts:
            return super().prompts(condition)
        used = self._receipt.prompts[condition]
        return default_prompts().updated(used.changed), used.marks
