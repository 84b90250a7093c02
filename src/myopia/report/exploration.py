"""A report's data, for a study and for one run alike, in parts so that a view unpacks only what it shows."""

import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from myopia import __version__
from myopia.analysis import accuracy, keys
from myopia.analysis.long_tables import ENTRY, as_records, entry_of
from myopia.analysis.results import Entry, Results
from myopia.analysis.verdicts import AGAINST, contenders
from myopia.io.files import write_text
from myopia.marks import KINDS, Mark
from myopia.methods.conditions import asks_questions, conditions_with, label_of
from myopia.report import counts
from myopia.report.images import Picture
from myopia.report.pages import as_base64, report_page
from myopia.report.runs import Run, runs_in
from myopia.tables.plain_words import plain_name, titled
from myopia.trees.drawing import couplets
from myopia.trees.tree import Leaf, Node, Tree, node_path

WORST_NODES = 3
# The same model's runs that a method is set against, the fairest first.
BASELINES = ["fitted", "raw", "zero_shot", "irrelevant", "answers_only"]

_PROBES = {"label_probe": "Label probe", "image_probe": "Image probe"}  # tables print one letter

Part = dict[str, Any]
PicturesOf = Callable[[list[str]], list[Picture]]  # by image id


class Report:
    """Data enters the page as base64, so that replies and names are never parsed as markup."""

    def __init__(self, results: Results, verdicts: Sequence[Part]) -> None:
        """`verdicts` are the rows of that table."""
        self._results = results
        self._verdicts = verdicts
        self._blocks: dict[str, str] = {}
        self._datasets: list[Part] = []
        self._numbers: dict[Entry, int] = {}  # by which the scripts know the runs
        self._metrics = accuracy.per_class(results, results.scored).groupby(ENTRY)
        self._standings = _standings(results)

    def add(self, name: str, part: Part) -> None:
        text = json.dumps(part, separators=(",", ":"), allow_nan=False)
        self._blocks[name] = as_base64(gzip.compress(text.encode(), 6, mtime=0))

    def add_files(self, name: str, files: Sequence[bytes | None]) -> None:
        self._blocks[name] = ",".join(as_base64(file or b"") for file in files)

    def add_dataset(self, title: str, pictures_of: PicturesOf, first: int = 0, **more: list[Any]) -> None:
        """With `first`, it holds that many images in their order, and `more` has further columns for them."""
        results = self._results
        dataset = results.datasets[title]
        tables = [
            results.primary(rows[rows["dataset"] == title], [*results.scored, *_PROBES])
            for rows in (results.predictions, results.decisions)
        ]
        images = counts.images_of(tables, len(results.datasets), first)
        held = images[images.pop("held")]
        groups = images["group"]
        runs = list(runs_in(results, *tables))
        self._numbers |= {run.entry: number for number, run in enumerate(runs, len(self._numbers))}
        gaps = [self._gap(row) for row in self._verdicts if row["dataset"] == title]
        pictures = pictures_of(held["image_id"].tolist())
        self.add_files(f"thumbnails-{dataset.dataset}", [each.thumbnail for each in pictures])
        more |= {"link": [each.link for each in pictures], "credit": [each.credit for each in pictures]}
        part: Part = {"images": counts.as_columns(held) | more, "own_trees": {}, "predictions": {}}
        part["trees"] = {name: list(_outline(results.trees[title, name])) for name in dataset.trees}
        summary: Part = {"name": dataset.dataset, "title": title, "classes": dataset.classes, "gaps": gaps}
        standings = [row for row in self._standings if row["dataset"] == title]
        standings = [row | {"run": self._numbers.get(entry_of(row))} for row in standings]
        summary |= {"images": len(images), "held": len(held), "standings": standings}
        summary["groups"] = int(groups.nunique() + groups.isna().sum()) if groups.notna().any() else 0
        summary["runs"] = [self._add_run(run, gaps, held.index, part) for run in runs]
        self.add(f"dataset-{dataset.dataset}", part)
        self._datasets.append(summary)

    def write(self, out: Path, marks: Sequence[Mark], limits: Part, **study: Any) -> None:
        """`study` is what the scripts need to know besides the datasets."""
        kinds = [
            {"kind": kind, "meaning": meaning, "texts": texts}
            for kind, meaning in KINDS.items()
            if (texts := [mark.text for mark in marks if mark.kind == kind])
        ]
        study |= {"name": self._results.study, "version": __version__, "datasets": self._datasets}
        self.add("study", study | {"marks": kinds, "limits": counts.LIMITS | limits})
        write_text(out, report_page(self._results.study, marks, self._blocks))

    def _gap(self, verdict: Part) -> Part:
        """`role` is the kind of rival, and `rival` the number of that run."""
        run = entry_of(verdict)
        rival = (verdict["dataset"], *(verdict[key] for key in AGAINST))
        numbers = {"role": verdict["rival"], "run": self._numbers.get(run), "rival": self._numbers.get(rival)}
        return {name: value for name, value in verdict.items() if name not in (*ENTRY, *AGAINST)} | numbers

    def _add_run(self, run: Run, gaps: Sequence[Part], held: pd.Index, dataset: Part) -> Part:
        """Adds to its `dataset`'s part too. Gives what the overview and the menus need to know of it."""
        number = self._numbers[run.entry]
        entries = list(self._numbers)
        paired = [gap for gap in gaps if gap["run"] == number and gap["delta"] is not None]
        rivals: dict[int, Part] = {}
        for gap in (gap for role in BASELINES for gap in paired if gap["role"] == role):
            rivals.setdefault(gap["rival"], gap)
        part: Part = counts.by_node(run) if run.follows_tree else {"asked": counts.questions_asked(run)}
        part |= counts.by_class(run) | counts.replies(run, held)
        part["class_gaps"] = [row for n in rivals for row in counts.class_gaps(run, entries[n], n)]
        if run.entry in self._metrics.indices:
            part["metrics"] = as_records(self._metrics.get_group(run.entry).drop(columns=ENTRY))
        self.add(f"run-{number}", part)

        # So that one image's answers can be listed without unpacking the runs.
        dataset["predictions"][number] = {name: part["answers"][name] for name in ("image", "prediction")}
        if run.fits_a_tree:
            dataset["own_trees"][number] = [
                {"fit": fit, "folds": folds, "classified": len(ids), "items": [*_outline(tree, str(fit))]}
                for fit, tree, folds, ids in run.own_trees
            ]
        worst = [node for node in part.get("questions") or part.get("nodes", []) if node["lost"] > 0]
        summary = _about(run) | {"run": number, "gaps": list(rivals.values()), "worst": worst[:WORST_NODES]}
        return summary | _about_a_key(run) if run.condition.decides == "by_key" else summary


def _standings(results: Results) -> list[Part]:
    """Each leaderboard with its first run on top, then the controls. `dollars` are for 1,000 images."""
    controls = accuracy.leaderboard(results, conditions_with(control=True))
    controls = controls.assign(control=True, rank=None, whole=controls["full"])
    spent = accuracy.spending(results)
    dollars = spent[ENTRY].assign(dollars=1000 * spent["cost"] / spent["answers"])
    return as_records(pd.concat([contenders(results), controls]).merge(dollars, "left", ENTRY))


def _about(run: Run) -> Part:
    _, model, name, variant = run.entry
    rows = run.predictions
    marks = run.results.marks_of(run.entry)
    pathless = rows["outcome"].isna() & (rows["source"] == "reference")
    return {
        **dict(zip(ENTRY, run.entry, strict=True)),
        **{field: getattr(run.condition, field) for field in ("summary", "control", "fitted", "decides")},
        "key": "~".join(filter(None, [model, name, variant])),
        "model_label": run.results.label(model),
        "label": titled(_PROBES.get(name, label_of(name)), variant),
        "plain": titled(_PROBES.get(name, plain_name(name)), variant),
        "uses_questions": asks_questions(name),
        "own_function": run.condition.is_own_function,
        "tree": run.tree_name,
        "kind": run.kind,
        "follows_tree": run.follows_tree,
        "strayed": int((rows["outcome"] == "mismatch").sum()),
        "pathless": int(pathless.sum()) if run.kind == "walk" else 0,
        "synthetic": any(mark.kind == "synthetic" for mark in marks),
        "doubts": list(dict.fromkeys(mark.text for mark in marks if mark.kind == "doubtful")),
        "folds": len(run.fits),
        "fitted_on": max((fit.images for fit in run.fits), default=None),
    }


def _about_a_key(run: Run) -> Part:
    """Its traits, the best seen first and each with its worst class, and its place among random keys."""
    traits = keys.traits(run.results, run.entry)[::-1]
    for trait in traits:
        trait["worst"] = trait.pop("classes")[0]
    among = {entry_of(key): key for key in as_records(keys.among_random_keys(run.results))}
    if random := among.get(run.entry):
        random["spread"] = sorted(Counter(round(each, 2) for each in random.pop("accuracies")).items())
    return {"traits": traits, "random": random}


def _outline(tree: Tree, *prefix: str) -> Iterator[Part]:
    """Questions and leaves in pre-order. `parent` is a position in that order."""
    waiting: list[tuple[int | None, tuple[str, ...], Node | Leaf]] = [(None, (), tree.root)]
    position, numbers = 0, {path: each.number for each in couplets(tree) for path in each.nodes}
    while waiting:
        parent, answers, node = waiting.pop()
        path = node_path([*prefix, *answers])
        place = {"parent": parent, "path": path, "answer": answers[-1] if answers else None}
        if isinstance(node, Leaf):
            yield place | {"label": node.label, "labels": sorted(node.labels)}
        else:
            yield place | {"question": node.text, "couplet": numbers[node_path(answers)]}
            waiting += [(position, (*answers, a), child) for a, child in reversed([*node.children.items()])]
        position += 1
