"""The matrix of a NEXUS file, as the rows of a trait table."""

import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold
from myopia.errors import MyopiaError, listed
from myopia.trees.pool import class_named_by
from myopia.trees.tree import Question

_LABELS = ("CHARLABELS", "STATELABELS", "CHARSTATELABELS")


def nexus_rows(text: str, path: Path) -> list[list[str]]:
    """A character that names a taxon is left out, since an exported file is not corrected by hand."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", category=UserWarning)  # such as that of dropped taxa
            warnings.filterwarnings("ignore", "Duplicate character name")
            names, labels, matrix = _parse(text)
    except Exception as error:  # the parser has no error of its own
        why = f" ({error})" if isinstance(error, ValueError | AssertionError | Warning) and str(error) else ""
        raise MyopiaError(
            f"{path}: no matrix of discrete characters can be read from it{why}. Export it again as NEXUS."
        ) from error
    taxa, uses = dict(enumerate(matrix)), Counter(map(fold, names.values()))
    columns, unlabelled = [["class", *matrix]], []
    for number, name in names.items():
        states, cells = labels.get(number, {}), [row[number - 1] for row in matrix.values()]
        if name == str(number) or not set().union(*cells) <= set(states or "01"):
            unlabelled.append(str(number))
        header = name if uses[fold(name)] == 1 else f"{name} (character {number})"  # DELTA cuts them short
        if class_named_by(Question(name, tuple(states.values())), taxa):
            header = f"[{header}]"
        answers = {symbol: f"{{{label.replace('|', '/')}}}" for symbol, label in states.items()}
        columns.append([header, *("|".join(answers.get(s, s) for s in cell) or "?" for cell in cells)])
    if unlabelled:
        raise MyopiaError(
            f"{path}: these characters, or their states, have no names: {listed(unlabelled)}. "
            "A model cannot answer with codes, so add CHARSTATELABELS."
        )
    return [list(row) for row in zip(*columns, strict=True)]


def _parse(text: str) -> tuple[dict[int, str], dict[int, dict[str, str]], dict[str, list[list[str]]]]:
    """The characters' names and their states' names by number, and each taxon's symbols for each."""
    from commonnexus import Nexus
    from commonnexus.blocks.characters import GAP

    def symbols(cell: Any) -> list[str]:
        return [] if cell is None or GAP in cell or None in list(cell) else sorted(cell)

    nexus = Nexus(text)
    block = nexus.characters
    names, _ = block.get_charstatelabels()
    labelled = block.STATELABELS or block.CHARSTATELABELS
    labels = {
        int(each.number): {
            symbol: label
            for symbol, label in zip(block.matrix_format.symbols, each.states, strict=False)
            if label.strip("_ ")
        }
        for each in (labelled.characters if labelled else [])
    }
    if len(set(names.values())) < len(names):  # commonnexus keeps only the last character of each name
        block = Nexus([command for command in nexus if command.name not in _LABELS]).characters
    matrix = {taxon: list(map(symbols, row.values())) for taxon, row in block.get_matrix().items()}
    if not matrix or len(matrix) < (block.DIMENSIONS.ntax or block.get_taxlabels()[0] or 0):
        raise ValueError("a row is short, repeated or missing")  # which the parser passes over
    return names, labels, matrix
