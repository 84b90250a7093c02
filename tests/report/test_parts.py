import io

import numpy as np
import pytest
from PIL import Image

from myopia.analysis.results import Provenance
from myopia.records import SourceReceipt
from myopia.report import study_report
from myopia.report.images import thumbnail
from myopia.report.study_report import dataset_provenance, shareable
from myopia.tables.table import Cell, Column, Table, Tidy


def noise(width, height):
    return Image.fromarray(np.random.default_rng(0).integers(256, size=(height, width, 3), dtype=np.uint8))


@pytest.mark.parametrize("allowance", [400, 3000, 30_000])
def test_a_thumbnail_fits_its_allowance_and_keeps_its_shape(allowance):
    data = thumbnail(noise(600, 300), allowance)
    small = Image.open(io.BytesIO(data))
    assert allowance / 3 < len(data) <= allowance
    assert small.width / small.height == pytest.approx(2, rel=0.15)


def test_a_tiny_image_keeps_every_pixel():
    image = noise(28, 28)
    assert Image.open(io.BytesIO(thumbnail(image, 5000))).tobytes() == image.tobytes()


def test_provenance_gives_away_no_password_token_or_folder():
    settings = {"url": "https://me:secret@example.org/v1?key=secret", "files": ["/home/me/tree.yaml", "a/b"]}
    assert shareable(settings) == {"url": "https://example.org/v1", "files": ["…/tree.yaml", "a/b"]}


@pytest.mark.parametrize(
    ("only_predictions", "read", "tags"),
    [
        (True, "predictions/a", [False, True]),
        (True, "data/a", [False, False]),
        (False, "data/a", [True, False]),
    ],
)
def test_real_images_are_not_called_synthetic(only_predictions, read, tags):
    release = SourceReceipt(
        source="here", synthetic=True, only_predictions=only_predictions, sha256={read: "0"}
    )
    dataset = Provenance(dataset="a", title="A", classes={}, images=1, release=release)
    [source] = dataset_provenance(dataset)["sources"]
    assert [source["synthetic"], source["synthetic_predictions"]] == tags


def test_a_huge_table_is_cut_and_says_so():
    cells = [Cell("1")] * (study_report.MAX_TABLE_ROWS + 1)
    part = study_report.table_part(Table("Long", [Column("n", cells)], Tidy(["n"], [])))
    assert (len(part["rows"]), part["whole"]) == (study_report.MAX_TABLE_ROWS, False)
    assert "first 5,000 of 5,001 rows" in part["notes"][-1]
