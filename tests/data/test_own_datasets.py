import csv
import io
import json
import random
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_data import load_in, rows
from sample_images import embedded, png, put, put_parquet

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import ClassLookup
from myopia.data.readers.class_files import read_descriptions
from myopia.data.readers.parquet_files import ParquetTable, choose_split
from myopia.data.sheets import find_row, read_sheets
from myopia.errors import MyopiaError
from myopia.io.files import workflow_root

BIRDS = [("owl/a.png", "owl"), ("gull/é b.JPG", "gull")]


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "photos/owl/a.png", png(1))
    put(tmp_path / "photos/gull" / unicodedata.normalize("NFD", "é b.JPG"), png(2))

    return load_in(tmp_path)


def test_class_folders(load, tmp_path):
    for stray in (
        ".DS_Store",
        "owl/._a.png",
        "owl/Thumbs.db",
        "__MACOSX/owl/a.png",
        "cover.png",
        "doc/a.txt",
    ):
        put(tmp_path / "photos" / stray, "stray")
    put(tmp_path / "photos/owl/2024/c.webp", png())
    (tmp_path / "photos/owl/loop").symlink_to("..")
    dataset = load(check=True, images="photos")
    assert rows(dataset) == [BIRDS[1], ("owl/2024/c.webp", "owl"), BIRDS[0]]
    assert (dataset.classes, dataset.photos, dataset.title) == ({0: "gull", 1: "owl"}, True, "birds")
    assert dataset.examples[0].read() == png(2)


def test_split_folders(load, tmp_path):
    put(tmp_path / "set/train/00004/a.png", png())
    put(tmp_path / "set/test/00007/b.png", png())
    with pytest.raises(MyopiaError, match="Set `split`"):
        load(images="set")
    assert rows(load(images="set", split="test", classes={7: "stop"})) == [("00007/b.png", "stop")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.csv", "image,label\nowl/a.png,owl\ngull/é b.JPG,gull\n"),
        ("l.csv", "\ufeffMy birds;\r\n;\r\nImage; LABEL\r\nowl\\a.png;owl\r\n;\r\n./GULL/é b.jpg ;gull\r\n"),
        ("l.csv", "sep=,\n,File name,Class,\n0,owl/a.png,owl,\n1,gull/é b.JPG,gull,".encode("cp1252")),
        ("l.tsv", "label\timage\nowl\towl/a.png\ngull\tgull/é b.JPG\n".encode("utf-16")),
        ("l.jsonl", "\n\n".join(json.dumps({"image": image, "Label": label}) for image, label in BIRDS)),
        ("l.json", json.dumps([{"image": image, "label": label} for image, label in BIRDS])),
    ],
)
def test_labels_files_as_they_are_saved(load, tmp_path, name, content):
    put(tmp_path / "photos" / name, content)
    assert rows(load(labels=f"photos/{name}")) == BIRDS
    assert rows(load(images="photos", labels=str(put(tmp_path / name, content)))) == BIRDS


def test_ids_splits_and_chosen_columns(load, tmp_path):
    columns = {"id": ["007", "8"], "photo": [b[0] for b in BIRDS], "kind": [5.0, 2.0], "split": ["a", "b"]}
    put_parquet(tmp_path / "l.parquet", columns)
    options = {"images": "photos", "labels": "l.parquet", "image_column": "photo", "label_column": "kind"}
    assert load(**options).classes == {2: "2", 5: "5"}
    assert rows(load(**options, split="a", classes={5: "owl"})) == [("007", "owl")]


@pytest.mark.parametrize("typed", ["12", "012", "12.0", "１２", "1.200e+01", "\xa012"])
def test_an_id_however_it_is_written(load, tmp_path, typed):
    put(tmp_path / "photos/l.csv", f"image,label\nowl/a.png,{typed}")
    assert load(labels="photos/l.csv").classes == {12: "12"}


@pytest.mark.parametrize(
    ("typed", "message"), [("NaN", "no label"), ("-1", "no label"), ('"owl', "left open")]
)
def test_a_slip_does_not_become_a_class(load, tmp_path, typed, message):
    put(tmp_path / "photos/l.csv", f"image,label\nowl/a.png,{typed}\ngull/é b.JPG,1\n")
    with pytest.raises(MyopiaError, match=f"row 2: .*{message}"):
        load(labels="photos/l.csv")


def test_a_column_of_ids_is_not_half_read_as_names(load, tmp_path):
    put(tmp_path / "photos/l.csv", "image,label\nowl/a.png,0\ngull/é b.JPG,1\n")
    assert [e.label for e in load(labels="photos/l.csv", classes=["1", "2"]).examples] == [0, 1]
    assert [e.label for e in load(labels="photos/l.csv", classes=["1", "0"]).examples] == [1, 0]


def test_check_reports_every_problem_with_its_row(load, tmp_path):
    put(tmp_path / "photos/cut.png", png()[:45])
    put(tmp_path / "photos/huge.ppm", "P6 20000 20000 255 ")
    lines = ["cut.png,owl", "", "owl/a.png,owll", "./owl/a.png,owl", "no.png,owl", "huge.ppm,"]
    put(tmp_path / "photos/l.csv", "\n".join(["image,label", *lines, "http://me:secret@127.0.0.1/a,owl"]))
    with pytest.raises(MyopiaError) as raised:
        load(check=True, labels="photos/l.csv", classes=["owl"])
    for part in (
        "photos/cut.png: the image is damaged",
        'row 4: unknown class "owll". Did you mean "owl"?',
        'row 5: the id "owl/a.png" is repeated from photos/l.csv, row 4',
        'row 6: "no.png" is not a file',
        "row 7: no label",
        "photos/huge.ppm: larger than the limit",
        "row 8: the URL holds a user name or password",
    ):
        assert part in str(raised.value)
    assert "secret" not in str(raised.value)


def test_loading_decodes_nothing(load, tmp_path):
    put(tmp_path / "photos/owl/phone.HEIC", "not decodable")
    assert len(load(images="photos").examples) == 3
    with pytest.raises(MyopiaError, match=r"phone\.HEIC: not an image"):
        load(check=True, images="photos")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs `images`"),
        ({"images": "nowhere"}, "no such folder"),
        ({"images": "photos/owl"}, "no class folder"),
        ({"images": "none.parquet"}, "no such file"),
        ({"images": "text.parquet"}, "not a readable Parquet"),
        ({"labels": "book.xlsx"}, "cannot be read"),
        ({"labels": "book.xls"}, "Save it as .xlsx or CSV"),
        ({"labels": "empty.csv"}, "lists no image"),
        (
            {"labels": "empty.csv", "label_column": "kind"},
            'has no column "kind". Set `label_column` to one of: image, label',
        ),
        ({"labels": "twice.csv"}, "two columns"),
        ({"images": "photos", "descriptions": {"wren": "Small."}}, 'descriptions: unknown class "wren"'),
    ],
)
def test_wrong_locations(load, tmp_path, options, message):
    for name in ("text.parquet", "empty.csv"):
        put(tmp_path / name, "image,label\n")
    put(tmp_path / "twice.csv", "image,label,Label\n")
    with pytest.raises(MyopiaError, match=message):
        load(**options)


def test_samples_are_seeded_balanced_and_nested(load):
    def sample(per_class, seed=0):
        starter = str(workflow_root() / "data/starter/digits.parquet")
        return set(rows(load(images=starter, per_class=per_class, seed=seed)))

    assert set(Counter(name for _, name in sample(2)).values()) == {2}
    assert sample(2) < sample(3)
    assert sample(2) == sample(2) != sample(2, seed=1)


@pytest.mark.parametrize(("name", "last"), [("digits", "nine"), ("fashion", "ankle boot")])
def test_starter_data(load, name, last):
    dataset = load(check=True, images=str(workflow_root() / f"data/starter/{name}.parquet"))
    assert Counter(example.label for example in dataset.examples) == dict.fromkeys(range(10), 10)
    assert dataset.classes[9] == last


def test_parquet_class_labels(load, tmp_path):
    put_parquet(tmp_path / "d.parquet", {"img": embedded(1, 2), "label": [1, 0]}, ["owl", "gull", "wren"])
    assert load(images="d.parquet").classes == {0: "owl", 1: "gull", 2: "wren"}
    assert rows(load(images="d.parquet", classes=["Gull", "Owl"])) == [("0", "Gull"), ("1", "Owl")]
    assert rows(load(images="d.parquet", classes=["Eule", "Möwe"])) == [("0", "Möwe"), ("1", "Eule")]


def test_parquet_is_unpacked_once_and_again_when_it_changes(load, tmp_path, monkeypatch):
    for count in (2, 50):
        put_parquet(tmp_path / "d.parquet", {"image": [png(n) for n in range(count)], "label": ["a"] * count})
        assert len(load(images="d.parquet").examples) == count
    monkeypatch.delattr(ParquetTable, "images")
    with ThreadPoolExecutor(8) as pool:
        images = list(pool.map(lambda example: example.read(), load(images="d.parquet").examples))
    assert images == [png(n) for n in range(50)]
    [pack] = (tmp_path / "downloads").rglob("*.pack")
    pack.write_bytes(pack.read_bytes()[:-8])
    with pytest.raises(MyopiaError, match="damaged"):
        load(images="d.parquet")


def test_a_large_row_group_is_not_held_in_memory(tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    noise = random.Random(0)
    table = pa.table({"image": [noise.randbytes(20_000) for _ in range(2000)]})
    pq.write_table(table, tmp_path / "big.parquet", write_batch_size=16)
    before = pa.total_allocated_bytes()
    peak = max(pa.total_allocated_bytes() for _ in ParquetTable(tmp_path / "big.parquet").images("image"))
    assert peak - before < table.nbytes / 4


def test_urls_are_fetched_once_and_dead_ones_listed(load, tmp_path, server, served):
    put(served / "a.png", png(7))
    put(tmp_path / "l.csv", f"id,url,label\na,{server.url}/a.png,owl\nb,{server.url}/b.png,gull")
    server.faults["/a.png"] = [503] * 3
    with pytest.raises(MyopiaError, match="image a: HTTP 503"):
        load(labels="l.csv")
    load(labels="l.csv")
    server.stop()
    dataset = load(check=True, labels="l.csv")
    assert (rows(dataset), dataset.dead) == ([("a", "owl"), ("b", "gull")], {"b"})
    assert dataset.examples[0].read() == png(7)


def test_an_inaturalist_row_without_a_photo_is_left_out(load, tmp_path, server, served):
    put(served / "a.png", png(7))
    put(
        tmp_path / "l.csv",
        f"id,url,image_url,taxon\n1,{server.url}/1,{server.url}/a.png,owl\n2,{server.url}/2,,gull",
    )
    dataset = load(labels="l.csv", label_column="taxon")
    assert (rows(dataset), list(server.requests)) == ([("1", "owl")], ["/a.png"])
    assert 'rows with no "image_url" are left out, 1 in all: row 3' in dataset.warnings[0]


def test_hub_dataset_is_pinned_and_cached(load, server, served):
    for shard, shade in (("test-00000-of-00002", 1), ("test-00001-of-00002", 2), ("train-00000-of-00001", 3)):
        put_parquet(served / f"data/{shard}.parquet", {"image": embedded(shade), "label": [0]}, ["owl"])
    first = rows(load(images=server.hub))
    assert first == [("data/test-00000-of-00002/0", "owl"), ("data/test-00001-of-00002/0", "owl")]
    assert not any("train" in path for path in server.requests)
    server.publish(served / "emptied")
    assert load(images=server.hub, split="train").examples[0].read() == png(3)
    server.stop()
    assert rows(load(images=server.hub)) == first


def test_choosing_a_split():
    converted = ["default/train/0000.parquet", "default/validation/0000.parquet"]
    assert choose_split(converted, None, "hf://datasets/a/b") == converted[1:]
    assert choose_split(["birds.parquet"], None, "hf://datasets/a/b") == ["birds.parquet"]
    with pytest.raises(MyopiaError, match="train, validation"):
        choose_split(converted, "extra", "hf://datasets/a/b")
    with pytest.raises(MyopiaError, match="as in hf://datasets/a/b/big"):
        choose_split(["big/test.parquet", "small/test.parquet"], None, "hf://datasets/a/b")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", '\ufeffClass;Description\r\nOWL;"Wise; round"\r\n0;Loud\r\n'),
        ("d.yaml", "owl: Wise; round\ngull: Loud"),
        ("d.json", '{"short_description": {"1": "Wise; round", "0": "Loud"}}'),
    ],
)
def test_description_files(tmp_path, name, content):
    options = DatasetConfig(descriptions=str(put(tmp_path / name, content)))
    descriptions = read_descriptions(options, ClassLookup({0: "gull", 1: "owl"}))
    assert list(descriptions.items()) == [(1, "Wise; round"), (0, "Loud")]


cells = st.text("ab é,;\t|\"'\n鸟", min_size=1, max_size=6).filter(lambda text: text == text.strip())


@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([[], [["My birds"], []]]),
)
def test_any_saved_sheet_is_read_back(tmp_path_factory, table, delimiter, encoding, title):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows([*title, ["Image", "Label"], *table])
    path = put(tmp_path_factory.getbasetemp() / "sheet.csv", sheet.getvalue().encode(encoding))
    whole, header = find_row(read_sheets(path), lambda cells: cells == ["Image", "Label"])
    assert whole.under(header).rows == list(enumerate(map(list, table), start=len(title) + 2))
