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
from myopia.methods.selection import asks_questions, conditions_with, label_of
from myopia.report import cases, counts
from myopia.report.images import Picture
from myopia.report.pages import as_base64, report_page
from myopia.report.runs import Run
from myopia.tables.plain_words import plain_name
from myopia.trees.drawing import couplets
from myopia.trees.tree import Leaf, Node, Tree, node_path

WORST_NODES = 3
# The same model's runs that a method is set against, the fairest first.
BASELINES = ["fitted", "raw", "zero_shot", "irrelevant", "answers_only"]

_PROBES = {"label_probe": "Label probe", "image_probe": "Image probe"}  # tables print one letter

Part = dict[str, Any]


class Report:
    """Data enters the page as base64, so that replies and names are never parsed as markup."""

    def __init__(self, results: Results, verdicts: Sequence[Part]) -> None:
        """`verdicts` are the rows of that table."""
        self._results, self._verdicts = results, verdicts
        self._blocks: dict[str, str] = {}
        self._datasets: list[Part] = []
        self._numbers: dict[Entry, int] = {}  # by which the scripts know the runs
        self._standings = _standings(results)
        self._metrics = dict(list(accuracy.per_class(results, results.scored).groupby(ENTRY)))
        self._traits = dict(list(keys.traits(results).groupby(ENTRY)))

    def add(self, name: str, part: Part) -> None:
        text = json.dumps(part, separators=(",", ":"), allow_nan=False)
        self._blocks[name] = as_base64(gzip.compress(text.encode(), 6, mtime=0))

    def add_files(self, name: str, files: Sequence[bytes | None]) -> None:
        self._blocks[name] = ",".join(as_base64(file or b"") for file in files)

    def add_dataset(
        self,
        title: str,
        pictures_of: Callable[[list[str]], list[Picture]],
        first: int | None = None,
        **more: list[Any],
    ) -> None:
        """`pictures_of` is given the ids of the images that are held. `more` has columns for the `first`."""
        results, dataset = self._results, self._results.datasets[title]
        tables = [
            results.primary(rows[rows["dataset"] == title], [*results.scored, *_PROBES])
            for rows in (results.predictions, results.decisions)
        ]
        images = cases.images_of(tables, len(results.datasets), first)
        held, groups = images[images.pop("held")], images["group"]
        places = [rows.groupby(ENTRY).indices for rows in tables]
        models, conditions = (list(tables[0][key].cat.categories) for key in ENTRY[1:3])
        entries = sorted(
            {*places[0], *places[1]}, key=lambda e: (models.index(e[1]), conditions.index(e[2]), e[3])
        )
        self._numbers |= {entry: number for number, entry in enumerate(entries, len(self._numbers))}
        gaps = [self._gap(row) for row in self._verdicts if row["dataset"] == title]

        summaries, own_trees, predictions = [], {}, {}
        for entry in entries:
            run = Run(
                results,
                entry,
                *(rows.iloc[at.get(entry, [])] for rows, at in zip(tables, places, strict=True)),
            )
            number, answers = self._numbers[entry], cases.replies(run.predictions, held.index, cases.ANSWER)
            steps = cases.replies(run.decisions, held.index, cases.STEP)
            summaries.append(self._add_run(run, gaps, answers=_columns(answers), steps=_columns(steps)))
            # So that one image's answers can be listed without unpacking the runs.
            predictions[number] = _columns(answers[["image", "prediction"]])
            if run.fits_a_tree:
                own_trees[number] = [
                    {
                        "fit": fit,
                        "folds": folds,
                        "classified": len(ids),
                        "items": list(_outline(tree, str(fit))),
                    }
                    for fit, tree, folds, ids in run.own_trees
                ]

        pictures = pictures_of(held["image_id"].tolist())
        self.add_files(f"thumbnails-{dataset.dataset}", [each.thumbnail for each in pictures])
        more |= {"link": [each.link for each in pictures], "credit": [each.credit for each in pictures]}
        trees = {name: list(_outline(results.trees[title, name])) for name in dataset.trees}
        part = {
            "trees": trees,
            "own_trees": own_trees,
            "images": _columns(held) | more,
            "predictions": predictions,
        }
        self.add(f"dataset-{dataset.dataset}", part)
        standings = [row | {"run": self._numbers.get(entry_of(row))} for row in self._standings]
        summary: Part = {"name": dataset.dataset, "title": title, "classes": dataset.classes}
        summary |= {"images": len(images), "held": len(held), "runs": summaries, "gaps": gaps}
        summary["groups"] = int(groups.nunique() + groups.isna().sum()) if groups.notna().any() else 0
        self._datasets.append(summary | {"standings": [row for row in standings if row["dataset"] == title]})

    def write(self, out: Path, marks: Sequence[Mark], limits: Part, **study: Any) -> None:
        """`study` is what the scripts need to know besides the datasets."""
        kinds = [
            {"kind": kind, "meaning": meaning, "texts": texts}
            for kind, meaning in KINDS.items()
            if (texts := [mark.text for mark in marks if mark.kind == kind])
        ]
        limits = {
            "images": cases.MAX_IMAGES,
            "characters": cases.MAX_CHARACTERS,
            "reply": counts.LONGEST_REPLY,
            "probabilities": cases.MAX_PROBABILITIES,
            "unmatched": counts.MAX_UNMATCHED,
            "confusions": counts.MAX_CONFUSIONS,
        } | limits
        study |= {"name": self._results.study, "version": __version__, "datasets": self._datasets}
        self.add("study", study | {"marks": kinds, "limits": limits})
        write_text(out, report_page(self._results.study, marks, self._blocks))

    def _gap(self, verdict: Part) -> Part:
        """`role` is the kind of rival, and `rival` the number of that run."""
        rival = (verdict["dataset"], *(verdict[key] for key in AGAINST))
        gap = {name: value for name, value in verdict.items() if name not in (*ENTRY, *AGAINST)}
        return gap | {
            "role": gap["rival"],
            "run": self._numbers.get(entry_of(verdict)),
            "rival": self._numbers.get(rival),
        }

    def _add_run(self, run: Run, gaps: Sequence[Part], **replies: Part) -> Part:
        """Gives what the overview and the menus need to know of it."""
        number, entries = self._numbers[run.entry], list(self._numbers)
        paired = [gap for gap in gaps if gap["run"] == number and gap["delta"] is not None]
        rivals: dict[int, Part] = {}
        for gap in (gap for role in BASELINES for gap in paired if gap["role"] == role):
            rivals.setdefault(gap["rival"], gap)
        part = counts.by_node(run) if run.follows_tree else {"asked": counts.questions_asked(run)}
        part |= counts.by_class(run)
        if run.entry in self._metrics:
            part["metrics"] = as_records(self._metrics[run.entry].drop(columns=ENTRY))
        part["class_gaps"] = [
            row for rival in rivals for row in counts.class_gaps(run, entries[rival], rival)
        ]
        self.add(f"run-{number}", part | replies)
        nodes = part.get("questions") or part.get("nodes", [])
        worst = [node for node in nodes if node["lost"] > 0][:WORST_NODES]
        summary = _about(run) | {"run": number, "gaps": list(rivals.values()), "worst": worst}
        if run.condition.decides == "by_key":
            traits = self._traits.get(run.entry)
            summary |= {"traits": [] if traits is None else _traits(traits), "random": _random_keys(run)}
        return summary


def _columns(frame: pd.DataFrame) -> Part:
    """A list for each column, which compresses far better than a list of rows."""
    return {name: json.loads(frame[name].to_json(orient="values")) for name in frame}


def _standings(results: Results) -> list[Part]:
    """The leaderboard with its first run on top, and then the controls. `dollars` are for 1,000 images."""
    controls = accuracy.leaderboard(results, conditions_with(control=True)).assign(rank=None, control=True)
    board = pd.concat([contenders(results).assign(control=False), controls.assign(whole=controls["full"])])
    spent = accuracy.spending(results)
    return as_records(
        board.merge(spent[ENTRY].assign(dollars=1000 * spent["cost"] / spent["answers"]), "left", ENTRY)
    )


def _about(run: Run) -> Part:
    (_, model, name, variant), condition, rows = run.entry, run.condition, run.predictions
    marks, in_brackets = run.results.marks_of(run.entry), f" ({variant})" if variant else ""
    pathless = rows["outcome"].isna() & (rows["source"] == "reference")
    return {
        **dict(zip(ENTRY, run.entry, strict=True)),
        **{field: getattr(condition, field) for field in ("summary", "control", "fitted", "decides")},
        "key": "~".join(filter(None, [model, name, variant])),
        "model_label": run.results.label(model),
        "label": _PROBES.get(name, label_of(name)) + in_brackets,
        "plain": _PROBES.get(name, plain_name(name)) + in_brackets,
        "uses_questions": asks_questions(name),
        "own_function": condition.is_own_function,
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


def _traits(rows: pd.DataFrame) -> list[Part]:
    """The best seen first, each with the class for which it is least so."""

    def counts(row: Any) -> dict[str, float]:
        return {"asked": row.n, "allowed": row.n * row.reliability / 100, "share": row.reliability}

    worst = {row.question: row for row in rows[rows["by_class"]].drop_duplicates("question").itertuples()}
    return [
        {
            "question": row.question,
            **counts(row),
            "one_answer": None if pd.isna(row.one_answer) else row.one_answer,
            "left_out": None if pd.isna(row.left_out) else [row.left_out, row.left_out_one_answer],
            "worst": {"label": int(worst[row.question].label), **counts(worst[row.question])},
        }
        for row in rows[~rows["by_class"]][::-1].itertuples()
    ]


def _random_keys(run: Run) -> Part | None:
    for key in keys.among_random_keys(run.results).to_dict("records"):
        if entry_of(key) == run.entry:
            own_tree = None if pd.isna(key["own_tree"]) else key["own_tree_accuracy"]
            spread = sorted(Counter(key["accuracies"].round(2).tolist()).items())
            return {name: key[name] for name in ("accuracy", *keys.SPREAD)} | {
                "own_tree": own_tree,
                "spread": spread,
            }
    return None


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
