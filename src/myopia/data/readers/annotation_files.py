"""COCO-style JSON, as camera-trap tools write it, FiftyOne's exports and CUB-200's lists."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import parse_id, tidy
from myopia.data.readers.label_sheets import names_from_folders
from myopia.data.readers.listings import Listing
from myopia.data.sheets import MAX_MEGABYTES, Record, cell_text, header_key
from myopia.errors import MyopiaError, listed
from myopia.io.documents import parse_json
from myopia.io.files import read_text

Image = tuple[str, dict[str, Any], set[str]]  # its path, its other fields and its labels
Annotated = tuple[list[Image], dict[int, str]]  # with the names of numeric labels


def is_cubs(path: Path) -> bool:
    return path.name == "image_class_labels.txt" and path.with_name("images.txt").is_file()


def read_cub(path: Path, options: DatasetConfig, listing: Listing) -> list[Record]:
    """CUB-200 numbers its images in one list, and gives each number a label and a split in two more."""

    def pairs(file: Path) -> list[tuple[str, str]]:
        listing.files.append(str(file))
        text = read_text(file, MAX_MEGABYTES, options.encoding) if file.is_file() else ""
        return re.findall(r"(\S+)[ \t]*(.*\S|)", text)

    images, flags = (dict(pairs(path.with_name(name))) for name in ("images.txt", "train_test_split.txt"))
    splits = {key: "train" if flag == "1" else "test" for key, flag in flags.items()}
    rows = [
        {"image": images.get(n, ""), "label": label, "split": splits.get(n, "")} for n, label in pairs(path)
    ]
    listing.names = names_from_folders((row["image"], row["label"]) for row in rows)
    return list(enumerate(rows, start=1))


def read_annotations(path: Path, options: DatasetConfig, listing: Listing) -> list[Record] | None:
    """None for a file of another kind. Several boxes of one class are one class."""
    if path.suffix.lower() != ".json" or (annotated := _annotated(path, options)) is None:
        return None
    images, listing.names = annotated
    keys = {header_key(key): key for key in {key for _, fields, _ in images for key in fields}}
    wanted = {"id": "id", "split": "split", "group": header_key(options.group_column or "")}
    rows, left_out = [], defaultdict(list)
    for number, (image, fields, labels) in enumerate(images, start=1):
        if cell_text(fields.get("corrupt")) == "true":
            left_out["that are marked corrupt"].append(image)
        elif len(labels) != 1:
            left_out["with several classes" if labels else "with no class"].append(image)
        else:
            row = {name: cell_text(fields.get(keys[key])) for name, key in wanted.items() if key in keys}
            rows.append((number, row | {"image": image, "label": labels.pop()}))
    for why, names in sorted(left_out.items()):
        listing.note_left_out(names, f"{path}: images {why}")
    return rows


def _annotated(path: Path, options: DatasetConfig) -> Annotated | None:
    text = read_text(path, MAX_MEGABYTES, options.encoding, insist=True).strip()
    is_one_object = text.startswith("{") and not re.match(r".*}\s*\n\s*{", text)  # and not JSON Lines
    document: Any = parse_json(text, path) if is_one_object else None
    is_another_column = options.label_column not in ("label", "category", "category_id")
    try:
        match document:
            case {"images": list()} | {"labels": dict()} if is_another_column:
                raise MyopiaError(
                    f"{path}: its annotations give the classes, so `label_column: {options.label_column}` "
                    "cannot be used. Leave it out, or write those labels to a CSV."
                )
            case {"images": list()}:
                return _coco(document, path)
            case {"labels": dict(labels)}:
                names = dict(enumerate(map(tidy, document.get("classes") or ())))
                return [(name, {}, set(_labels(each))) for name, each in labels.items()], names
            case {"samples": list(samples)}:
                key = _label_field(samples, options.label_column, path)
                return [(cell_text(s["filepath"]), s, set(_labels(s.get(key)))) for s in samples], {}
    except (KeyError, TypeError, AttributeError) as error:
        what = f"lacks {error}" if isinstance(error, KeyError) else "has the wrong type"
        raise MyopiaError(f"{path}: an entry {what}. Export the file again, as COCO JSON.") from error
    return None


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
        (cell_text(each["file_name"]), each, set(map(label_of, found[cell_text(each["id"])])))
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
