"""COCO-style JSON, as camera-trap tools write it, and FiftyOne's exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import parse_id, tidy
from myopia.data.options import Options
from myopia.data.sheets.grids import MAX_JSON_VALUES, MAX_MEGABYTES, cell_text
from myopia.errors import MyopiaError, listed
from myopia.io.files import read_text

Image = tuple[dict[str, Any], set[str]]  # its fields, with its path under `image`, and its labels
Annotated = tuple[list[Image], dict[int, str]]  # with the names of numeric labels


def read_annotations(path: Path, options: Options) -> Annotated | None:
    """None for JSON of another kind."""
    from myopia.io.documents import parse_json

    text = read_text(path, MAX_MEGABYTES, options.encoding, insist=True).strip()
    is_one_object = text.startswith("{") and not re.match(r".*}\s*\n\s*{", text)  # and not JSON Lines
    document: Any = parse_json(text, path, most_values=MAX_JSON_VALUES) if is_one_object else None
    try:
        match document:
            case {"images": list()}:
                _check_no_label_column(options, path)
                return _coco(document, path)
            case {"labels": dict(labels)}:
                _check_no_label_column(options, path)
                names = dict(enumerate(map(tidy, document.get("classes") or ())))
                return [({"image": name}, set(_labels(each))) for name, each in labels.items()], names
            case {"samples": list(samples)}:
                key = _label_field(samples, options.label_column, path)
                return [(s | {"image": s["filepath"]}, set(_labels(s.get(key)))) for s in samples], {}
    except (KeyError, TypeError, AttributeError) as error:
        what = f"lacks {error}" if isinstance(error, KeyError) else "has the wrong type"
        raise MyopiaError(f"{path}: an entry {what}. Export the file again, as COCO JSON.") from error
    return None


def _check_no_label_column(options: Options, path: Path) -> None:
    if options.label_column not in ("label", "category", "category_id"):
        raise MyopiaError(
            f"{path}: its annotations give the classes, so `label_column: {options.label_column}` cannot "
            "be used. Leave it out, or write those labels to a CSV."
        )


def _coco(document: Any, path: Path) -> Annotated:
    names = {cell_text(each["id"]): tidy(each["name"]) for each in document["categories"]}
    if len(names) < len(document["categories"]) or not all(names.values()):
        raise MyopiaError(f"{path}: a category has no name, or the same id as another. Give each its own.")
    found: dict[str, set[str]] = defaultdict(set)
    for each in document["annotations"]:
        found[cell_text(each["image_id"])].add(cell_text(each["category_id"]))
    used = set().union(*found.values())
    if unknown := sorted(used - names.keys()):
        raise MyopiaError(f"{path}: annotations have the category {listed(unknown)}. Add it to `categories`.")
    parents = {each.get("supercategory") for each in document["categories"] if cell_text(each["id"]) in used}
    ids = {label: name for key, name in names.items() if (label := parse_id(key)) is not None}
    label_of = str if len(ids) == len(names) else names.__getitem__
    images = [
        (each | {"image": each["file_name"]}, set(map(label_of, found[cell_text(each["id"])])))
        for each in document["images"]
    ]
    # Roboflow lists the parent of the categories in use as one more.
    kept = {label: name for label, name in ids.items() if str(label) in used or name not in parents}
    return images, kept if label_of is str else {}


def _labels(value: Any) -> Iterator[str]:
    """In FiftyOne's label, list of labels, classification, classifications or detections."""
    if isinstance(value, dict):
        value = value.get("classifications") or value.get("detections") or value.get("label")
    if isinstance(value, list):
        yield from (label for each in value for label in _labels(each))
    elif value is not None:
        yield cell_text(value)


def _label_field(samples: list[Any], wanted: str, path: Path) -> str:
    kinds = ("Classification", "Classifications", "Detections")
    keys: set[str] = {
        key for each in samples for key, v in each.items() if isinstance(v, dict) and v.get("_cls") in kinds
    }
    if any(wanted in each for each in samples):
        return wanted
    if wanted == "label" and len(keys) == 1:
        return keys.pop()
    raise MyopiaError(
        f'{path}: has no field "{wanted}". Set `label_column` to one of: {listed(sorted(keys))}.'
    )
