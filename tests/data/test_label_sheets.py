import random
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from class_forms import sheet as as_csv
from class_forms import some_names
from own_data import labels, put_images, rows
from sample_images import embedded, put, put_parquet

from myopia.data import sheets
from myopia.errors import MyopiaError

BIRDS = [("a1.png", "gull"), ("b 2.JPG", "barn owl")]


@pytest.fixture
def sheet(load, tmp_path):
    put_images(tmp_path / "d", *dict(BIRDS))

    def sheet(content, name="l.csv", **options):
        return load(
            labels=str(put(tmp_path / name, content).relative_to(tmp_path)), **{"images": "d"} | options
        )

    return sheet


def put_workbook(path, **worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, table in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in table:
            worksheet.append(row)
    book.save(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.txt", "a1.png gull\nb 2.JPG barn owl\n"),
        ("l.txt", "#Image LABEL\n# image and label\n\na1.png   gull\r\nb 2.JPG barn owl"),
        ("l.txt", "image label\na1.png gull\nb 2.JPG barn owl\n"),
        ("l.txt", "a1.png\tgull\nb 2.JPG\tbarn owl\n"),
        ("l.csv", "a1.png,gull\nb 2.JPG,barn owl\n"),
        ("l.csv", "My birds;\n;\ngull;a1.png\nbarn owl;b 2.JPG\n"),
        ("l.csv", "id,label\na1,gull\nb 2,barn owl\n"),
        ("l.csv", "image,class_id,class_name\na1,7,gull\nb 2,3,barn owl\n"),
        ("l.csv", "a1,gull\nb 2,barn owl\n"),
        ("l.csv", "a1,gull\nb 2.JPG,barn owl"),
        ("l.csv", "Photo,Class\na1.png,gull\nb 2.JPG,barn owl\n"),
        ("l.csv", "filename, gull, barn owl\na1.png, 1, 0\nb 2.JPG, 0, 1\n"),
        ("l.csv", "image,site,barn owl,gull,wren\na1,x,0.0,1.0,0.0\nb 2,y,1.0,0.0,0.0\n"),
        ("l.csv", "image,choice\n/data/upload/1/a1.png,gull\n/data/upload/2/0a1b2c3d-b 2.JPG,barn owl"),
        (
            "l.csv",
            "image,choice\n/data/local-files/?d=x/a1.png,gull\n/data/local-files/?d=b%202.JPG,barn owl",
        ),
        ("l.csv", "image,label\nC:\\Users\\d\\a1.png,gull\nd/b 2.JPG,barn owl"),
        (
            "l.json",
            '[{"image": "a1.png", "choice": "gull", "x": {}},\n{"image": "b 2", "choice": "barn owl"}]',
        ),
    ],
)
def test_labels_files_as_they_ship(sheet, name, content):
    assert rows(sheet(content, name)) == BIRDS


def test_a_first_row_whose_image_is_missing_is_not_dropped_as_a_title(sheet):
    with pytest.raises(MyopiaError, match='has no column "label"'):
        sheet("a2 gull\nb 2.JPG owl", "l.txt")


def test_a_word_among_numeric_labels_is_pointed_out(sheet, tmp_path):
    put_images(tmp_path / "d", "c.png")
    dataset = sheet("image,label\na1.png,1\nb 2.JPG,10\nc.png,about 2")
    assert "Most labels are numbers, but not about 2" in dataset.warnings[0]


@pytest.mark.parametrize("images", [None, "."])
def test_another_machines_path_is_not_matched_by_its_name_alone(load, tmp_path, images):
    put_images(tmp_path, "IMG_0001.png")
    put(tmp_path / "l.csv", "image,label\n/cards/siteB/2026/IMG_0001.png,owl")
    with pytest.raises(MyopiaError, match=r"IMG_0001\.png. is not a file.*`images` to the folder"):
        load(labels="l.csv", images=images)


def test_another_machines_paths_are_followed_from_the_folder_that_the_user_names(load, tmp_path):
    put_images(tmp_path, "2026/1.png", "2026/2.png")
    put(tmp_path / "l.csv", "image,label\n/cards/siteB/2026/1.png,owl")
    with pytest.raises(MyopiaError, match="set `images`"):
        load(labels="l.csv")
    dataset = load(labels="l.csv", images=".")
    assert (rows(dataset), dataset.warnings) == (
        [("2026/1.png", "owl")],
        ('In l.csv, "/cards/siteB/" is read as ".".',),
    )
    put(tmp_path / "l.csv", "image,label\n/cards/siteB/2026/1.png,owl\n/cards/siteC/2026/2.png,gull")
    with pytest.raises(MyopiaError, match=r"row 3: .*is not a file"):
        load(labels="l.csv", images=".")


def test_an_id_column_may_be_named_as_the_image(sheet):
    assert rows(sheet("id,label\na1,gull\nb 2,barn owl", image_column="id")) == BIRDS


def test_row_numbers_do_not_rival_the_images_ids(sheet, tmp_path):
    put_images(tmp_path / "d", "1.png", "2.png")
    assert sheet("id,image_id,label\n1,2,gull").examples[0].file.endswith("2.png")


def test_label_studios_export(load, tmp_path):
    put_images(tmp_path, "upload/1/1a2b3c4d-a.png")
    put(tmp_path / "e.csv", '"annotator","choice","id","image"\n"1","gull",7,"/data/upload/1/1a2b3c4d-a.png"')
    for options in ({}, {"images": "upload/1", "label_column": "choice"}):
        dataset = load(labels="e.csv", **options)
        assert rows(dataset) == [("7", "gull")]


@pytest.mark.parametrize("header", ["", "image label\n"])
def test_a_list_of_numbers_takes_its_names_from_the_folders(sheet, tmp_path, header):
    put_images(tmp_path / "d", "001.Gull/a.png", "002.Barn_Owl/a.png")
    dataset = sheet(f"{header}001.Gull/a.png 1\n002.Barn_Owl/a.png 2\n", "l.txt")
    assert (dataset.classes, labels(dataset)) == ({1: "Gull", 2: "Barn_Owl"}, ["Gull", "Barn_Owl"])


def test_a_list_of_paths_alone_is_labelled_by_their_folders(sheet, tmp_path):
    put_images(tmp_path / "d", "pie/1.jpg", "pie/2.jpg", "soup/3.jpg")
    dataset = sheet("pie/1\nsoup/3\n", "test.txt")
    assert rows(dataset) == [("pie/1.jpg", "pie"), ("soup/3.jpg", "soup")]
    assert "each image's folder is its class" in dataset.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "choices", "column", "expected"),
    [
        ("l.csv", "id,breed\na1,gull", "breed", "breed", "gull"),
        ("l.csv", "Foto;Art\na1.png;gull", "Art", "Art", "gull"),
        ("l.jsonl", '{"file_name": "a1.png", "kind": "gull"}', "kind", "kind", "gull"),
        ("l.txt", "a1.png 3 17\nb 2.JPG 4 17", r"2 \(3\), 3 \(17\)", "3", "17"),
        ("l.txt", "a1.png gull train\nb 2.JPG owl test", r"2 \(gull\), 3", "2", "gull"),
    ],
)
def test_an_unknown_label_column_is_asked_for(sheet, name, content, choices, column, expected):
    with pytest.raises(MyopiaError, match=f"Set `label_column` to one of: {choices}"):
        sheet(content, name)
    assert labels(sheet(content, name, label_column=column))[0] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("image,gull,owl\na1.png,1,1\nb 2.JPG,0,1", r"row 2: has several classes \(gull, owl\)"),
        ("image,gull,owl\na1.png,0,0\nb 2.JPG,0,1", "row 2: no label"),
        ('image,choice\na1.png,"{""choices"":[""a"",""b""]}"', "must be one text"),
        ("image,label\ntrain/a1.png,gull", "is not a file"),
        ("id,image,label\n1,/x/gull/a1.png,gull\n2,/x/owl/a1.png,owl", "is not a file"),
        (
            "image,class,category\na1.png,Aves,gull\nb 2.JPG,Aves,owl",
            "`label_column` to one of: class .*, category",
        ),
        (
            "image,class,species\na1.png,Aves,gull\nb 2.JPG,Aves,owl",
            "`label_column` to one of: class .*, species",
        ),
        ("image,breed,a,b\na1.png,x,1,0\nb 2.JPG,y,1,0", "`label_column` to one of: breed"),
        ("image,art,train,test\na1.png,x,1,0\nb 2.JPG,y,0,1", "Set `label_column` to one of: art"),
        ("image,label,bottle\na1.png,1,0\nb 2.JPG,0,1", "rename it. If not, set `label_column: 2`"),
        ("a1.png,gull\nimage,label\nb 2.JPG,owl", "names an image, but stands above the header"),
        ("a1.png,train\nb 2.JPG,test", "Set `label_column`"),
        ("a1.png gull 0.9\nb 2.JPG owl 0.8", "Set `label_column`"),
        ("a1.png gull train\nb 2.JPG barn owl test", "last word may or may not be in its label"),
        ("id,photo,label\na1,b 2,gull\nb 2,a1,owl", "`image_column` to one of: id .*, photo"),
        ("path,file,label\na1.png,b 2.JPG,gull", "`image_column` to one of: path .*, file"),
        ("image,label\na1.png,gull,big", "row 2: more cells than the header"),
        ("image,label\ntwin,gull", '"twin" could be twin.jpg or twin.png'),
    ],
)
def test_nothing_is_guessed(sheet, tmp_path, content, message):
    put_images(tmp_path / "d", "twin.jpg", "twin.png")
    with pytest.raises(MyopiaError, match=message):
        sheet(content)


def test_the_images_column_cannot_hold_the_labels_too(sheet):
    with pytest.raises(MyopiaError, match="Set `image_column`"):
        sheet("class,image\ngull,a1.png", label_column="2")


def test_a_column_under_a_header_may_be_named_by_its_number(sheet):
    content = "image,label,bottle\na1.png,1,0\nb 2.JPG,0,1"
    assert labels(sheet(content, label_column="2")) == ["1", "0"]


def test_parquet_columns_follow_the_same_rules(load, tmp_path):
    columns = {"image": embedded(1, 2), "class": ["Aves"] * 2, "category": ["gull", "owl"]}
    put_parquet(tmp_path / "d.parquet", columns)
    with pytest.raises(MyopiaError, match=r"`label_column` to one of: class .*, category"):
        load(images="d.parquet")
    assert labels(load(images="d.parquet", label_column="category")) == ["gull", "owl"]


def test_a_parquet_files_ids_are_not_taken_for_its_images(load, tmp_path):
    put_parquet(tmp_path / "d.parquet", {"id": ["a", "b"], "image_url": embedded(1, 2), "label": [0, 1]})
    assert labels(load(images="d.parquet")) == ["0", "1"]
    put_parquet(tmp_path / "d.parquet", {"id": ["a", "b"], "photo": embedded(1, 2), "label": [0, 1]})
    with pytest.raises(MyopiaError, match="Set `image_column` to one of: id, photo"):
        load(images="d.parquet")


def test_a_class_called_train_is_not_in_the_split_train(sheet, tmp_path):
    put_images(tmp_path / "d", "train/bus/a.png", "test/train/b.png")
    content = "image,label\ntrain/bus/a.png,bus\ntest/train/b.png,train"
    assert labels(sheet(content, split="train")) == ["bus"]


def some_table(rng, classes):
    """The rows, and the class of each image. The header may be absent, or astray as after sorting."""
    stems = rng.sample(range(len(classes)), len(classes))
    suffix = rng.choice([".png", ".png", ""])
    image = rng.choice(["image", "File name", "path", "photo", "id", "image_id", "Bild"])
    columns = {image: [f"{stem}{suffix}" for stem in stems]}
    if rng.random() < 0.3:
        columns |= {name: [int(name == each) for each in classes] for name in classes}
    else:
        columns[rng.choice(["label", "Class", "category", "choice", "species", "breed"])] = classes
    extras = {
        "id": range(len(classes)),
        "site": rng.choices(["north", "south"], k=len(classes)),
        "set": rng.choices(["train", "test"], k=len(classes)),
        "score": [round(rng.random(), 3) + 0.0001 for _ in classes],
        "mask": [f"{stem}.png" for stem in reversed(stems)] if suffix else range(len(classes)),
    }
    for name in rng.sample(list(extras), rng.choice([0, 0, 1, 2])):
        columns.setdefault(name, extras[name])
    header = rng.sample(list(columns), len(columns))
    table = list(zip(*(columns[name] for name in header), strict=True))
    if len(header) > 2 or suffix == "" or rng.random() < 0.5:
        table.insert(rng.choice([0, 0, 0, 1]), header)
    return rng.choice([[], [], [["Birds"], []]]) + table, dict(zip(stems, classes, strict=True))


def test_columns_of_any_name_give_the_true_labels_or_a_refusal(sheet, tmp_path):
    put_images(tmp_path / "d", *(f"{stem}.png" for stem in range(12)))
    rng, read_rightly = random.Random(0), 0
    for _ in range(400):
        table, truth = some_table(rng, some_names(rng) * 2)
        with suppress(MyopiaError):
            dataset = sheet(as_csv(table, rng.choice(",;\t")))
            assert {int(Path(e.file).stem): dataset.classes[e.label] for e in dataset.examples} == truth, (
                table
            )
            read_rightly += 1
    assert read_rightly > 130


def test_one_hot_ids_do_not_depend_on_the_order_of_the_columns(sheet):
    assert sheet("image,owl,gull\na1.png,1,0").classes == {0: "gull", 1: "owl"}
    assert sheet("image,10,2\na1.png,1.0e+00,0").classes == {2: "2", 10: "10"}


def test_a_slip_among_one_hot_cells_is_reported_in_its_row(sheet):
    with pytest.raises(MyopiaError, match="row 3: no label"):
        sheet("image,gull,owl,wren\na1.png,1,0,0\nb 2.JPG,0,l,0")


def test_missing_files_are_one_error(sheet):
    content = "id,label\na1,gull\n" + "".join(f"x{n},owl\n" for n in range(300))
    with pytest.raises(MyopiaError, match=r"set `images` .*\. The same holds for 300 more") as raised:
        sheet(content, images=None)
    assert len(str(raised.value).splitlines()) == 2


def test_splits_that_are_taken_together_are_pointed_out(sheet):
    assert "Set `split`" in sheet("image,label,split\na1.png,gull,train\nb 2.JPG,owl,test").warnings[0]


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "海鸥"), ("gbk", "狗"), ("cp1251", "чайка")])
def test_an_encoding_is_refused_until_it_is_set(sheet, tmp_path, caplog, encoding, name):
    content = f"image,label\na1.png,{name}".encode(encoding)
    with pytest.raises(MyopiaError, match=r"Save it as UTF-8.*`encoding`"):
        sheet(content)
    put(tmp_path / "c.txt", f"owl\n{name}")
    assert labels(sheet(content, encoding=encoding, classes="c.txt")) == [name]
    assert f"l.csv is read as {encoding}" in caplog.text


def test_bytes_that_no_encoding_tried_can_hold(sheet):
    with pytest.raises(MyopiaError, match="`encoding` may name another"):
        sheet("image,label\na1.png,кЃ".encode("cp1251"))
    with pytest.raises(MyopiaError, match='encoding "klingon" is not known'):
        sheet("image,label", encoding="klingon")


def test_a_workbook(sheet, load, tmp_path):
    table = [
        ["My birds"],
        [],
        [None, "Image", "Label"],
        [None, "a1.png", 1],
        [],
        [None, "b 2.JPG", 0.0, "note"],
    ]
    put_workbook(tmp_path / "l.xlsx", Notes=[["Taken in May"]], Labels=table)
    put_workbook(tmp_path / "c.xlsx", Classes=[["Species", "Class ID"], ["gull", 1], ["barn owl", 0]])
    assert rows(load(images="d", labels="l.xlsx", classes="c.xlsx")) == BIRDS


def test_a_workbook_with_a_worksheet_for_each_split(sheet, load, tmp_path):
    header = ["image", "label"]
    put_workbook(tmp_path / "l.xlsx", Train=[header, BIRDS[0]], Test=[header, BIRDS[1]])
    with pytest.raises(MyopiaError, match=r"several worksheets fit \(Train, Test\)"):
        load(images="d", labels="l.xlsx")
    assert rows(load(images="d", labels="l.xlsx", split="test")) == BIRDS[1:]


def test_limits(sheet, load, tmp_path, monkeypatch):
    with pytest.raises(MyopiaError, match="not a readable workbook"):
        sheet("image,label", "l.xlsx")
    monkeypatch.setattr(sheets, "MAX_MEGABYTES", 1)
    with zipfile.ZipFile(tmp_path / "l.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 1_000_001)
    with pytest.raises(MyopiaError, match="unpacks to more than"):
        load(labels="l.xlsx")
    with pytest.raises(MyopiaError, match="50,000,000 cells"):
        sheet("image,label" + "," * 10_000 + "\na,b" * 5001)
    monkeypatch.setattr(sheets, "MAX_ROWS", 30)
    with pytest.raises(MyopiaError, match="limit of 30 rows"):
        sheet("image,label\n" + "a1.png,gull\n" * 30)


def test_letter_case_does_not_make_a_rival_of_the_names(sheet, tmp_path):
    put_images(tmp_path / "d", "c.png", "e.png")
    dataset = sheet("image,class_id,class_name\na1,0,gull\nb 2,1,owl\nc,0,Gull\ne,1,owl\n")
    assert dataset.classes == {0: "gull", 1: "owl"}
