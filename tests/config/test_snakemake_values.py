import pytest
from sample_images import put
from snakemake.settings.types import ConfigSettings

from myopia.config.config_files import as_typed
from myopia.errors import MyopiaError

TYPED = "datasets: {007: {images: a, classes: [010, 1.10, no]}}"
CLASSES = ["010", "1.10", "no"]


@pytest.fixture
def read(tmp_path):
    """Gives Snakemake's own reading of some config files and --config values, and the files."""

    def read(*texts, **values):
        files = [put(tmp_path / f"{number}.yaml", text) for number, text in enumerate(texts)]
        return ConfigSettings(config=values, configfiles=files).overwrite_config, files

    return read


def test_names_come_back_as_typed_under_later_files_and_values(read):
    values, files = read(
        TYPED, "datasets: {007: {split: 01, images: b}}", datasets={7: {"title": "T"}}, study="s"
    )
    assert values["datasets"][7]["classes"] == [8, 1.1, False]
    entry = {"images": "b", "classes": CLASSES, "split": "01", "title": "T"}
    assert as_typed(values, files) == {"datasets": {"007": entry}, "study": "s"}


def test_a_value_that_replaces_the_files_is_kept(read):
    values, files = read(TYPED, datasets={7: {"classes": ["a"]}})
    assert as_typed(values, files)["datasets"]["007"]["classes"] == ["a"]


def test_one_section_of_a_larger_workflows_config(read):
    values, files = read(f"samples: [1]\nmyopia: {{{TYPED}}}")
    assert as_typed(values["myopia"], files) == {"datasets": {"007": {"images": "a", "classes": CLASSES}}}


def test_a_repeated_key_is_an_error(read):
    with pytest.raises(MyopiaError, match='"m" is repeated'):
        as_typed(*read("models:\n  m: {id: a, budget: 1}\n  m: {id: a}"))


def test_a_template_is_left_to_snakemake(read):
    assert as_typed(*read("__use_yte__: true\nstudy: ?'a' * 2")) == {"study": "aa"}


def test_a_later_file_wins_over_a_value_that_yaml_takes_for_the_same(read):
    values, files = read("datasets: {a: {split: 1.10, images: b}}", "datasets: {a: {split: 1.1}}", study="s")
    assert as_typed(values, files)["datasets"]["a"] == {"split": 1.1, "images": "b"}
