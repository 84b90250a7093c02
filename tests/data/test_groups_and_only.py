import pytest
from own_data import put_images, rows
from sample_images import embedded, put, put_parquet

from myopia.errors import MyopiaError

PATHS = ["gull/b1_1.png", "gull/b2_1.png", "owl/b1_2.png", "wren/x.png"]
SHEET = "image,label,Burst ID,gap\n" + "".join(
    f"{path},{path.partition('/')[0]},{burst},\n"
    for path, burst in zip(PATHS, ["1", "2", "1.0", "NA"], strict=True)
)


@pytest.fixture(autouse=True)
def photos(tmp_path):
    put_images(tmp_path / "d", *PATHS)
    put(tmp_path / "l.csv", SHEET)


def groups(dataset):
    return [example.group for example in dataset.examples]


@pytest.mark.parametrize(
    "options",
    [
        {"labels": "l.csv", "group_column": "burst_id"},
        {"labels": "l.csv", "group_pattern": r"/b(\d+)_"},
        {"group_pattern": r"/b(\d+)_"},
    ],
)
def test_a_group_spans_classes(load, options):
    dataset = load(images="d", **options)
    assert groups(dataset) == ["1", "2", "1", None]
    assert "no group to 1 of 4 images" in dataset.warnings[0]


def test_groups_in_other_forms(load, tmp_path):
    put(tmp_path / "d/metadata.csv", SHEET)
    assert groups(load(images="d", group_column="Burst ID")) == ["1", "2", "1", None]
    put_parquet(tmp_path / "p.parquet", {"image": embedded(1, 2), "label": [0, 1], "patient": [7, None]})
    assert groups(load(images="p.parquet", group_column="patient")) == ["7", None]
    put(tmp_path / "hot.csv", f"image,gull,owl,site\n{PATHS[0]},1,0,1\n{PATHS[2]},0,1,0")
    dataset = load(images="d", labels="hot.csv", group_column="site")
    assert (groups(dataset), dataset.classes) == (["1", "0"], {0: "gull", 1: "owl"})
    put(tmp_path / "ids.csv", f"id,image,label\n5,{PATHS[0]},gull")
    assert groups(load(images="d", labels="ids.csv", group_pattern=r"(b\d)")) == ["b1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group_column": "a", "group_pattern": "(a)"}, "both set"),
        ({"group_pattern": r"b\d"}, "with a group"),
        ({"group_pattern": "(b"}, "no regular expression"),
        ({"group_pattern": "(burst)"}, "no image a group.*such as gull/b1_1.png"),
        ({"group_column": "burst"}, "of a labels file, or `group_pattern`"),
        (
            {"group_column": "burst", "labels": "l.csv"},
            r"one of: image .*, label \(gull\), Burst ID \(1\), gap",
        ),
        ({"group_column": "gap", "labels": "l.csv"}, "gives no image a group"),
        ({"only": ["owll"]}, 'only: unknown class "owll". Did you mean "owl"'),
        ({"only": ["tern"], "classes": ["tern", "gull"]}, "no image is in a class"),
    ],
)
def test_a_wrong_setting(load, options, message):
    with pytest.raises(MyopiaError, match=message):
        load(images="d", **options)


def test_only_keeps_the_ids_and_takes_the_whole_datasets_files(load, tmp_path):
    (tmp_path / "d" / PATHS[0]).unlink()
    descriptions = {"gull": "Loud", "2": "Small"}
    dataset = load(images="d", labels="l.csv", only=["Wren", "1"], descriptions=descriptions)
    assert (dataset.classes, dataset.descriptions) == ({1: "owl", 2: "wren"}, {2: "Small"})
    assert (rows(dataset), dataset.warnings) == ([(PATHS[2], "owl"), (PATHS[3], "wren")], ())


def test_only_names_the_labels_that_are_no_class(load):
    dataset = load(images="d", only=["owl", "wren"], classes=["wren", "owl"])
    assert dataset.classes == {0: "wren", 1: "owl"}
    assert '"gull" (2)' in dataset.warnings[0]


def test_only_does_not_hide_a_list_of_classes_that_is_too_short(load, tmp_path):
    put_images(tmp_path / "n", "0/a.png", "1/a.png", "2/a.png")
    with pytest.raises(MyopiaError, match='unknown class "2"'):
        load(images="n", only=["owl", "wren"], classes=["owl", "wren"])


def test_only_takes_numbers_for_names_where_the_classes_have_such_names(load, tmp_path):
    put_images(tmp_path / "n", "0/a.png", "1/a.png", "2/a.png")
    assert load(images="n", only=["1", "2"], classes={0: "1", 1: "2", 2: "3"}).classes == {0: "1", 1: "2"}
