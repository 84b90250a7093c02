"""What a user's folder lists: by the metadata files in it, or else by its class folders."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from myopia.data.images.image_files import is_raw_name, read_image_file
from myopia.data.options import Options
from myopia.data.readers.class_folders import ClassLevel, class_level, refuse_splits
from myopia.data.readers.label_sheets import names_from_folders
from myopia.data.readers.listings import Entry, Listing, image_id, joined, list_table, path_id
from myopia.data.readers.locating import SHEET_SUFFIXES, Folder, Table, other_files
from myopia.data.readers.sheet_columns import NoLabelColumn
from myopia.data.splits import Steps, folder_of, names_at
from myopia.errors import MyopiaError, listed
from myopia.io.files import as_text

_NEVER_LABELS = ("readme", "license", "licence", "copyright", "requirements", "citation", "class", "words")


def list_folder(
    folder: Folder, options: Options, class_names: Collection[str], unpack_under: Path
) -> Listing:
    unused = []
    if folder.metadata and options.class_level:
        unused = [f"As `class_level` is set, {_file_names(folder.metadata)} is not read."]
    elif folder.metadata:
        if options.split is None:
            refuse_splits(folder.root, _subfolders(folder))
        try:
            return _by_metadata(folder, options, unpack_under)
        except MyopiaError as error:
            if not (isinstance(error, NoLabelColumn) and len(_subfolders(folder)) > 1):
                raise MyopiaError(" ".join([str(error), *_how_to_use_folders(folder)])) from None
            unused = [f"{error} Until then, the classes are the folders."]
    if not folder.split_is_chosen:
        top = sorted(names_at(_subfolders(folder), 0))
        remedy = f"Its folders are: {listed(top)}." if top else "Leave `split` out."
        raise MyopiaError(f'{folder.root}: has no split "{options.split}". {remedy}')
    listing = _by_class_folders(folder, options, class_names)
    listing.warnings += unused
    return listing


def raw_files_left_out(folder: Folder) -> list[str]:
    raw = list(filter(is_raw_name, folder.others))
    return [f"Camera RAW files are left out: {listed(raw, 3)}. Export them as JPEG."] if raw else []


def metadata_options(folder: Folder, options: Options) -> Options:
    return replace(options, split=None) if folder.split_is_chosen else options


def _subfolders(folder: Folder) -> Counter[Steps]:
    return Counter(filter(None, map(folder_of, folder.images)))


def _how_to_use_folders(folder: Folder) -> list[str]:
    remedy = f"To take the folders for classes, and not {_file_names(folder.metadata)}, set `class_level: 1`."
    return [remedy] if len(_subfolders(folder)) > 1 else []


def _by_metadata(folder: Folder, options: Options, unpack_under: Path) -> Listing:
    """Ids are paths, in order, as they are for class folders."""
    parts = [list_table(each, metadata_options(folder, options), unpack_under) for each in folder.metadata]
    whole = joined(parts, by_name=any(part.names != parts[0].names for part in parts))
    images, sources = {image_id(path) for path in folder.images}, _file_names(folder.metadata)
    for entry in whole.entries:
        if entry.file:
            entry.id = entry.path = path_id(entry.file, folder.root)
    whole.entries.sort(key=attrgetter("id"))
    if folder.split_is_chosen:
        if options.split is not None:  # the sheets may cover the other splits too
            whole.entries, whole.warnings = [e for e in whole.entries if not e.file or e.id in images], []
        whole.warnings += _left_out(
            images.difference(map(attrgetter("id"), whole.entries)), f"not in {sources}"
        )
    whole.warnings.append(f"The labels are those in {sources}.")
    _check_against_folders(whole, folder, options)
    return whole


def _check_against_folders(listing: Listing, folder: Folder, options: Options) -> None:
    """Where the metadata has a bare number for each class folder, the folders' names say more."""
    if listing.problems or any(entry.problem for entry in listing.entries):
        listing.problems += _how_to_use_folders(folder)
    elif not (listing.names or options.classes) and len(listing.entries) == len(folder.images):
        listing.spell_out(names_from_folders((entry.id, entry.label) for entry in listing.entries))


def _by_class_folders(folder: Folder, options: Options, class_names: Collection[str]) -> Listing:
    sheets, subfolders = _possible_labels_files(folder, options), _subfolders(folder)
    chosen = options.class_level
    try:
        level = ClassLevel(chosen - 1) if chosen else class_level(folder.root, subfolders, class_names)
    except MyopiaError as error:
        raise MyopiaError(f"{error} {_try_labels(sheets)}".strip()) from None
    listing, loose = Listing(warnings=level.warnings), []
    labels = {"/".join(steps): level.label(steps) for steps in subfolders}
    for path in sorted(folder.images, key=image_id):
        file, name, label = f"{folder.root}/{path}", image_id(path), labels.get(path.rpartition("/")[0])
        if label is None:
            loose.append(path)
        elif as_text(label) != label:
            raise MyopiaError(f"{as_text(file)}: the class folder's name is not UTF-8. Rename it.")
        else:
            read = partial(read_image_file, file)
            listing.entries.append(Entry(as_text(file), name, label, read, file=file, path=name))
    if not listing.entries:
        raise _no_class_folder(folder, sheets)
    listing.warnings += _left_out(loose, "in no class folder")
    if sheets:
        listing.warnings.append(f"The classes are the folders. {_try_labels(sheets)}")
    listing.warnings += _passed_over(folder, {steps[: level.depth + 1] for steps in subfolders}, level.depth)
    return listing


def _no_class_folder(folder: Folder, sheets: Collection[Path]) -> MyopiaError:
    with suppress(OSError):
        beside = Path(os.path.normpath(folder.root / "..")).iterdir() if folder.images else ()
        sheets = sheets or sorted(filter(_may_hold_labels, beside))
    remedies = raw_files_left_out(folder) or [_try_labels(sheets)]
    remedy = remedies[0] or "Put each class in a folder of its own, or set `labels`."
    return MyopiaError(f"{folder.root}: has no class folder with images in it. {remedy}")


def _passed_over(folder: Folder, used: Collection[Steps], depth: int) -> Iterable[str]:
    parents = {steps[:-1] for steps in used if len(steps) > depth}
    steps = {path: folder_of(path) for path in folder.others}
    folders = (each for path, each in steps.items() if path.endswith("/"))
    if empty := ["/".join(each) for each in folders if each[:-1] in parents and each not in used]:
        yield f"These folders hold no image, and so are not classes: {listed(empty)}."
    if others := other_files(path for path, each in steps.items() if each[: depth + 1] in used):
        yield f"Files in class folders that have no image's suffix are left out: {others}."


def _possible_labels_files(folder: Folder, options: Options) -> list[Path]:
    in_use = [options.classes, options.descriptions, *(table.location for table in folder.metadata)]
    known = {Path(file).resolve() for file in in_use if isinstance(file, str)}
    shallow = [folder.root / path for path in folder.others if "/" not in path]
    return [path for path in shallow if _may_hold_labels(path) and path.resolve() not in known]


def _may_hold_labels(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(SHEET_SUFFIXES) and not name.startswith((".", *_NEVER_LABELS))


def _try_labels(sheets: Collection[Path]) -> str:
    settings = [f"`labels: {sheet}`" for sheet in sheets]
    return f"If a sheet has the labels, set {' or '.join(settings[:3])}." if sheets else ""


def _file_names(tables: Iterable[Table]) -> str:
    return listed([table.location for table in tables], 3)


def _left_out(paths: Collection[str], why: str) -> list[str]:
    count = "1 image is" if len(paths) == 1 else f"{len(paths):,} images are"
    return [f"{count} {why}, and left out: {listed(sorted(paths), 3)}."] if paths else []
