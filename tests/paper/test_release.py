import json

import pyarrow as pa
import pytest
from sample_images import embedded, png, put, put_parquet

from myopia.data.downloads import download_images
from myopia.errors import MyopiaError
from myopia.io.sources import FileAbsent, Source
from myopia.paper import release


@pytest.fixture
def source(served, tmp_path):
    put(served / "data/mscoco/class_names.json", '{"2": "bicycle", "1": "person"}')
    return Source(str(served), tmp_path / "cache")


@pytest.mark.parametrize(
    ("labels", "class_label"),
    [
        (pa.array([2, 1], pa.int8()), None),
        (["2", "1"], None),
        ([1, 0], ["person", "bicycle"]),
        ([2, 1], ["N/A", "person", "bicycle"]),
    ],
)
def test_rows_in_every_likely_form(source, served, server, tmp_path, labels, class_label):
    put(served / "photo.jpg", png(2))
    columns = {"image": [*embedded(1), None], "image_url": [None, f"{server.url}/photo.jpg"], "label": labels}
    put_parquet(served / "data/mscoco/test.parquet", {"image_id": [9, 4], **columns}, class_label)
    dataset = release.load_paper_dataset("mscoco", source, tmp_path / "images")
    assert [(example.id, example.label) for example in dataset.examples] == [("9", 2), ("4", 1)]
    assert (dataset.title, list(dataset.classes), dataset.photos, server.requests) == (
        "MSCOCO",
        [1, 2],
        False,
        [],
    )
    with pytest.raises(MyopiaError, match="not yet downloaded"):
        dataset.examples[1].read()
    assert download_images(dataset.examples, tmp_path / "images", None) == set()
    assert [example.read() for example in dataset.examples] == [png(1), png(2)]


def test_a_file_in_parts_is_read_whole_or_not_at_all(source, served, tmp_path):
    for part in range(2):
        columns = {"image_id": [part], "image": embedded(1), "label": [1]}
        put_parquet(last := served / f"data/mscoco/test-0000{part}-of-00002.parquet", columns)
    assert [each.id for each in release.load_paper_dataset("mscoco", source, tmp_path).examples] == ["0", "1"]
    last.unlink()
    with pytest.raises(FileAbsent, match="test-00001-of-00002"):
        release.load_paper_dataset("mscoco", source, tmp_path)


def test_a_list_of_coco_names_counts_from_one(source, served):
    put(served / "data/mscoco/class_names.json", '["person", "bicycle"]')
    assert release.load_paper_classes("mscoco", source) == {1: "person", 2: "bicycle"}


def test_bad_rows_are_reported(source, served, tmp_path):
    columns = {"image_id": list("aabc"), "image": [*embedded(1, 2, 3), None], "label": [1, 1, 7, 1]}
    put_parquet(served / "data/mscoco/test.parquet", columns)
    with pytest.raises(MyopiaError, match=r"(?s)row 2: the id.*row 3: the label.*row 4: has neither"):
        release.load_paper_dataset("mscoco", source, tmp_path)


@pytest.mark.parametrize("document", [{"prompts": ['"A" ', "B"]}, ['"A" ', "B"]])
def test_prompts(source, served, document):
    put(served / "prompts/cifar10/zs_prompts.json", json.dumps(document))
    assert release.load_paper_prompts("cifar10", source) == ['"A" ', "B"]


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("MSCOCO/classes_description.json", {"short_description": {"2": "Wheels", "1": "Legs"}}),
        ("mscoco/classes_description.json", {"2": "Wheels", "1": "Legs"}),
    ],
)
def test_descriptions_keep_the_files_order(source, served, name, document):
    put(served / "prompts" / name, json.dumps(document))
    assert list(release.load_paper_descriptions("mscoco", source).items()) == [(2, "Wheels"), (1, "Legs")]


def test_absent_and_misshapen_prompt_files(source, served):
    put(
        served / "prompts/MSCOCO/zs_prompts.json", '{"prompts": 3, "class_descriptions": {"1": "Never sent"}}'
    )
    with pytest.raises(FileAbsent, match="classes_description"):
        release.load_paper_descriptions("mscoco", source)
    with pytest.raises(MyopiaError, match="a list of prompts"):
        release.load_paper_prompts("mscoco", source)
    put(served / "prompts/templates.json", '{"_comment": "x", "cot": "Think."}')
    assert release.load_paper_templates(source) == {"cot": "Think."}


@pytest.mark.parametrize(
    ("name", "images", "first"),
    [
        ("gtsrb", 901, "00004/00039_00029"),
        ("mnist", 1000, "023499"),
        ("cifar10", 1000, "batch_2_image_282"),
        ("mscoco", 850, "388754"),
    ],
)
def test_the_stand_in_release_through_the_hub_client(shared, server, tmp_path, name, images, first):
    server.publish(shared / "release")
    source = Source(server.hub, tmp_path / "cache")
    dataset = release.load_paper_dataset(name, source, tmp_path / "images")
    assert (len(dataset.examples), dataset.examples[0].id, len(source.receipt().sha256)) == (images, first, 2)
    assert release.load_paper_tree(name, source, dataset.classes).root.labels == set(dataset.classes)
    assert set(release.load_paper_descriptions(name, source)) == set(dataset.classes)
    assert len(release.load_paper_prompts(name, source)) == 10
    assert source.receipt().synthetic
