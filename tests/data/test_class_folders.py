import random
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from class_forms import some_names
from own_data import labels, put_images, rows
from sample_images import embedded, put, put_parquet

from myopia.data.dataset import dataset_warnings
from myopia.data.readers.folders import class_level
from myopia.data.splits import folders_in_split
from myopia.errors import MyopiaError
from myopia.trees.matching import parse_class_id
from myopia.trees.strict_reading import read_class_strictly
from myopia.trees.tree_files import read_tree


@pytest.fixture
def folders(load, tmp_path):
    """Loads a folder that has one image in each of the subfolders named."""

    def folders(names, **options):
        put_images(tmp_path / "d", *(f"{name}/a.png" for name in names.split(",")))
        return load(images="d", **options)

    return folders


@pytest.mark.parametrize(
    "names",
    [
        "train/gull,train/owl,test",
        "train,test",
        "Train2017,Val2017",
        "seg_train/seg_train/gull,seg_train/seg_train/owl,seg_test/seg_test/gull,seg_pred/seg_pred",
        "TrainImages/gull,TrainImages/owl,extras",
        "Training/gull,Training/owl,Testing,docs,plots,samples",
        "archive/train/gull,archive/valid/gull",
        "part_a/gull,part_a/owl,part_b/gull,part_b/owl",
        "fold1/0,fold1/1,fold2/0,fold2/1",
    ],
)
def test_splits_under_any_name_are_not_classes(folders, names):
    with pytest.raises(MyopiaError, match=r"are splits. [Ss]et `split`"):
        folders(names)


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("train/gull,train/owl,test", {"split": "train"}),
        ("Train/gull,Train/owl,Test/gull", {"split": "train"}),
        ("seg_train/seg_train/wren,seg_test/seg_test/gull,seg_test/seg_test/owl", {"split": "seg_test"}),
        ("x/seg_train/wren,x/seg_test/gull,x/seg_test/owl", {"split": "test"}),
        ("gull/train,gull/test,owl/train,owl/test", {"split": "test"}),
        ("CUB/images/gull,CUB/images/owl", {}),
        ("g/gull,o/owl", {}),
        ("gull/gull,owl/owl", {}),
        ("gull/images,owl/images", {}),
        ("gull/2023,owl/2024-05", {}),
        ("gull/2023/05,owl/2023/06", {}),
        ("g/gull/2023,o/owl/images", {}),
        ("birds/sea/gull,birds2/wood/owl", {"classes": ["gull", "owl"]}),
        ("gull/gull,gull/owl", {"classes": ["gull", "owl"]}),
        ("x/train/gull,x/train/owl,x/test/train", {"split": "train"}),
        ("sea/gull,wood/owl", {"class_level": 2}),
        ("sea/gull,wood/owl", {"classes": ["gull", "owl"]}),
    ],
)
def test_the_classes_are_found_at_their_level(folders, names, options):
    dataset = folders(names, **options)
    assert (labels(dataset), dataset.warnings) == (["gull", "owl"], ())


@pytest.mark.parametrize(
    ("names", "level", "options"),
    [
        ("north/gull,north/owl,south/gull", 2, {}),
        ("2023/gull,2024/owl", 2, {}),
        ("north/grade1,north/grade2,south/grade1,south/grade2", 2, {}),
        ("north/images/gull,north/images/owl,south/images/gull", 3, {}),
        ("north/test/gull,north/test/owl,south/test/gull,south/test/owl", 3, {"split": "test"}),
        ("images/2023/gull,images/2024/owl", 3, {}),
    ],
)
def test_where_two_levels_may_hold_the_classes_the_user_is_asked(folders, names, level, options):
    with pytest.raises(MyopiaError, match=f"`class_level: {level}` for the second"):
        folders(names, **options)
    expected = [name.rpartition("/")[2] for name in names.split(",")]
    assert labels(folders(names, class_level=level, **options)) == expected


SORTERS = [["2023", "2024-05"], ["day1", "day2"], ["train", "test"], ["seg_train", "seg_val"], ["images"]]


def some_layout(rng):
    """The class of each folder with images. Plain folders that share no subfolder are classes, by rule."""
    classes = [name.replace("/", "-") for name in some_names(rng)]
    classes += rng.choice([[], [], ["train"], ["bullet train", "test tube"], ["grade1", "grade2"], ["2019"]])
    above = [rng.choice([*SORTERS, ["north", "Set B", "x"]]) for _ in range(rng.choice([0, 0, 1, 1, 2]))]
    below = rng.choice([[], [], [rng.choice(SORTERS)], [["{}_a", "{}_b"]], [["male", "female"]]])
    layout = {}
    for name in classes:
        for turn in (0, -1) if name == classes[0] else (rng.choice([0, -1]),):
            steps = [each[turn] for each in above] + [name] + [each[turn].format(name) for each in below]
            layout[tuple(steps)] = name
    return layout


@pytest.mark.parametrize("has_names", [False, True])
def test_folders_of_any_shape_give_the_true_classes_or_a_refusal(has_names):
    rng, read_rightly = random.Random(has_names), 0
    for _ in range(600):
        layout = some_layout(rng)
        with suppress(MyopiaError):
            level = class_level(Path(), Counter(list(layout)), set(layout.values()) if has_names else ())
            assert {steps: level.label(steps) for steps in layout} == layout
            read_rightly += 1
    assert read_rightly > (400 if has_names else 150)


def test_a_split_holds_its_own_images_whatever_the_classes_are_called():
    rng = random.Random(0)
    for _ in range(200):
        classes = [*some_names(rng), *rng.sample(["train", "test", "val", "seg_test"], 2)]
        splits = rng.choice([["train", "test"], ["val", "test", "train"], ["seg_train", "seg_test"]])
        top, way, wanted = rng.choice([(), ("x",)]), rng.choice([1, -1]), rng.choice(splits)
        layout = {top + (split, name)[::way]: split for split in splits for name in classes}
        assert folders_in_split(layout, {wanted}) == {steps for steps in layout if layout[steps] == wanted}


def test_classes_under_their_initials(folders):
    dataset = folders("b/beach,b/bridge,f/field/wild,f/forest")
    assert list(dataset.classes.values()) == ["beach", "bridge", "field wild", "forest"]


@pytest.mark.parametrize("names", ["A/A_1,A/A_2,B/B_1", "0/001,0/002,1/117", "birds/gull,birds/owl,fish/cod"])
def test_folders_inside_class_folders_need_the_level(folders, names):
    with pytest.raises(MyopiaError, match="`class_level: 1` for the first"):
        folders(names)
    assert labels(folders(names, class_level=1)) == [name.partition("/")[0] for name in names.split(",")]


def test_a_few_images_in_subfolders_raise_no_doubt(folders):
    assert set(labels(folders("gull,gull/young,owl,owl/blurred,wren"))) == {"gull", "owl", "wren"}


@pytest.mark.parametrize("names", ["images", "batch1,batch2"])
def test_batches_beside_a_sheet_are_not_taken_for_classes(folders, tmp_path, names):
    put(tmp_path / "d/labels.csv", "image,label")
    with pytest.raises(MyopiaError, match=r"may not be classes.*`labels: d/labels.csv`"):
        folders(names)
    assert labels(folders(names, class_level=1)) == names.split(",")


def test_a_class_folder_that_is_a_broken_link_is_refused(folders, tmp_path):
    folders("gull,wren")
    (tmp_path / "d/owl").symlink_to("../unmounted/owl")
    with pytest.raises(MyopiaError, match="d/owl: a broken link"):
        folders("gull,wren")
    put_images(tmp_path, "unmounted/owl/a.png")
    assert labels(folders("gull,wren")) == ["gull", "owl", "wren"]


def test_hyphens_neither_merge_classes_nor_change_their_order(folders):
    assert labels(folders("red kite,red-backed shrike,re cover,re-cover")) == [
        "re cover",
        "re-cover",
        "red kite",
        "red-backed shrike",
    ]
    assert list(folders("red kite").classes) == [0, 1, 2, 3]
    assert folders("red kite").classes[3] == "red-backed shrike"


@pytest.mark.parametrize("names", ["bus,train", "bullet train,test tube"])
def test_a_class_may_be_called_train(folders, names):
    assert labels(folders(names)) == names.split(",")


def test_the_remedies_for_a_doubtful_split_work(folders):
    names = "gull/female,gull/male,owl/female,owl/male"
    with pytest.raises(MyopiaError, match=r"`class_level: 1` for the first, or `class_level: 2`"):
        folders(names)
    assert labels(folders(names, class_level=1)) == ["gull", "gull", "owl", "owl"]
    assert labels(folders(names, class_level=2)) == ["female", "male"] * 2


def test_a_split_that_is_flat_or_absent(folders):
    with pytest.raises(MyopiaError, match=r"no class folder.*set `labels`"):
        folders("train/gull,test", split="test")
    with pytest.raises(MyopiaError, match=r'no split "dev"\. Its folders are: test, train'):
        folders("train/gull,test", split="dev")


NUMBERED = "001.Grey_Gull,002.Barn_Owl,003.Rock_Wren"


def test_numbered_folders_give_ids_and_names(folders, tmp_path):
    classes = folders(NUMBERED).classes
    assert classes == {1: "Grey_Gull", 2: "Barn_Owl", 3: "Rock_Wren"}
    assert parse_class_id("002.Barn_Owl", classes) == 2
    assert [read_class_strictly(reply, classes) for reply in ("Barn Owl", "002.Barn_Owl")] == [2, 2]
    tree = put(tmp_path / "t.yaml", "question: Q\nanswers: {a: 001.Grey_Gull, b: barn owl, c: 3}")
    assert read_tree(tree, classes).root.labels == {1, 2, 3}


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("classes.txt", [(1, "Grey_Gull"), (2, "Barn_Owl"), (3, "Rock_Wren")]),
        (
            {1: "Grey Gull", 2: "Barn Owl", 3: "Rock Wren"},
            [(1, "Grey Gull"), (2, "Barn Owl"), (3, "Rock Wren")],
        ),
        ({1: "Möwe", 2: "Eule", 3: "Rock Wren"}, [(1, "Möwe"), (2, "Eule"), (3, "Rock Wren")]),
        (["rock wren", "grey gull", "barn owl"], [(1, "grey gull"), (2, "barn owl"), (0, "rock wren")]),
        (NUMBERED.split(","), [(1, "Grey_Gull"), (2, "Barn_Owl"), (3, "Rock_Wren")]),
    ],
)
def test_numbered_folders_with_classes(folders, tmp_path, classes, expected):
    put(tmp_path / "classes.txt", "1 001.Grey_Gull\n2 002.Barn_Owl\n3 003.Rock_Wren\n")
    dataset = folders(NUMBERED, classes=classes)
    assert [(e.label, dataset.classes[e.label]) for e in dataset.examples] == expected


def test_prefixes_that_were_always_the_ids_stay_so_that_stored_replies_still_serve(folders):
    classes = folders("0_gull,1_barn_owl").classes
    assert classes == folders("0_gull,1_barn_owl", classes=["0_gull", "1_barn_owl"]).classes
    assert classes == {0: "0_gull", 1: "1_barn_owl"}
    assert read_class_strictly("A barn owl.", classes) == 1
    assert labels(folders("0_gull,1_barn_owl", classes=["barn owl", "gull"])) == ["gull", "barn owl"]


@pytest.mark.parametrize(
    "batches", ["day1 day2", "100CANON 101CANON", "patient1 patient2", "2024/May 2024/Jun"]
)
def test_batches_in_class_folders_are_not_splits(folders, batches):
    names = ",".join(f"{name}/{batch}" for name in ("gull", "owl") for batch in batches.split())
    assert labels(folders(names)) == ["gull", "gull", "owl", "owl"]


def test_one_misspelt_name_does_not_turn_names_into_ids(folders):
    with pytest.raises(MyopiaError, match=r'unknown class "002\.Barn_Owl"'):
        folders(NUMBERED, classes={1: "Rock Wren", 2: "Barn Owll", 3: "Grey Gull"})


@pytest.mark.parametrize(
    "names", ["20 kmh,30 kmh", "10 cents,5 dollars", "1 star,2 stars,3 stars", "3_of_clubs,ace"]
)
def test_a_number_may_be_part_of_a_name(folders, names):
    assert labels(folders(names)) == names.split(",")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mapping.txt", "n00000011 gull, seagull\nn00000022 owl, hooter\nn00000033 wren\n"),
        ("words.txt", "n00000011\tgull, seagull\nn00000022\towl\n"),
        ("map_clsloc.txt", "n00000022 2 owl\nn00000011 1 gull\n"),
        ("map.json", '{"n00000011": "gull", "n00000022": "owl"}'),
        ("index.json", '{"0": ["n00000011", "gull"], "1": ["n00000022", "owl"]}'),
        ("map.csv", 'wnid,words\nn00000011,"gull, seagull"\nn00000022,owl'),
        ("map.csv", "index,synset,name\n0,n00000011,gull\n1,n00000022,owl"),
        ("map.csv", "0,n00000011,gull\n1,n00000022,owl"),
    ],
)
def test_synset_folders_get_names(folders, tmp_path, name, content):
    put(tmp_path / name, content)
    dataset = folders("n00000011,n00000022", classes=name)
    assert (labels(dataset), len(dataset.classes)) == (["gull", "owl"], 2)


def test_synsets_that_share_a_name_are_told_apart(folders, tmp_path):
    put(
        tmp_path / "m.txt",
        "n00000001 crane\nn00000002 crane\nn00000003 maillot\nn00000004 maillot, tank suit",
    )
    dataset = folders("n00000001,n00000002,n00000003,n00000004", classes="m.txt")
    assert labels(dataset) == ["crane (n00000001)", "crane (n00000002)", "maillot", "maillot, tank suit"]


def test_codes_without_names(folders):
    assert "set `classes`" in folders("n00000011,n00000022").warnings[0]


def test_codes_with_their_names_attached(folders):
    assert folders("n00000011-owl,n00000022-gull").classes == {0: "owl", 1: "gull"}


def test_two_classes_with_one_name(folders):
    with pytest.raises(MyopiaError, match='classes 0 and 2 share the name "crane"'):
        folders("0,1,2", classes=["crane", "gull", "crane"])


@pytest.mark.parametrize("options", [{}, {"classes": ["_", "__", "a"]}])
def test_a_folder_named_underscore(folders, options):
    assert labels(folders("_,__,a", **options)) == ["_", "__", "a"]


def test_accents_are_composed_wherever_they_come_from(folders):
    decomposed = unicodedata.normalize("NFD", "grèbe")
    for options in ({}, {"classes": [decomposed, "owl"]}):
        classes = folders(f"{decomposed},owl", **options).classes
        assert read_class_strictly("A grèbe.", classes) == 0


def test_letters_keep_their_case(folders):
    dataset = folders("A,a,b")
    assert (labels(dataset), len(dataset.classes)) == (["A", "a", "b"], 3)
    assert "differ only in letter case" in dataset.warnings[0]
    renamed = folders("A,a,b", classes={"A": "capital A", "a": "small a", "b": "small b"})
    assert labels(renamed) == ["capital A", "small a", "small b"]


def test_words_that_differ_in_case_are_merged_aloud_unless_listed(folders):
    assert "Cardigan = cardigan" in folders("Cardigan,cardigan,owl").warnings[0]
    names = ["Cardigan", "cardigan", "owl"]
    assert labels(folders(",".join(names), classes=names)) == names


def test_what_is_left_out_is_said(folders, tmp_path):
    (tmp_path / "d/wren").mkdir(parents=True)
    for stray in ("cover.png", "owl/raw.CR2", "owl/clip.avi", "labels.csv", "README.txt"):
        put(tmp_path / "d" / stray, "x")
    said = "\n".join(dataset_warnings(folders("owl")))
    for part in (
        "cover.png",
        "not classes: wren",
        "RAW files are left out: owl/raw.CR2",
        "left out: .avi (1).",
        "`labels: d/labels.csv`.",
        'single class "owl"',
    ):
        assert part in said


BATCHES = [("batch1/a.png", "gull"), ("batch1/b.png", "owl"), ("batch2/c.png", "gull")]


@pytest.mark.parametrize(
    "files",
    [
        {"metadata.csv": "file_name,label\nbatch2/c.png,gull\nbatch1/a.png,gull\nbatch1/b.png,owl"},
        {"metadata.jsonl": "\n".join(f'{{"file_name": "{a}", "label": "{b}"}}' for a, b in BATCHES)},
        {
            "batch1/metadata.csv": "file_name,label\na.png,gull\nb.png,owl",
            "batch2/metadata.csv": "file_name,label\nc.png,gull",
        },
        {
            "batch1/_classes.csv": "filename,owl,gull\na.png,0,1\nb.png,1,0",
            "batch2/_classes.csv": "filename,gull,owl\nc.png,1,0",
        },
    ],
)
def test_metadata_wins_over_folders(load, tmp_path, files):
    put_images(tmp_path / "d", *dict(BATCHES), "batch2/unlisted.png")
    for name, content in files.items():
        put(tmp_path / "d" / name, content)
    dataset = load(images="d")
    assert rows(dataset) == BATCHES
    assert "1 in all: batch2/unlisted.png" in dataset.warnings[0]


@pytest.mark.parametrize("is_at_the_top", [True, False])
def test_metadata_with_splits(load, tmp_path, is_at_the_top):
    put_images(tmp_path / "d", "train/a.png", "test/a.png")
    if is_at_the_top:
        put(tmp_path / "d/metadata.csv", "file_name,label\ntrain/a.png,gull\ntest/a.png,owl")
    else:
        put(tmp_path / "d/train/metadata.csv", "file_name,label\na.png,gull")
        put(tmp_path / "d/test/metadata.csv", "file_name,label\na.png,owl")
    with pytest.raises(MyopiaError, match="Set `split`"):
        load(images="d")
    assert rows(load(images="d", split="test")) == [("a.png", "owl")]


def test_metadata_without_labels_or_with_bare_numbers_leaves_the_folders_be(folders, tmp_path):
    put(tmp_path / "d/metadata.csv", "file_name,text\ngull/a.png,On a post\nowl/a.png,At night")
    dataset = folders("gull,owl")
    assert labels(dataset) == ["gull", "owl"]
    assert "Set `label_column` to one of: text" in dataset.warnings[0]
    assert labels(folders("gull,owl", label_column="text")) == ["On a post", "At night"]
    put(tmp_path / "d/metadata.csv", "file_name,label\ngull/a.png,1\nowl/a.png,0")
    assert folders("gull,owl").classes == {0: "gull", 1: "owl"}


@pytest.mark.parametrize("content", ["file_name,label\ngone.png,gull", "camera,lens\nX,Y"])
def test_metadata_that_does_not_fit_can_be_passed_over(folders, tmp_path, content):
    put(tmp_path / "d/metadata.csv", content)
    with pytest.raises(MyopiaError, match="set `class_level: 1`"):
        folders("gull,owl")
    assert labels(folders("gull,owl", class_level=1)) == ["gull", "owl"]


def test_cub_as_it_ships(load, tmp_path):
    paths = ["001.Gull/a.png", "001.Gull/b.png", "002.Owl/c.png"]
    put_images(tmp_path / "cub/images", *paths)
    put(tmp_path / "cub/images.txt", "".join(f"{n} {path}\n" for n, path in enumerate(paths, start=1)))
    put(tmp_path / "cub/image_class_labels.txt", "1 1\n2 1\n3 2\n")
    put(tmp_path / "cub/train_test_split.txt", "1 1\n2 0\n3 0\n")
    for options in ({"images": "cub"}, {"labels": "cub/image_class_labels.txt"}):
        assert labels(load(**options)) == ["Gull", "Gull", "Owl"]
        test = load(**options, split="test")
        assert ([e.id[-5:] for e in test.examples], test.classes) == (
            ["b.png", "c.png"],
            {1: "Gull", 2: "Owl"},
        )
    assert labels(load(images="cub/images", labels="cub/images.txt")) == ["Gull", "Gull", "Owl"]


def test_a_hub_dataset_that_was_downloaded_whole(load, tmp_path):
    for split, label in (("train", 0), ("test", 1)):
        columns = {"image": embedded(1), "label": [label]}
        put_parquet(tmp_path / f"d/data/{split}-00000-of-00001.parquet", columns, ["gull", "owl"])
    assert (labels(load(images="d")), labels(load(images="d", split="train"))) == (["owl"], ["gull"])


def test_parquet_files_that_number_their_classes_differently_are_joined_by_name(load, tmp_path):
    for shard, classes in enumerate([["gull", "owl"], ["owl", "wren"]]):
        columns = {"image": embedded(1, 2), "label": [0, 1]}
        put_parquet(tmp_path / f"d/test-0000{shard}-of-00002.parquet", columns, classes)
    assert labels(load(images="d")) == ["gull", "owl", "owl", "wren"]
