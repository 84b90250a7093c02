"""What a user's folder lists: by the metadata files in it, or else by its class folders."""

import os
import posixpath
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from myopia.datasets.class_folders import ClassLevel, class_level, refuse_splits
from myopia.datasets.image_files import read_image_file
from myopia.datasets.label_sheets import NoLabelColumn, names_from_folders
from myopia.datasets.listings import Entry, Listing, list_table, path_id
from myopia.datasets.locating import SHEET_SUFFIXES, Folder, Table, no_such_split
from myopia.datasets.options import Options
from myopia.errors import MyopiaError, Problem, listed

_NEVER_LABELS = ("readme", "license", "licence", "copyright", "requirements", "citation", "class", "words")
_NEVER_IMAGES = (*SHEET_SUFFIXES, ".md", ".xml", ".yaml", ".yml", ".py", ".ipynb", ".mat", ".aae", ".xmp")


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
            listing = _by_metadata(folder, options, unpack_under)
        except NoLabelColumn as error:
            if len(_subfolders(folder)) < 2:
                raise
            unused = [f"{error} Until then, the classes are the folders."]
        except MyopiaError as error:
            raise MyopiaError(" ".join([str(error), *_how_to_use_folders(folder)])) from None
        else:
            if listing.problems:
                listing.problems += _how_to_use_folders(folder)
            if not _only_numbers_the_folders(listing, folder, options):
                return listing
    if not folder.split_is_chosen:
        raise no_such_split(folder, options.split)
    listing = _by_class_folders(folder, options, class_names)
    listing.warnings += unused
    return listing


def metadata_options(folder: Folder, options: Options) -> Options:
    return replace(options, split=None) if folder.split_is_chosen else options


def _subfolders(folder: Folder) -> set[tuple[str, ...]]:
    return {tuple(path.split("/")) for path in set(map(posixpath.dirname, folder.images)) if path}


def _how_to_use_folders(folder: Folder) -> list[str]:
    remedy = f"To take the folders for classes, and not {_file_names(folder.metadata)}, set `class_level: 1`."
    return [remedy] if len(_subfolders(folder)) > 1 else []


def _by_metadata(folder: Folder, options: Options, unpack_under: Path) -> Listing:
    """Ids are paths, in order, as they are for class folders."""
    whole, images = Listing(), {unicodedata.normalize("NFC", path) for path in folder.images}
    for table in folder.metadata:
        part = list_table(table, metadata_options(folder, options), unpack_under)
        whole.problems += part.problems
        if len(folder.metadata) > 1 and whole.entries and part.names != whole.names:
            _spell_out(whole)
            _spell_out(part)
        whole.names = part.names
        covers_other_splits = options.split is not None and folder.split_is_chosen
        whole.warnings += [] if covers_other_splits else part.warnings
        for entry in part.entries:
            entry.id = path_id(entry.file, folder.root) if entry.file else entry.id
            if not (covers_other_splits and entry.file) or entry.id in images:
                whole.entries.append(entry)
    whole.entries.sort(key=lambda entry: entry.id)
    sources = _file_names(folder.metadata)
    if folder.split_is_chosen and (unlisted := sorted(images.difference(e.id for e in whole.entries))):
        whole.warnings.append(
            f"{_images(len(unlisted))} not in {sources}, and left out: {listed(unlisted, 3)}."
        )
    whole.warnings.append(f"The labels are those in {sources}.")
    return whole


def _spell_out(listing: Listing) -> None:
    """Sheets that number their classes differently can be joined only by name."""
    for entry in listing.entries:
        entry.label = (
            listing.names.get(int(entry.label), entry.label) if entry.label.isdecimal() else entry.label
        )
    listing.names = {}


def _only_numbers_the_folders(listing: Listing, folder: Folder, options: Options) -> bool:
    """Whether the metadata has a bare number for each class folder, whose names then say more."""
    if listing.names or listing.problems or options.classes or len(listing.entries) != len(folder.images):
        return False
    return bool(names_from_folders((entry.id, entry.label) for entry in listing.entries))


def _by_class_folders(folder: Folder, options: Options, class_names: Collection[str]) -> Listing:
    sheets = _possible_labels_files(folder)
    try:
        chosen = options.class_level
        level = (
            ClassLevel(chosen - 1) if chosen else class_level(folder.root, _subfolders(folder), class_names)
        )
    except MyopiaError as error:
        raise MyopiaError(f"{error} {_try_labels(sheets)}".strip()) from None
    listing, loose = Listing(warnings=level.warnings), []
    labels = {"/".join(steps): level.label(steps) for steps in _subfolders(folder)}
    for path in folder.images:
        file, label = f"{folder.root}/{path}", labels.get(path.rpartition("/")[0])
        if label is None:
            loose.append(path)
        elif (readable := os.fsencode(file).decode(errors="replace")) != file:
            listing.problems.append(Problem(readable, "the name is not UTF-8. Rename it."))
        else:
            image_id = unicodedata.normalize("NFC", path)
            listing.entries.append(Entry(file, image_id, label, partial(read_image_file, file), file=file))
    listing.entries.sort(key=lambda entry: entry.id)
    if not listing.entries and not listing.problems:
        beside = _sheets_beside(folder.root) if loose else []
        remedy = _try_labels(sheets or beside) or "Put each class in a folder of its own, or set `labels`."
        raise MyopiaError(f"{folder.root}: has no class folder with images in it. {remedy}")
    if loose:
        listing.warnings.append(
            f"{_images(len(loose))} in no class folder, and left out: {listed(loose, 3)}."
        )
    if unused := [sheet for sheet in sheets if not _is_a_setting(sheet, options)]:
        listing.warnings.append(f"The classes are the folders. {_try_labels(unused)}")
    listing.warnings += _passed_over(folder, level)
    return listing


def _passed_over(folder: Folder, level: ClassLevel) -> Iterable[str]:
    used = {steps[: level.depth + 1] for steps in _subfolders(folder) if len(steps) > level.depth}
    parents = {steps[:-1] for steps in used}
    folders = (tuple(path.split("/")[:-1]) for path in folder.others if path.endswith("/"))
    if empty := ["/".join(steps) for steps in folders if steps[:-1] in parents and steps not in used]:
        yield f"These folders hold no image, and so are not classes: {listed(empty)}."
    suffixes = Counter(
        posixpath.splitext(path)[1].lower() or "no suffix"
        for path in folder.others
        if not path.lower().endswith(("/", *_NEVER_IMAGES))
        and tuple(path.split("/")[: level.depth + 1]) in used
    )
    if suffixes:
        kinds = [f"{suffix} ({count:,})" for suffix, count in suffixes.most_common()]
        yield f"Files in class folders that have no image's suffix are left out: {listed(kinds)}."


def _possible_labels_files(folder: Folder) -> list[Path]:
    found = {Path(table.location) for table in folder.metadata}
    shallow = [folder.root / path for path in folder.others if "/" not in path]
    return [path for path in shallow if _may_hold_labels(path) and path not in found]


def _sheets_beside(root: Path) -> list[Path]:
    try:
        return sorted(filter(_may_hold_labels, Path(os.path.normpath(root / "..")).iterdir()))
    except OSError:
        return []


def _may_hold_labels(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(SHEET_SUFFIXES) and not name.startswith((".", *_NEVER_LABELS))


def _is_a_setting(sheet: Path, options: Options) -> bool:
    named = (options.classes, options.descriptions)
    return any(isinstance(file, str) and Path(file).resolve() == sheet.resolve() for file in named)


def _try_labels(sheets: Collection[Path]) -> str:
    settings = [f"`labels: {sheet}`" for sheet in sheets]
    return f"If a sheet has the labels, set {' or '.join(settings[:3])}." if sheets else ""


def _file_names(tables: Iterable[Table]) -> str:
    return listed([table.location for table in tables], 3)


def _images(count: int) -> str:
    return "1 image is" if count == 1 else f"{count:,} images are"
