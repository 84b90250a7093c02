import subprocess
import sys
from pathlib import Path

import pytest
from own_data import put_images
from sample_images import embedded, png, put, put_parquet, replace_keeping_size_and_time

from myopia.config.loading import load_config
from myopia.config.schema import DatasetConfig
from myopia.data.own_datasets import own_dataset_files, own_dataset_signature
from myopia.workflow.planning.states import file_states


@pytest.fixture
def opened(load, tmp_path, monkeypatch):
    """Loads a dataset, reads each image, and gives the files that this opened."""

    def opened(**options):
        files = set()
        read_bytes = Path.read_bytes
        with monkeypatch.context() as patch:
            patch.setattr(Path, "read_bytes", lambda path: files.add(path) or read_bytes(path))
            load(check=True, **options)
        return {path.resolve() for path in files}

    put_images(tmp_path, "d/owl/a.png", "d/gull/b.png", "cub/images/1.x/a.png", "m/test/鸥.png")
    files = {
        "c.txt": "gull\nowl",
        "about.yaml": "owl: Wise.",
        "ids.csv": "id,kind\n/elsewhere/owl/a,owl",
        "cub/images.txt": "1 1.x/a.png",
        "cub/image_class_labels.txt": "1 1",
        "cub/train_test_split.txt": "1 0",
        "m/metadata.csv": "file_name,label\ntest/鸥.png,owl\n../d/owl/a.png,owl".encode("gbk"),
    }
    for name, content in files.items():
        put(tmp_path / name, content)
    put_parquet(
        tmp_path / "p.parquet", {"image": [*embedded(1), {"path": "d/owl/a.png"}], "label": ["a", "b"]}
    )
    return opened


@pytest.mark.parametrize(
    "options",
    [
        {"images": "d", "classes": "c.txt", "descriptions": "about.yaml"},
        {"images": "d", "labels": "ids.csv", "label_column": "kind"},
        {"images": "cub", "split": "test"},
        {"images": "m", "encoding": "gbk"},
        {"images": "m", "encoding": "gbk", "split": "test"},
        {"images": "p.parquet"},
    ],
)
def test_every_file_that_is_opened_is_covered(opened, options):
    files = opened(**options)
    assert files
    assert files <= {Path(file).resolve() for file in own_dataset_files(DatasetConfig(**options))}


def test_signature_follows_only_the_datasets_files(load, tmp_path):
    image = put(tmp_path / "d/owl/a.png", "first")
    put(tmp_path / "l.csv", "image,label\nd/owl/a.png,owl\n")

    def changed_by(change):
        datasets = [DatasetConfig(images="d"), DatasetConfig(labels="l.csv")]
        before = list(map(own_dataset_signature, datasets))
        change()
        return [own_dataset_signature(each) != old for each, old in zip(datasets, before, strict=True)]

    assert changed_by(lambda: put(tmp_path / "d/owl/.hidden.png", png())) == [False, False]
    assert changed_by(lambda: put(tmp_path / "d/run.jsonl", "{}")) == [False, False]
    assert changed_by(lambda: put(tmp_path / "d/owl/new.png", png())) == [True, False]
    metadata = "file_name,label\nowl/a.png,owl"
    assert changed_by(lambda: put(tmp_path / "d/metadata.csv", metadata)) == [True, False]
    assert changed_by(lambda: replace_keeping_size_and_time(image, lambda p: put(p, "other"))) == [True, True]
    assert changed_by(image.unlink) == [True, True]


def test_the_split_to_fit_on_is_covered_too(load, tmp_path):
    put_images(tmp_path / "d", "train/owl/a.png", "test/owl/a.png")
    config = load_config({"datasets": {"d": {"images": "d", "split": "test", "fit_split": "train"}}})
    before = file_states(config, "d")
    put_images(tmp_path / "d", "train/owl/b.png")
    assert file_states(config, "d") != before


def test_a_parquet_file_replaced_under_its_old_time_is_unpacked_again(load, tmp_path):
    path = put_parquet(tmp_path / "d.parquet", {"image": [b"first"], "label": ["a"]})
    load(images="d.parquet")
    replace_keeping_size_and_time(path, lambda path: put_parquet(path, {"image": [b"other"], "label": ["a"]}))
    assert load(images="d.parquet").examples[0].read() == b"other"


def test_what_the_snakefile_calls_imports_nothing_heavy(tmp_path):
    put_images(tmp_path, "owl/a.png")
    put(tmp_path / "metadata.csv", "file_name,label\nowl/a.png,owl")
    heavy = {"PIL", "pyarrow", "pandas", "huggingface_hub", "requests", "openpyxl", "tenacity"}
    code = (
        "import sys, myopia.paper.release; from myopia.data.own_datasets import *;"
        f"own_dataset_signature(DatasetConfig(images=sys.argv[1])); print({heavy} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).strip() == "set()"
