"""The parts of a report that let a reader explore runs, for a study and for one run alike."""

from collections.abc import Iterator

import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.report import payload
from myopia.report.explore import cases as explore_cases
from myopia.report.explore import runs as explore
from myopia.report.explore import standings
from myopia.report.explore import trees as explore_trees
from myopia.report.explore.keys import key_findings
from myopia.report.images import Picture
from myopia.report.payload import Part

LIMITS = {
    "images": explore_cases.MAX_IMAGES,
    "characters": explore_cases.MAX_CHARACTERS,
    "reply": explore_cases.LONGEST_REPLY,
    "probabilities": explore_cases.MAX_PROBABILITIES,
    "unmatched": explore_trees.MAX_UNMATCHED,
    "confusions": explore.MAX_CONFUSIONS,
}


class Exploration:
    def __init__(self, results: Results, first_images: int | None = None) -> None:
        self._results = results
        self._runs = runs = explore.runs(results)
        self._nodes = explore_trees.node_scores(results, runs)
        self._cases = explore_cases.cases(runs, first_images)
        self._keys = key_findings(results, runs)
        self._standings = standings.standings(results, runs)
        self._gaps = standings.gaps(results, runs)
        self._baselines = standings.baselines(self._gaps)
        losses = explore_trees.question_losses(runs, self._nodes)
        self._summaries = payload.run_summaries(runs.listed, results, self._baselines, losses)

    def held_images(self, title: str) -> pd.DataFrame:
        """Those whose replies and pictures the file holds."""
        images = self._images(title)
        return images[images["image"].notna()]

    def summary(self, title: str) -> Part:
        """What the overview and the menus need to know of a dataset."""
        dataset, images = self._results.datasets[title], self._images(title)
        groups = images["group"]
        return {
            "name": dataset.dataset,
            "title": title,
            "classes": dataset.classes,
            "images": len(images),
            "held": int(images["image"].notna().sum()),
            "groups": int(groups.nunique() + groups.isna().sum()) if groups.notna().any() else 0,
            "runs": [run | self._about(run) for run in self._runs_of(title)],
            "standings": payload.records(self._standings[self._standings["dataset"] == title]),
            "gaps": payload.records(self._gaps[self._gaps["dataset"] == title]),
        }

    def dataset_part(self, title: str, images: pd.DataFrame, pictures: list[Picture]) -> Part:
        """`images` are the `held_images`, with any further columns that the reader should see."""
        numbers = [run["run"] for run in self._runs_of(title)]
        answers = self._cases.answers[self._cases.answers["run"].isin(numbers)]
        own_trees = {run: trees for run, trees in self._runs.own_trees.items() if run in numbers}
        images = images.drop(columns=["dataset", "unit", "image"])
        return payload.dataset_part(self._results.datasets[title], images, answers, pictures, own_trees)

    def run_parts(self) -> Iterator[tuple[str, Part]]:
        runs = self._runs
        own_nodes = self._nodes[self._nodes["run"].isin([*runs.own_trees])]
        frames = {
            "nodes": self._nodes.drop(columns="question"),
            "questions": explore_trees.question_losses(runs, own_nodes),
            "flows": explore_trees.flows(runs),
            "arrivals": explore_trees.arrivals(runs),
            "branches": explore_trees.branches_by_class(runs),
            "node_confusions": explore_trees.answer_confusions(runs),
            "unmatched": explore_trees.unmatched_replies(runs, explore_cases.LONGEST_REPLY),
            "classes": explore.by_class(runs),
            "metrics": standings.class_metrics(self._results, runs),
            "class_gaps": standings.class_gaps(self._results, runs, self._baselines),
            "class_losses": explore.class_losses(runs),
            "class_totals": explore.class_totals(runs),
            "asked": explore.questions_asked(runs),
            "confusions": explore.confusions(runs),
            "answers": self._cases.answers,
            "steps": self._cases.steps,
        }
        return payload.run_parts(runs.listed, frames)

    def _runs_of(self, title: str) -> list[Part]:
        return [run for run in self._summaries if run["dataset"] == title]

    def _images(self, title: str) -> pd.DataFrame:
        images, rows = self._cases.images, self._runs.predictions
        groups = rows.loc[rows["dataset"] == title, ["unit", "group"]].dropna().drop_duplicates("unit")
        return images[images["dataset"] == title].merge(groups.astype({"group": "str"}), "left", "unit")

    def _about(self, run: Part) -> Part:
        marks = self._results.marks_of(tuple(run[key] for key in ENTRY))
        return {
            "synthetic": any(mark.kind == "synthetic" for mark in marks),
            "doubts": list(dict.fromkeys(mark.text for mark in marks if mark.kind == "doubtful")),
            "folds": len(self._runs.fits[run["run"]]),
            "fitted_on": max((fit.images for fit in self._runs.fits[run["run"]]), default=None),
        } | self._keys.get(run["run"], {})
