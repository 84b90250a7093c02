"""Where a study's results came from, without what should stay on the machine that built them."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import PurePath
from typing import Any

from myopia.analysis.results import Provenance
from myopia.records import SourceReceipt

MAX_CHECKSUMS = 200  # for one source

_URL_SECRETS = re.compile(r"(?<=://)[^/]*@|[?#].*", re.DOTALL)


def dataset_provenance(dataset: Provenance) -> dict[str, Any]:
    receipts = {"Release": dataset.release, "Archive": dataset.archive}
    sources = [_source(role, receipt) for role, receipt in receipts.items() if receipt]
    if dataset.own_files:
        sources.append({"role": "Own files", **_checksums(dataset.own_files)})
    return {
        "title": dataset.title,
        "images": dataset.images,
        "dead": len(dataset.dead),
        "sources": sources,
        "runs": [
            run.model_dump(exclude={"fits"}) | {"model": dataset.models[run.model].label}
            for run in dataset.runs
        ],
    }


def shareable(value: Any) -> Any:
    """Settings in which a URL has no password or query, and an absolute path keeps only its last name."""
    match value:
        case dict():
            return {name: shareable(each) for name, each in value.items()}
        case list():
            return [shareable(each) for each in value]
        case str() if value.startswith(("http://", "https://")):
            return _URL_SECRETS.sub("", value)
        case str() if PurePath(value).is_absolute():
            return f"…/{PurePath(value).name}"
    return value


def _source(role: str, receipt: SourceReceipt) -> dict[str, Any]:
    fields = receipt.model_dump(include={"source", "revision", "missing"})
    predictions_read = any(path.startswith("predictions/") for path in receipt.sha256)
    fields["synthetic"] = receipt.is_wholly_synthetic
    fields["synthetic_predictions"] = receipt.synthetic and receipt.only_predictions and predictions_read
    return {"role": role, **fields, **_checksums(receipt.sha256)}


def _checksums(by_path: Mapping[str, str]) -> dict[str, Any]:
    return {"files": len(by_path), "checksums": list(islice(by_path.items(), MAX_CHECKSUMS))}
