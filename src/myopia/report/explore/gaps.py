"""Each explored run against its rivals, over all images and class by class. Shares are in percent."""

from itertools import combinations

import pandas as pd

from myopia.analysis.comparisons import difference
from myopia.analysis.leaderboard import ENTRY
from myopia.analysis.methods import methods
from myopia.analysis.results import Results
from myopia.analysis.scoring import by_image
from myopia.analysis.statistics import ALPHA
from myopia.methods.conditions import CONDITIONS, RANKED
from myopia.report.explore.runs import COMPARED, Runs

_PAIR = ["run", "rival"]


def rivals(results: Results, explored: Runs, standings: pd.DataFrame) -> pd.DataFrame:
    """The same model's runs that a run is set against, with their `role`. The fairest comes first.

    They are the fitted baseline and the controls of the methods table, the best zero-shot that is not
    fitted, and the zero-shot of the paper's tables.
    """
    table = methods(results)
    raw = standings[standings["condition"].map(_is_raw_zero_shot).astype(bool)]
    best_raw = (
        raw.drop_duplicates(["dataset", "model"]).set_index(["dataset", "model"])["condition"].to_dict()
    )
    alike = {
        (row.dataset, row.model, row.condition, row.variant): row.fitted_baseline
        for row in table.itertuples()
    }
    numbers = {
        (row.dataset, row.model, row.condition, row.tree): row.run for row in explored.listed.itertuples()
    }
    rows = []
    for run in explored.listed[explored.listed["condition"].isin(RANKED)].itertuples():
        wanted = [
            ("fitted", alike.get((run.dataset, run.model, run.condition, run.variant)), ""),
            ("raw", best_raw.get((run.dataset, run.model)), ""),
            ("paper", results.zero_shot, ""),
            *(
                (each.control, name, run.tree)
                for name, each in CONDITIONS.items()
                if each.control_of == run.condition
            ),
        ]
        for role, condition, tree in wanted:
            rival = numbers.get((run.dataset, run.model, condition, tree))
            if rival not in (None, run.run):
                rows.append((run.run, rival, role))
    found = pd.DataFrame(rows, columns=[*_PAIR, "role"]).astype(dict.fromkeys(_PAIR, "int32"))
    return found.drop_duplicates(_PAIR, ignore_index=True)


def _is_raw_zero_shot(name: str) -> bool:
    condition = CONDITIONS[name]
    return condition.family == "zero_shot" or condition.asks_for_id


def duels(standings: pd.DataFrame) -> pd.DataFrame:
    """Each dataset's leader against every other run, and two models with the same method or their best."""
    pairs = []
    for _, rows in standings.groupby("dataset"):
        leader, *others = rows["run"]
        pairs += [(leader, other) for other in others]
        pairs += combinations(rows.drop_duplicates("model")["run"], 2)
        for _, alike in rows.groupby(["condition", "variant"]):
            pairs += combinations(alike["run"], 2)
    return pd.DataFrame(pairs, columns=_PAIR, dtype="int32").drop_duplicates(ignore_index=True)


def gaps(results: Results, explored: Runs, pairs: pd.DataFrame) -> pd.DataFrame:
    """As in the methods table, over all repeats. `only` and `rival_only` count images in the first.

    A gap is `clear` if its interval and the exact test agree that it is not zero.
    """
    rows = results.primary(results.predictions, COMPARED, repeats=True)
    scores = {key: part.set_index("unit")["correct"] for key, part in by_image(rows, ENTRY).groupby(ENTRY)}
    keys = list(explored.listed[ENTRY].itertuples(index=False, name=None))
    found = [
        difference(scores[keys[run]], scores[keys[rival]], results.groups.get(keys[run][0]))
        for run, rival in pairs[_PAIR].to_numpy()
    ]
    numbers = ["n", "accuracy", "against_accuracy", "delta", "ci_low", "ci_high", "p"]
    table = pairs.join(pd.DataFrame(found, columns=numbers, dtype=float))
    table["clear"] = ((table["ci_low"] > 0) | (table["ci_high"] < 0)) & (table["p"] < ALPHA)
    return table.merge(_compared(explored, pairs, _PAIR)[[*_PAIR, "only", "rival_only"]], on=_PAIR)


def class_gaps(explored: Runs, pairs: pd.DataFrame) -> pd.DataFrame:
    """Each class on the images that a run shares with a rival."""
    return _compared(explored, pairs, [*_PAIR, "label"])


def _compared(explored: Runs, pairs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    rows = explored.predictions[explored.predictions["image_id"].notna()][["run", "unit", "label", "correct"]]
    others = rows.drop(columns="label").rename(columns={"run": "rival", "correct": "rival_correct"})
    shared = rows.merge(pairs[_PAIR], on="run").merge(others, on=["rival", "unit"])
    own, theirs = shared["correct"], shared["rival_correct"]
    counts = shared[keys].assign(
        n=1, right=own, rival_right=theirs, only=own & ~theirs, rival_only=theirs & ~own
    )
    table = counts.groupby(keys, as_index=False).sum()
    table["accuracy"] = 100 * table.pop("right") / table["n"]
    table["rival_accuracy"] = 100 * table.pop("rival_right") / table["n"]
    table["delta"] = 100 * (table["only"] - table["rival_only"]) / table["n"]
    return table
