"""A pool's questions: how often each is asked, and what it adds."""

import pandas as pd

from myopia.analysis.leaderboard import ENTRY
from myopia.analysis.results import Results
from myopia.methods.conditions import POOL_METHODS


def questions(results: Results) -> pd.DataFrame:
    """Most used first within each run. `use` and `alone` are in percent, and `adds` in points."""
    asked = results.primary(results.decisions, POOL_METHODS).drop_duplicates([*ENTRY, "unit", "question"])
    times_asked = asked.groupby([*ENTRY, "question"]).size().to_dict()
    images = results.primary(results.predictions, POOL_METHODS).groupby(ENTRY).size().to_dict()
    rows = []
    for title, dataset in results.datasets.items():
        for run in dataset.runs:
            key = (title, run.model, run.condition, run.variant)
            for worth in (worth for fit in run.fits for worth in fit.questions if key in images):
                use = times_asked.get((*key, worth.question), 0) / images[key]
                rows.append((*key, worth.question, 100 * use, 100 * worth.alone, 100 * worth.adds))
    frame = pd.DataFrame(rows, columns=[*ENTRY, "question", "use", "alone", "adds"])
    frame = frame.astype({name: results.predictions[name].dtype for name in ENTRY[:3]})
    table = frame.groupby([*ENTRY, "question"], as_index=False).mean()
    order = dict.fromkeys(ENTRY, True) | {"use": False, "adds": False}
    table = table.sort_values(list(order), ascending=list(order.values()), kind="stable", ignore_index=True)
    table["rank"] = table.groupby(ENTRY).cumcount() + 1
    table["rank_by_adds"] = table.groupby(ENTRY)["adds"].rank(method="min", ascending=False)
    return table
