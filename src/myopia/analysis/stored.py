"""The long tables on disk, and a study's results read back from them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from myopia.analysis.long_tables import DECISIONS, FORMAT_VERSION, FREE_TEXT, OPTIONAL, PREDICTIONS, stack
from myopia.analysis.results import Provenance, Results
from myopia.config.checks import run_named
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import replacing
from myopia.io.paths import LongTables
from myopia.methods.conditions import CONDITIONS
from myopia.methods.selection import first_tree, first_zero_shot
from myopia.paper.names import OTHER_WALK, PAPER_STUDY
from myopia.records import read_model

_VERSION_KEY = b"myopia_format_version"
_REBUILD = "Delete it to have it rebuilt."


def load_results(config: Config, study: str, files: LongTables, free_text: bool = True) -> Results:
    """Without `free_text` the long tables lack their replies and probabilities, which no statistic needs."""
    settings = config.studies[study]
    datasets: dict[str, Provenance] = {}
    for path in files.provenance:
        provenance = read_model(path, Provenance)
        if other := datasets.get(provenance.title):
            raise MyopiaError(
                f'{other.dataset} and {provenance.dataset} share the title "{other.title}". Change one.'
            )
        datasets[provenance.title] = provenance
    ran = [run.condition for dataset in datasets.values() for run in dataset.runs]
    orders = {
        "dataset": list(datasets),
        "model": list(dict.fromkeys(model for dataset in datasets.values() for model in dataset.models)),
        "condition": list(dict.fromkeys([*CONDITIONS, *ran, OTHER_WALK])),
    }

    def load(paths: Iterable[Path], columns: Mapping[str, str]) -> pd.DataFrame:
        wanted = {name: dtype for name, dtype in columns.items() if free_text or name not in FREE_TEXT}
        rows = stack([read_long_table(path, wanted) for path in paths], wanted)
        return rows.assign(**{name: rows[name].cat.set_categories(order) for name, order in orders.items()})

    return Results(
        study,
        load(files.predictions, PREDICTIONS),
        load(files.decisions, DECISIONS),
        datasets,
        settings.temperatures[0],
        as_published=study == PAPER_STUDY,
        compared=[(run_named(first), run_named(second)) for first, second in settings.compare],
        zero_shot=first_zero_shot(settings.conditions) or "zero_shot",
        tree=first_tree(settings.conditions) or "tree",
        asked=settings.conditions,
    )


def write_long_table(path: Path, rows: pd.DataFrame) -> None:
    table = pa.Table.from_pandas(rows, preserve_index=False, nthreads=1)
    # Plain strings, so that readers meet no categories and every dataset's file has the same schema.
    is_text = {name: dtype in ("category", "str") for name, dtype in (PREDICTIONS | DECISIONS).items()}
    fields = [
        pa.field(field.name, pa.string() if is_text[field.name] else field.type) for field in table.schema
    ]
    with replacing(path) as draft:
        pq.write_table(table.cast(pa.schema(fields, {_VERSION_KEY: str(FORMAT_VERSION)})), draft)


def read_long_table(path: Path, columns: Mapping[str, str]) -> pd.DataFrame:
    try:
        schema = pq.read_schema(path)
        version = (schema.metadata or {}).get(_VERSION_KEY, b"none").decode()
        if version != str(FORMAT_VERSION):
            raise MyopiaError(f"{path}: has format version {version}, not {FORMAT_VERSION}. {_REBUILD}")
        if missing := [name for name in columns if name not in [*schema.names, *OPTIONAL]]:
            raise MyopiaError(f"{path}: has no column {', '.join(missing)}. {_REBUILD}")
        present = [name for name in columns if name in schema.names]
        categories = [name for name in present if columns[name] == "category"]
        table = pq.ParquetFile(path, read_dictionary=categories).read(present, use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise MyopiaError(f"{path}: cannot be read as Parquet ({error}). {_REBUILD}") from error
    return table.to_pandas(use_threads=False)
