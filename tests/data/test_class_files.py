import random
import re
from contextlib import suppress

import pytest
from class_forms import BY_POSITION, FORMS, some_file
from hypothesis import given
from hypothesis import strategies as st
from sample_images import put

from myopia.data.class_lookup import fold
from myopia.data.readers.class_files import Labels, read_classes, read_lookup
from myopia.errors import MyopiaError


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads a classes file for a dataset that has these labels."""
    folder = tmp_path_factory.mktemp("classes")

    def read(name, content, *labels):
        numbers = {label for label in labels if isinstance(label, int)}
        return read_lookup(put(folder / name, content), Labels(numbers, set(labels) - numbers))

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "no\r\n\r\nsea gull\r\n"),
        ("c.txt", "species\nno\nsea gull"),
        ("c.txt", "Birds of Kent:\n0 no\n1 sea gull"),
        ("c.txt", "# in order\nno\n// the big one\nsea gull"),
        ("c.txt", "no  # the default\nsea gull"),
        ("c.csv", "id;name\n0;no\n1;sea gull\n"),
        ("c.txt", "id name\n1 sea gull\n0 no"),
        ("c.txt", "no 0\nsea gull 1"),
        ("c.txt", "{0: 'no',\n 1: \"sea gull\"}"),
        ("c.txt", "class_index\tname\n1\tsea gull\n0\tno"),
        ("c.csv", 'no\n"sea gull"\n'),
        ("c.csv", "Category,\nno,\nsea gull,\n"),
        ("c.csv", "Birds\nClass ID;Name\n1;sea gull\n;\n0;no\n"),
        ("c.csv", "label,label_name\n0,no\n1,sea gull\n"),
        ("c.csv", "class,label\n1,sea gull\n0,no\n"),
        ("c.csv", "class_index,name\n1,sea gull\n0,no\n"),
        ("c.csv", ",name,count,category_id\n0,sea gull,0,1\n1,no,1,0\n"),
        ("c.csv", "ClassId,SignName\n1,sea gull\n0,no\n"),
        ("c.csv", "country_id,name\n1,sea gull\n0,no\n"),
        ("c.csv", "name,train,valid\nno,9,3\nsea gull,8,0\n"),
        ("c.csv", "Nummer;Art\n1;sea gull\n0;no\n"),
        ("c.csv", "1,sea gull\n0,no\n"),
        ("c.jsonl", '{"name": "sea gull", "category_id": 1}\n{"name": "no", "category_id": 0}'),
        ("c.json", '{"1": "sea gull", "0": "no"}'),
        ("c.json", '{"no": 0, "sea gull": 1}'),
        ("c.json", '{"model": "x", "id2label": {"1": "sea gull", "0": "no"}}'),
        ("c.json", '{"categories": [{"id": 1, "name": "sea gull"}, {"id": 0, "name": "no"}]}'),
        ("c.yaml", "- no\n- sea gull"),
        ("c.yaml", "nc: 2\nnames: [no, sea gull]"),
    ],
)
@pytest.mark.parametrize("labels", [(), (0, 1), ("no", "sea gull")])
def test_class_files(read, name, content, labels):
    assert list(read(name, content, *labels).classes.items()) == [(0, "no"), (1, "sea gull")]


@pytest.mark.parametrize(
    ("content", "labels", "expected"),
    [
        ("1 gull\n2 owl\n3 wren", (1, 2), {1: "gull", 2: "owl", 3: "wren"}),
        ("1 gull\n2 owl\n7 wren", (1, 2), {1: "gull", 2: "owl", 7: "wren"}),
        ("11 gull\n25 owl", (11,), {11: "gull", 25: "owl"}),
        ("gull\n[unknown]\nowl\nwren", (0, 1, 2), {0: "gull", 1: "[unknown]", 2: "owl", 3: "wren"}),
        ("gull\n#food\nowl", (0, 1), {0: "gull", 1: "#food", 2: "owl"}),
        ("[unknown]\nnote:\n[a, b]", (0, 1, 2), {0: "[unknown]", 1: "note:", 2: "[a, b]"}),
        ("gull\n# 1 fan\nowl", ("gull", "# 1 fan"), {0: "gull", 1: "# 1 fan", 2: "owl"}),
        ("0,20 km/h\n1,stop\n2,yield", (1, 2), {0: "20 km/h", 1: "stop", 2: "yield"}),
        ("__background__\ngull\nowl", (1, 2), {0: "__background__", 1: "gull", 2: "owl"}),
        ("gull\n# 1 more\nowl", ("gull", "owl"), {0: "gull", 1: "owl"}),
        ("# 2 birds\ngull\n# 1 more\nowl", (0, 1), {0: "gull", 1: "owl"}),
        ("0 gull\n# 1 owl\n1 wren", (0, 1), {0: "gull", 1: "wren"}),
        ("name\n1\n2", (1, 2), {0: "1", 1: "2"}),
        ("gull\nowl", (1, 2), {1: "gull", 2: "owl"}),
        ("species\ngull\nowl", (1, 2), {1: "gull", 2: "owl"}),
        ("20 km/h\n30 km/h", (0, 1), {0: "20 km/h", 1: "30 km/h"}),
        ("1:1\n16:9", (0, 1), {0: "1:1", 1: "16:9"}),
        ("1,20 km/h\n0,30 km/h", (0,), {0: "30 km/h", 1: "20 km/h"}),
        ("5 cents\n10 dollars", (0, 1), {0: "5 cents", 1: "10 dollars"}),
        ("stop\nlimit 20\nlimit 30", (0, 1, 2), {0: "stop", 1: "limit 20", 2: "limit 30"}),
        ("stop\n20 km/h\n30 km/h", (0, 1, 2), {0: "stop", 1: "20 km/h", 2: "30 km/h"}),
        ("cat\nboeing 747", (0, 1), {0: "cat", 1: "boeing 747"}),
        ("none\n1 dog\n2 cats", ("none", "1 dog"), {0: "none", 1: "1 dog", 2: "2 cats"}),
        ("grade 1\ngrade 2", (0, 1), {0: "grade 1", 1: "grade 2"}),
        ("grade 0\ngrade 1\ngrade 2", (0, 1, 2), {0: "grade 0", 1: "grade 1", 2: "grade 2"}),
        ("label\nbottle", ("label", "bottle"), {0: "label", 1: "bottle"}),
        ("#\n#ff0000\n%", (0, 1, 2), {0: "#", 1: "#ff0000", 2: "%"}),
        ("gull, species\nowl", (0, 1), {0: "gull, species", 1: "owl"}),
    ],
)
def test_the_labels_settle_what_the_file_leaves_open(read, content, labels, expected):
    assert read("c.txt", content, *labels).classes == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.txt", "Birds of Kent\ngull\nowl", 'row 1: "Birds of Kent" may or may not be a class'),
        ("c.txt", "[unknown]\ngull\nowl", r'row 1: "\[unknown]" may or may not be a class'),
        ("c.txt", "gull\nLarge:\nowl", 'row 2: "Large:" may or may not be a class'),
        ("c.txt", "0,gull\nowl\n2,wren", 'row 1: "0,gull" has an id, and other lines have none'),
        ("c.txt", "size # 2\nowl\nwren", "may or may not be a class"),
        ("c.txt", "Vögel\ngull\nowl", "may or may not be a class"),
        ("c.csv", "bird\ngull\nowl", "may or may not be a class"),
        ("c.csv", "gull,12\nowl,30", "row 1: has several cells. Add a header"),
        ("c.csv", "id,class_index,name\n0,1,gull\n1,0,owl", "may not be in id or class_index"),
        ("c.csv", "name,k\ngull,1\nowl,0", "may not be in k. Keep one"),
        ("c.csv", "id,name\n0,\n1,", "row 2: class 0 has no name"),
        ("c.csv", "gull,big\nowl,wise", "Add a header row"),
        ("c.json", '{"0": "gull", "0": "owl"}', "repeated"),
        (
            "c.csv",
            "id,name\n0,a\n0,b\n-1,c\n2,\n",
            r"(?s)row 3: the id 0 is repeated.*row 4: the id .*row 5: class 2",
        ),
    ],
)
def test_a_doubtful_file_is_refused(read, name, content, message):
    with pytest.raises(MyopiaError, match=message):
        read(name, content, 0, 1)


@pytest.mark.parametrize("labels", [(0, 1), (44, 55)])
def test_the_labels_choose_between_row_numbers_and_another_id(read, labels):
    names = read("c.csv", "index,taxon_id,name\n0,44,gull\n1,55,owl", *labels).classes
    assert names == dict(zip(labels, ["gull", "owl"], strict=True))


@pytest.mark.parametrize(
    ("content", "labels", "message"),
    [
        ("gull\nowl\nwren", (1, 2), "may be class 0 or class 1"),
        ("Bird species\ngull\nowl", ("gull", "owl"), "may or may not be a class"),
        ("gull\n=====\nowl", ("gull", "owl"), "may or may not be a class"),
    ],
)
def test_a_list_that_the_labels_do_not_settle_is_refused(read, content, labels, message):
    with pytest.raises(MyopiaError, match=f"{message}.*give each class its id"):
        read("c.txt", content, *labels)


BIRDS = ["gull", "barn owl", "Grèbe", "great blue heron", "no", "鸥", "black-cap", "Ross's goose", "wren"]
some_birds = st.lists(st.sampled_from(BIRDS), min_size=2, max_size=6, unique=True)
titles = st.sampled_from(
    ["", "species", "Class names", "# birds", "Birds of Kent", "Birds:", "vogel", "Survey 2024", "v2", "Name"]
)
savings = st.tuples(
    st.sampled_from(["\n", "\r\n", "\n\n"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)


def saved(lines, saving):
    line_end, encoding = saving
    return line_end.join(line for line in lines if line).encode(encoding)


@given(
    some_birds,
    st.data(),
    titles,
    savings,
    st.sampled_from(
        [
            *(("c.txt", "", f"{{id}}{separator}{{name}}") for separator in (" ", "\t", ": ", ". ", ",")),
            ("c.txt", "id name", "{id} {name}"),
            ("c.csv", "", "{id};{name}"),
            ("c.csv", "category_id,name", "{id},{name}"),
            ("c.tsv", "Species\tClass index\tcount", "{name}\t{id}\t7"),
        ]
    ),
)
def test_written_ids_are_never_shifted(read, names, data, title, saving, form):
    file, header, row = form
    ids = data.draw(st.lists(st.integers(0, 12), min_size=len(names), max_size=len(names), unique=True))
    used = data.draw(st.sets(st.sampled_from(ids), min_size=1))
    lines = [title, header, *(row.format(id=id, name=name) for id, name in zip(ids, names, strict=True))]
    try:
        assert read(file, saved(lines, saving), *used).classes == dict(zip(ids, names, strict=True))
    except MyopiaError:  # `5 gull` and `0 owl` may be names, if the labels are small enough
        assert row == "{id} {name}"
        assert max(used) <= len(names) + 2


@given(some_birds, titles, savings, st.sampled_from(["c.txt", "c.csv"]))
def test_a_title_shifts_no_list_unless_it_is_one_word_in_lower_case(read, names, title, saving, file):
    try:
        table = read(file, saved([title, *names], saving), *range(len(names)))
    except MyopiaError as error:
        assert f'"{title}" may or may not be a class' in str(error)  # noqa: PT017
    else:
        assert table.classes == dict(enumerate(names)) or (title, file) == ("vogel", "c.txt")


@given(
    st.text('ab01,;"\n{}[]:-# .', max_size=20),
    st.sampled_from(["c.csv", "c.txt", "c.jsonl", "c.json", "c.yaml"]),
    st.sampled_from([(), (0, 1), ("a",)]),
)
def test_any_class_file_gives_classes_or_a_message(read, text, name, labels):
    with suppress(MyopiaError):
        classes = read(name, text, *labels).classes
        assert classes
        assert all(label >= 0 and name.strip() for label, name in classes.items())


def meets_a_convention(form, names):
    """Such a list is, letter for letter, another one that has a comment or a header."""
    header = re.fullmatch(r"(?i)((name|class|classes|label|species|category|of)[ _]?)+:?", names[0])
    has_no_column = form in (*BY_POSITION, "last.txt") and form not in ("list.json", "described.csv")
    is_a_comment = any(name.startswith("# ") for name in names)
    ends_in_a_colon = form == "last.txt" and any(name.endswith(":") for name in names)
    return has_no_column and (header or is_a_comment or ends_in_a_colon)


@pytest.mark.parametrize("by_name", [False, True])
def test_names_of_any_shape_give_the_true_mapping_or_a_refusal(read, by_name):
    rng, read_rightly = random.Random(by_name), 0
    for _ in range(500):
        form, classes, used = some_file(rng)
        if not by_name and meets_a_convention(form, list(classes.values())):
            continue
        with suppress(MyopiaError):
            labels = [fold(classes[id]) for id in used] if by_name else used
            found = read(form, FORMS[form](classes), *labels).classes
            if by_name:
                found = {id: name for id, name in classes.items() if name in found.values()}
            if found.keys() >= set(used):  # otherwise the dataset is refused, for an unknown label
                assert [found[id] for id in used] == [classes[id] for id in used], FORMS[form](classes)
                read_rightly += 1
    assert read_rightly > 320


def test_classes_in_the_config():
    assert read_classes(["gull", "owl"]) == read_classes({"1": "owl", "0": "gull"}) == {0: "gull", 1: "owl"}
    with pytest.raises(MyopiaError, match="the id 1 is repeated"):
        read_classes({"1": "owl", "01": "gull"})
