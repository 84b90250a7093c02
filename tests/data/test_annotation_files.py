import json

import pytest
from own_data import labels, put_images, rows
from sample_images import put

from myopia.config.schema import DatasetConfig
from myopia.data.own_datasets import own_dataset_files
from myopia.errors import MyopiaError

CATEGORIES = [{"id": 0, "name": "empty"}, {"id": 7, "name": "fox"}, {"id": 3, "name": "deer"}]


def coco(*pairs, categories=CATEGORIES):
    return {
        "info": {},
        "images": [
            {"id": f"id-{name}", "file_name": f"{name}.jpg", "seq_id": f"s{at // 2}", "location": 12}
            for at, name in enumerate("abcd")
        ],
        "categories": categories,
        "annotations": [{"image_id": f"id-{name}", "category_id": label} for name, label in pairs],
    }


@pytest.fixture
def export(load, tmp_path):
    def export(document, folder="data", indent=None, **options):
        put_images(tmp_path / "e" / folder, "a.jpg", "b.jpg", "c.jpg", "d.jpg")
        put(tmp_path / "e/labels.json", json.dumps(document, indent=indent))
        return load(labels="e/labels.json", **options)

    return export


@pytest.mark.parametrize(("folder", "indent"), [("", None), ("data", 1), ("images", 0)])
def test_camera_traps(export, folder, indent):
    document = coco(("d", 0), ("a", 7), ("a", 7), ("b", 7), ("c", 3))
    dataset = export(document, folder, indent, group_column="seq_id")
    assert rows(dataset) == [("id-a", "fox"), ("id-b", "fox"), ("id-c", "deer"), ("id-d", "empty")]
    assert (dataset.classes, dataset.warnings) == ({0: "empty", 3: "deer", 7: "fox"}, ())
    assert [example.group for example in dataset.examples] == ["s0", "s0", "s1", "s1"]
    assert len(own_dataset_files(DatasetConfig(labels="e/labels.json"))) == 5
    assert labels(export(document, folder, only=["deer", "fox"], group_column="location")) == [
        "fox",
        "fox",
        "deer",
    ]


def test_an_image_with_several_classes_or_none_is_left_out_aloud(export):
    dataset = export(coco(("a", 7), ("b", 7), ("b", 3), ("c", 3)))
    assert labels(dataset) == ["fox", "deer"]
    assert "no class are left out, 1 in all: d.jpg" in dataset.warnings[0]
    assert "several classes are left out, 1 in all: b.jpg" in dataset.warnings[1]


def test_a_field_that_cannot_be_used_is_refused(export):
    document = coco(("a", 7), ("b", 7), ("c", 3), ("d", 3))
    with pytest.raises(MyopiaError, match="`label_column: supercategory` cannot be used"):
        export(document, label_column="supercategory")
    for number, image in enumerate(document["images"]):
        image["site"] = {"id": number}
    with pytest.raises(MyopiaError, match="site holds lists or objects"):
        export(document, group_column="site")


def test_one_file_under_two_classes_is_refused(export):
    document = coco(("a", 7), ("b", 7), ("c", 3), ("d", 3))
    document["images"][3]["file_name"] = "a.jpg"
    with pytest.raises(MyopiaError, match=r"row 4: a\.jpg has another class in .*row 1"):
        export(document)


def test_an_image_that_is_marked_corrupt_is_left_out_aloud(export):
    document = coco(("a", 7), ("b", 7), ("c", 3), ("d", 3))
    document["images"][0]["corrupt"] = False
    document["images"][1] |= {"corrupt": True, "file_name": "absent.jpg"}
    dataset = export(document)
    assert [example.id for example in dataset.examples] == ["id-a", "id-c", "id-d"]
    assert "marked corrupt are left out, 1 in all: absent.jpg" in dataset.warnings[0]


def test_other_kinds_of_categories(export):
    roboflow = [
        {"id": 0, "name": "fox", "supercategory": "none"},
        {"id": 1, "name": "fox", "supercategory": "fox"},
    ]
    assert export(coco(("a", 1), categories=roboflow)).classes == {1: "fox"}
    coded = [{"id": "VUVU", "name": "fox"}, {"id": "CACA", "name": "deer"}]
    assert labels(export(coco(("a", "VUVU"), ("b", "CACA"), categories=coded))) == ["fox", "deer"]


def sample(name, **fields):
    return {"filepath": f"data/{name}.jpg", "tags": [], "metadata": {"_cls": "ImageMetadata"}, **fields}


def classified(label):
    return {"_cls": "Classification", "label": label}


@pytest.mark.parametrize(
    "document",
    [
        {"classes": ["deer", "fox"], "labels": {"a": 1, "b": 0, "c": None}},
        {"classes": None, "labels": {"a": "fox", "b": ["deer"], "c": ["deer", "fox"]}},
        {
            "classes": ["deer", "fox"],
            "labels": {"a": {"label": 1, "confidence": 0.5}, "b": [{"label": 0}] * 2},
        },
        {
            "samples": [
                sample("a", truth=classified("fox")),
                sample("b", truth=classified("deer")),
                sample("c"),
            ]
        },
        {
            "samples": [
                sample(name, boxes={"_cls": "Detections", "detections": [{"label": label}] * 2})
                for name, label in (("a", "fox"), ("b", "deer"))
            ]
        },
    ],
)
def test_fiftyone(export, document):
    dataset = export(document)
    assert (labels(dataset), dataset.classes) == (["fox", "deer"], {0: "deer", 1: "fox"})
    assert dataset.examples[0].file == "e/data/a.jpg"


def test_fiftyones_predictions_are_not_taken_for_the_truth(export):
    document = {"samples": [sample("a", predictions=classified("deer"), truth=classified("fox"))]}
    with pytest.raises(MyopiaError, match="`label_column` to one of: predictions, truth"):
        export(document)
    assert labels(export(document, label_column="truth")) == ["fox"]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (coco(("a", 9)), "the category 9"),
        (coco(("a", 7), categories=[{"id": 7, "name": " "}]), "has no name"),
        (coco(), "lists no image.*no class are left out"),
        (coco(("a", 7), categories=CATEGORIES * 2), "the same id"),
        (coco(("a", 7)) | {"images": [{"id": 1}]}, "lacks 'file_name'"),
        (coco(("a", 7)) | {"annotations": [3]}, "wrong type"),
        (
            coco(("a", 7)) | {"images": [{"id": "id-a", "file_name": f"{n}.jpg"} for n in "ab"]},
            "repeated",
        ),
    ],
)
def test_a_broken_export(export, document, message):
    with pytest.raises(MyopiaError, match=message):
        export(document)
