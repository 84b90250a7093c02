"""What a study prints last: one model's answer in plain words, or else the leaderboard in a screenful."""

import csv
from collections.abc import Mapping, Sequence

import pandas as pd

from myopia.analysis.accuracy import leaderboard, on_all_images
from myopia.analysis.keys import among_random_keys
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.scoring import PRIORS
from myopia.analysis.verdicts import verdicts
from myopia.errors import in_words
from myopia.io.files import workflow_root
from myopia.marks import Mark
from myopia.methods.conditions import condition_of, conditions_with
from myopia.paper.names import PAPER_TEMPERATURE
from myopia.tables.plain_words import QUESTION, answer, name_under_its_method
from myopia.tables.spec import Row, TableSpec
from myopia.tables.table import Table, to_text

WIDTH = 100
MAX_ROWS = 24
MAX_METHODS = 8
MAX_PLAIN_DATASETS = 4
MAX_MARKS_SHOWN = 6  # under the headline and on a figure
RANDOM_KEYS = "random_keys"  # a row of its own, though it is no condition

_METHOD = ["condition", "variant"]


def headline_text(results: Results, tables: Mapping[str, Table]) -> str:
    """In plain words for one model on a few datasets. A study of probes alone shows its first table."""
    board = leaderboard(results, [*results.ranked, *conditions_with(control="irrelevant")])
    if board["model"].nunique() == 1 and len(results.datasets) <= MAX_PLAIN_DATASETS:
        text = to_text(_in_plain_words(results, board), WIDTH)
    elif board.empty and tables:
        text = to_text(next(iter(tables.values()))._replace(marks=shortened(results.marks())))
    else:
        text = to_text(_every_run(results, board.sort_values(ENTRY)).laid_out(shortened(results.marks())))
    return text + (_against_the_card(tables["table1"]) if results.as_published and "table1" in tables else "")


def shortened(marks: Sequence[Mark]) -> list[str]:
    more = len(marks) - MAX_MARKS_SHOWN
    return [*marks[:MAX_MARKS_SHOWN], *[f"See tables/MARKS.txt for {more} more."] * (more > 0)]


def _against_the_card(table1: Table) -> str:
    """The dataset card's headline is the part of Table 1 with ZS and Tree at the primary temperature."""
    file = workflow_root() / "data/published/table1.csv"
    header, *rows = csv.reader(file.read_text("utf-8").splitlines())
    published = [row for row in rows if float(row[2]) == PAPER_TEMPERATURE and row[3] in ("ZS", "Tree")]
    built = [[cell[name] for name in header] for cell in table1.tidy.records if not cell.get("tree")]
    matches = sum(row in built for row in published)
    advice = "" if matches == len(published) else " The target `verify` lists the differences."
    return f"\n{matches} of the dataset card's {len(published)} headline cells match.{advice}\n"


def _with_interval(run: Row, signs: str) -> str:
    ends = f"[{run['ci_low']:2.0f}, {run['ci_high']:2.0f}]"
    size = "" if run["full"] else f"n={run['n']:.0f}"
    return " ".join(filter(None, [f"{run['accuracy']:5.1f}", ends, signs, size]))


def _every_run(results: Results, runs: pd.DataFrame) -> TableSpec:
    """Every run if they fit, else a line for each model or method."""
    table = TableSpec(results, f"Accuracy (%) at T = {results.temperature:g}", runs, ENTRY)
    if len(runs) <= MAX_ROWS:
        table.scores(".1f")
        table.percents(unresolved="Unresolved")
        return table
    main = runs[runs["condition"].isin(["zero_shot_named", results.zero_shot, results.tree])]
    shown, across = (main, "condition") if main["model"].nunique() > 1 else (runs, "dataset")
    down = [key for key in ENTRY if key != across]
    table.print_as(shown.sort_values(down), down, [across])
    table.accuracy(_with_interval, text=True)
    table.note("With 95% intervals, and n for a partial run. The summary table has every run in full.")
    return table


def _in_plain_words(results: Results, board: pd.DataFrame) -> Table:
    """A row for each method of the one model, and a column for each dataset."""
    runs = _main_runs(results, board).sort_values(["row", "dataset"])
    runs["name"] = [name_under_its_method(name, variant) for name, variant in runs[_METHOD].to_numpy()]
    collapsed = [(run[0], *run[2:]) for run, fault in results.doubted.items() if fault == "collapsed"]
    sentence = answer(_findings(results), runs["dataset"].nunique(), collapsed)
    title = QUESTION if sentence else f"Accuracy at T = {results.temperature:g}"
    spec = TableSpec(results, title, runs, ENTRY)
    spec.print_as(runs, ["row", "name"], across=["dataset"])
    spec.accuracy(_with_interval, text=True)
    spec.note(*_how_to_read(runs))
    doubts = {doubt.text for dataset in results.datasets.values() for doubt in dataset.doubts}
    marks = [mark for mark in results.marks(in_full=True) if mark not in doubts]  # signs stand for these
    table = spec.laid_out([PRIORS] * any(PRIORS in text for text in doubts) + shortened(marks))
    _, names, *body = table.columns
    columns = [names._replace(heading=results.label(board["model"].iloc[0])), *body]
    return table._replace(columns=columns, notes=[sentence, "", *table.notes] if sentence else table.notes)


def _main_runs(results: Results, board: pd.DataFrame) -> pd.DataFrame:
    """Of one model's runs, those of the methods that matter most, numbered in `row`."""
    runs = board.astype(dict.fromkeys(_METHOD, "str"))
    keys = among_random_keys(results).sort_values("condition").drop_duplicates("dataset")
    if len(keys):
        spread = {"accuracy": keys["mean"], "ci_low": keys["low"], "ci_high": keys["high"]}
        random = keys[["dataset", "model", "n"]].assign(condition=RANDOM_KEYS, variant="", **spread)
        runs = pd.concat([runs, random.assign(full=True)], ignore_index=True)
    runs["full"] = on_all_images(runs)
    means = runs.groupby(_METHOD)["accuracy"].mean().sort_values(ascending=False, kind="stable")
    best_first = list(means.index.get_level_values("condition"))
    fitted_rival = [name for name in best_first if condition_of(name).family == "zero_shot_fitted"][:1]
    keys, grown = conditions_with(decides="by_key"), conditions_with(decides="by_thresholds")
    wanted = [results.zero_shot, results.tree, *fitted_rival, *keys, RANDOM_KEYS, *grown, *best_first]
    shown: list[tuple[str, str]] = []
    for name in dict.fromkeys(name for name in wanted if not condition_of(name).control):
        controls = conditions_with(control_of=name, control="irrelevant")
        for variant in sorted(runs.loc[runs["condition"] == name, "variant"].unique()):
            # A fit is never shown without its control.
            together = [(each, variant) for each in (name, *controls) if (each, variant) in means]
            if len(shown) + len(together) <= MAX_METHODS:
                shown += together
    rows = pd.DataFrame(shown, columns=_METHOD).reset_index(names="row")
    return runs.merge(rows, on=_METHOD).assign(methods_left_out=len(means) - len(shown))


def _findings(results: Results) -> pd.DataFrame:
    """For a study of one model, the rows of `verdicts` that answer each `question`.

    `paper`: the fixed tree against zero-shot. `fixed`: a fitted tree against the fixed one.
    `naming`: that fitted tree against the best way of naming the class.
    """
    rows = verdicts(results).dropna(subset="delta")
    rows = rows.sort_values("variant", key=lambda names: names.str.len(), kind="stable")
    rows = rows.drop_duplicates(["rival", "dataset", "condition"]).sort_index()  # on the dataset's own tree
    fitted = conditions_with(decides="by_key") + conditions_with(decides="by_thresholds", ranked=True)
    fitted += conditions_with(family="tree", fitted=True)
    ours = next((name for name in fitted if name in results.present), "")
    fixed = "" if results.tree == ours else results.tree
    questions = {"paper": ("zero_shot", fixed), "fixed": ("fixed", ours), "naming": ("naming", ours)}
    return pd.concat(
        rows[(rows["rival"] == rival) & (rows["condition"] == condition)].assign(question=question)
        for question, (rival, condition) in questions.items()
    )


def _how_to_read(runs: pd.DataFrame) -> list[str]:
    largest = runs.dropna(subset="majority").sort_values("n", kind="stable").groupby("dataset").last()

    def each(column: str) -> str:
        values = [f"{value:,.0f}" for value in largest[column]]
        return in_words(values if len(set(values)) > 1 else values[:1], "and")

    about = [
        f"Percent right of {each('n')} images, with 95% intervals.",
        f"Always naming the commonest class gives {each('majority')}.",
    ]
    if (runs["condition"] == RANDOM_KEYS).any():
        about.append("A key is a tree whose every branch is true; random ones show their mean, 5% and 95%.")
    if any(condition_of(name).reads_embeddings for name in runs["condition"]):
        about.append("Learned traits may do as well on a false table: see reader_controls.")
    if left_out := runs["methods_left_out"].iloc[0]:
        about.append(f"The tables have {left_out} more.")
    return about
