"""The traits of a key."""

import pandas as pd

from myopia.tables.layouts.parts import COUNT, key_columns, number, text, wide_csv
from myopia.tables.table import DASH, Context, Table

WORST_SHOWN = 3

_ENTRY = ["dataset", "model", "condition", "variant"]
_TRAIT = [*_ENTRY, "question"]


def traits(rows: pd.DataFrame, context: Context) -> Table:
    overall = rows[~rows["by_class"]]
    worst: dict[tuple[str, ...], list[str]] = {}
    for row in rows[rows["by_class"] & (rows["reliability"] < 100)].to_dict("records"):
        trait = tuple(row[name] for name in _TRAIT)
        worst.setdefault(trait, []).append(f"{row['name']} ({row['reliability']:.0f}%)")
    listed = [
        ", ".join(worst.get(tuple(trait), [DASH])[:WORST_SHOWN]) for trait in overall[_TRAIT].to_numpy()
    ]
    named = rows.assign(**{name: rows[name].astype("str").fillna("") for name in ("label", "name")})
    return Table(
        "How often the model's answer is one that the trait table allows (%)",
        [
            *key_columns(overall, context, *_ENTRY),
            text("Question", overall["question"]),
            number("n", overall["n"], COUNT),
            number("Allowed", overall["reliability"], ".1f"),
            number("One answer", overall["one_answer"], ".1f"),
            text("Worst classes", listed),
        ],
        wide_csv(named, [*_TRAIT, "label", "name"], {"n": COUNT, "reliability": ".2f", "one_answer": ".2f"}),
        [
            "Least reliable first, on the images that the key classified. A class whose cell is empty does "
            "not count. The CSV has every class, and the whole trait in the row without a label.",
            "One answer is what the same answer to every image gets. A rare trait may fall below that and "
            "still be seen: it is unseen where its worst classes mostly get it wrong.",
        ],
    )
