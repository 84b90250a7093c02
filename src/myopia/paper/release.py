"""The paper's datasets, trees and prompts, from a source with the dataset card's layout."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import ClassLookup, parse_id
from myopia.data.dataset import Example, LabelledImages
from myopia.data.downloads import read_download
from myopia.data.readers.class_files import read_classes
from myopia.data.readers.parquet_files import ParquetTable
from myopia.data.sheets import cell_text
from myopia.errors import MyopiaError, raise_problems
from myopia.io.documents import read_document
from myopia.io.sources import FileAbsent, Source
from myopia.io.web import is_url
from myopia.paper.names import PAPER_DATASETS
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree

MAX_PARTS = 16  # of one Parquet file


def load_paper_classes(name: str, source: Source) -> dict[int, str]:
    path = source.get(f"data/{name}/class_names.json")
    listed = read_document(path)
    # A list carries no ids, and COCO's start at 1.
    if name == "mscoco" and isinstance(listed, list) and listed[:1] == ["person"]:
        return read_classes(dict(enumerate(listed, start=1)))
    return read_classes(path)


def load_paper_dataset(name: str, source: Source, images_folder: Path) -> LabelledImages:
    """The rows in file order. Those with only a URL can be read once `download_images` has fetched them."""
    classes = load_paper_classes(name, source)
    examples: dict[str, Example] = {}
    for path in _parquet_parts(source, f"data/{name}/test"):
        table = ParquetTable(path, remedy=f"Check {source.location}, and delete this copy to fetch it again.")
        if missing := [column for column in ("image_id", "label") if column not in table.columns]:
            raise _unexpected(path, source, f'a column "{missing[0]}"')
        # The four subsets are a few megabytes in all, so their images stay in memory.
        images = list(table.images("image")) if "image" in table.columns else [b""] * table.rows
        urls = table.values("image_url") if "image_url" in table.columns else [None] * table.rows
        rows = zip(_image_ids(name, table), _labels(table, classes), images, urls, strict=True)
        problems = []
        for row, (image_id, label, image, url) in enumerate(rows, start=1):
            if not image_id or image_id in examples:
                problems.append(f'column image_id, row {row}: the id "{image_id}" is empty or repeated.')
            elif label is None:
                problems.append(f"column label, row {row}: the label is not in class_names.json.")
            elif image:
                examples[image_id] = Example(image_id, label, partial(bytes, image))
            elif isinstance(url, str) and is_url(url):
                examples[image_id] = Example(image_id, label, partial(read_download, url, images_folder), url)
            else:
                problems.append(f"column image, row {row}: has neither an image nor a URL.")
        raise_problems(f"{path}, from {source.location}", problems)
    return LabelledImages(name, PAPER_DATASETS[name], classes, list(examples.values()))


def fetch_predictions(name: str, source: Source) -> list[Path]:
    return _parquet_parts(source, f"predictions/{name}")


def _parquet_parts(source: Source, stem: str) -> list[Path]:
    """One file, or the parts that the Hub cuts it into. A base URL cannot be listed, so names are tried."""
    try:
        return [source.get(f"{stem}.parquet")]
    except FileAbsent:
        for count in range(1, MAX_PARTS + 1):
            parts = [f"{stem}-{part:05}-of-{count:05}.parquet" for part in range(count)]
            with suppress(FileAbsent):
                source.get(parts[0])
                break
        else:
            raise
    return [source.get(part) for part in parts]


def load_paper_tree(name: str, source: Source, classes: Mapping[int, str]) -> Tree:
    return read_tree(source.get(f"trees/{name}.json"), classes)


def load_paper_prompts(name: str, source: Source) -> list[str]:
    """The zero-shot prompts, exactly as the authors wrote them."""
    path = _prompt_file(name, source, "zs_prompts.json")
    prompts = _inside(read_document(path), "prompts")
    if prompts and isinstance(prompts, list) and all(isinstance(prompt, str) for prompt in prompts):
        return prompts
    raise _unexpected(path, source, "a list of prompts")


def load_paper_templates(source: Source) -> dict[str, str]:
    path = source.get("prompts/templates.json", "templates.json")
    templates = read_document(path)
    entries = templates.items() if isinstance(templates, dict) else []
    if texts := {name: text for name, text in entries if isinstance(text, str) and not name.startswith("_")}:
        return texts
    raise _unexpected(path, source, "templates by name")


def load_paper_descriptions(name: str, source: Source) -> dict[int, str]:
    """The short descriptions, in file order, which is the order that the model sees."""
    path = _prompt_file(name, source, "classes_description.json")
    given = _inside(read_document(path), "short_description")
    if given and isinstance(given, dict) and all(k.isdecimal() and isinstance(given[k], str) for k in given):
        return {int(label): text for label, text in given.items()}
    raise _unexpected(path, source, "short descriptions by class id")


def _image_ids(name: str, table: ParquetTable) -> list[str]:
    ids = table.values("image_id")
    width = 6 if name == "mnist" else 0  # as in the authors' lists, should the column hold numbers
    return [str(value).zfill(width) if isinstance(value, int) else cell_text(value) for value in ids]


def _labels(table: ParquetTable, classes: Mapping[int, str]) -> list[int | None]:
    lookup = ClassLookup(classes)
    texts = [cell_text(value) for value in table.values("label")]
    # A ClassLabel counts from 0 whatever the class ids are, so its names decide where they are known.
    names = table.class_names("label") or []
    named = {str(position): lookup.find(name) for position, name in enumerate(names)}
    if all(named.get(text) is not None for text in texts):
        return [named[text] for text in texts]
    return [lookup.by_name(text) if parse_id(text) is None else lookup.by_id(text) for text in texts]


def _prompt_file(name: str, source: Source, file: str) -> Path:
    title = PAPER_DATASETS[name]
    folders = (title, name, name.upper(), title.lower())
    return source.get(*(f"prompts/{folder}/{file}" for folder in folders))


def _inside(value: Any, key: str) -> Any:
    """The value under the key if that is there, else the value itself."""
    return value.get(key, value) if isinstance(value, dict) else value


def _unexpected(path: Path, source: Source, expected: str) -> MyopiaError:
    remedy = f"Mend it in a copy of {source.location}, and name the copy with `release`."
    return MyopiaError(f"{path}: does not hold {expected}. {remedy}")
