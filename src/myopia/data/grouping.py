"""Which images belong together, such as the frames of a burst. A group may span classes and splits."""

import re
from collections.abc import Callable

from myopia.data.class_lookup import tidy
from myopia.data.options import Options
from myopia.data.readers.labelling import NO_VALUE
from myopia.data.readers.listings import Entry, Listing
from myopia.data.sheets.grids import NESTED
from myopia.errors import MyopiaError, listed

_FLOAT_ENDING = re.compile(r"(?<=\d)\.0$")  # pandas writes 3 as 3.0 in a column that has a gap


def group_finder(options: Options) -> Callable[[Entry], str] | None:
    """Gives an entry's group, or "" for none."""
    if options.group_column and options.group_pattern:
        raise MyopiaError("`group_column` and `group_pattern` are both set. Keep one.")
    if options.group_column:
        return lambda row: "" if NO_VALUE.fullmatch(row.group) else _FLOAT_ENDING.sub("", tidy(row.group))
    if not options.group_pattern:
        return None
    said, example = f"group_pattern: {options.group_pattern}", r"as in '(burst\d+)_'"
    try:
        pattern = re.compile(options.group_pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise MyopiaError(f"{said} is not a regular expression ({error}). Write one, {example}.") from None
    if not pattern.groups:
        raise MyopiaError(f"{said} has no group. Put round brackets around the shared part, {example}.")
    return lambda entry: (match[1] or "") if (match := pattern.search(entry.path)) else ""


def assign_groups(listing: Listing, group_of: Callable[[Entry], str], options: Options) -> None:
    for entry in listing.entries:
        entry.group = group_of(entry)
    if any(entry.group == NESTED for entry in listing.entries):
        raise MyopiaError(
            f"group_column: {options.group_column} holds lists or objects. Name a field with plain values."
        )
    alone = [entry.path for entry in listing.entries if not entry.group]
    key = "group_column" if options.group_column else "group_pattern"
    if alone and len(alone) == len(listing.entries):
        remedy = (
            "Name a filled column of a labels file. For class folders, set `group_pattern`."
            if options.group_column
            else f"It is searched for in paths such as {listed(alone, 3)}."
        )
        raise MyopiaError(f"{key}: {getattr(options, key)} gives no image a group. {remedy}")
    if alone:
        listing.warnings.append(
            f"`{key}` gives no group to {len(alone):,} of {len(listing.entries):,} images, "
            f"so each counts as alone: {listed(alone, 3)}."
        )
