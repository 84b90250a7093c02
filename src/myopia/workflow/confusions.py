"""The pairs of classes that a run confuses most."""

from collections import Counter
from pathlib import Path

from myopia.analysis.long_tables import PREDICTIONS, read_long_table
from myopia.data.dataset import LabelledImages
from myopia.errors import MyopiaError
from myopia.methods.conditions import condition_of
from myopia.paper.names import OTHER_WALK
from myopia.records import read_records


def most_confused(path: Path, dataset: LabelledImages, count: int) -> list[tuple[int, int]]:
    """From a run file, or from all the runs in a long table of predictions apart from the controls."""
    if path.suffix == ".parquet":
        columns = ["image_id", "label", "prediction"]
        table = read_long_table(path, {name: PREDICTIONS[name] for name in ("condition", *columns)})
        ranked = {name for name in table["condition"].unique() if condition_of(name).ranked} - {OTHER_WALK}
        rows = list(table.loc[table["condition"].isin(ranked), columns].itertuples(index=False, name=None))
    else:
        rows = [(record.image_id, record.label, record.prediction) for record in read_records(path)]
    labels = {example.id: example.label for example in dataset.examples}
    if any(
        labels.get(image, label) != label or label not in dataset.classes for image, label, _ in rows if image
    ) or not labels.keys() & {image for image, _, _ in rows}:
        raise MyopiaError(f"{path} is not a run on {dataset.title} as it is now. Run it again.")
    pairs = Counter(
        (min(label, given), max(label, given))
        for _, label, given in rows
        if given != label and given in dataset.classes
    )
    if not pairs:
        raise MyopiaError(f"{path} confuses no two classes. Leave out --confusions.")
    return sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:count]
