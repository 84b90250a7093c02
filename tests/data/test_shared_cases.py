"""Small datasets of the kinds that people have reported, each with its right result."""

from pathlib import Path

import pytest

from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.config.naming import dataset_entry
from myopia.data.own_datasets import load_own_dataset
from myopia.errors import MyopiaError

BIRDS = [(0, "gull"), (1, "owl")]
NUMBERED = [(1, "Grey_Gull"), (2, "Barn_Owl"), (3, "Rock_Wren")]


@pytest.fixture
def load_case(shared, tmp_path, monkeypatch):
    def load_case(case, dataset):
        monkeypatch.chdir(shared / "cases" / case)
        values = read_config_file(Path("c.yaml")) if Path("c.yaml").exists() else {}
        name, entry = dataset_entry(load_config(values), dataset)
        entry |= {"classes": "classes.txt"} if case == "bracketed-class" else {}
        options = load_config(values, {"datasets": {name: entry}}).datasets[name]
        loaded = load_own_dataset(name, options, tmp_path, check=True)
        return [(example.label, loaded.classes[example.label]) for example in loaded.examples]

    return load_case


@pytest.mark.parametrize(
    ("case", "datasets", "expected"),
    [
        ("numbered-class-folders", "images with_classes with_list with_header", NUMBERED),
        ("numbered-class-folders", "renamed", [(1, "Grey Gull"), (2, "Barn Owl"), (3, "Rock Wren")]),
        ("metadata-file-ignored", "photos", BIRDS * 2),
        ("nested-class-folders", "scenes", list(enumerate(["beach", "bridge", "field", "forest"]))),
        ("id-name-class-file", "d", [(1, "gull"), (2, "owl")]),
        ("label-studio", "d export.csv", BIRDS),
        ("ids-without-suffix", "d plain", BIRDS),
        ("synset-folders", "txt idx map", BIRDS),
        ("bracketed-class", "photos", [(0, "gull"), (1, "[unknown]"), (2, "owl")]),
        ("one-hot-columns", "test/_classes.csv", BIRDS),
    ],
)
def test_a_case_is_read(load_case, case, datasets, expected):
    for dataset in datasets.split():
        assert load_case(case, dataset) == expected


@pytest.mark.parametrize(
    ("case", "dataset", "message"),
    [
        ("split-folders-as-classes", "data", r"its folders are splits\. Set `split`"),
        ("duplicate-class-names", "d", 'classes 0 and 2 share the name "crane"'),
    ],
)
def test_a_case_is_refused(load_case, case, dataset, message):
    with pytest.raises(MyopiaError, match=message):
        load_case(case, dataset)
