import pytest
from sample_images import put

from myopia.config.config_files import read_config_file, read_config_value
from myopia.config.loading import load_config
from myopia.errors import MyopiaError

URL = "base_url: 'http://127.0.0.1:9/v1'"


@pytest.fixture
def load(tmp_path):
    return lambda text, name="c.yaml": load_config(read_config_file(put(tmp_path / name, text)))


def test_names_stay_as_typed(load):
    names = ["010", "1.10", "no", "True", "null", "1_000", "12:30", "2024-01-02", "0x1F", "7"]
    config = load(f"datasets:\n  007: {{images: 2.50, split: 01, title: on, classes: [{', '.join(names)}]}}")
    entry = config.datasets["007"]
    assert (entry.images, entry.split, entry.title, entry.classes) == ("2.50", "01", "on", names)


def test_names_stay_as_typed_in_json_and_on_the_command_line(load):
    config = load('{"datasets": {"d": {"images": "x",\n\t"classes": [1.10, 2]}}}', "c.json")
    assert config.datasets["d"].classes == ["1.10", "2"]
    value = read_config_value("datasets", "{d: {classes: [010, null], split: null}}")
    assert value == {"d": {"classes": ["010", "null"], "split": None}}


def test_numbers_and_truth_values_are_still_read_where_they_are_wanted(load):
    config = load(
        "archive: null\n"
        f"models: {{m: {{id: 3.10, {URL}, budget: 2.50, extra_body: {{a: 0.50, b: [false, null, '1']}}}}}}\n"
        "studies: {s: {datasets: mnist, models: m, limit: 1_000, reference: yes, temperatures: [.5, 0]}}"
    )
    model, study = config.models["m"], config.studies["s"]
    assert (model.id, model.budget, model.extra_body) == ("3.10", 2.5, {"a": 0.5, "b": [False, None, "1"]})
    assert (config.archive, study.limit, study.reference, study.temperatures) == (None, 1000, True, [0.5, 0])


def test_a_numeric_sample_keeps_the_replies_bought_under_it(load):
    assert load("studies: {starter: {sample: 02}}").studies["starter"].sample == "2"


def test_a_merge_is_not_a_repeat(load):
    config = load(f"models:\n  a: &a {{id: a, {URL}, budget: 1}}\n  b: {{<<: *a, id: b}}")
    assert (config.models["b"].id, config.models["b"].budget) == ("b", 1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.yaml", "models:\n  m: {id: a, budget: 1}\n  m: {id: a}", 'line 3: the key "m" is repeated'),
        ("c.json", '{"models": {"m": {"id": "a", "id": "b"}}}', '"id" is repeated'),
        ("c.yaml", "datasets: {d: {images: x, title: Birds, mostly}}", "a comma ends a text"),
        ("c.yaml", "a: " + "[" * 30 + "]" * 30, "20 levels"),
        ("c.yaml", "a: " + "[" * 100_000, "nested too deeply"),
        ("c.json", '{"a": ' * 100_000, "nested too deeply"),
        ("c.yaml", "a: &a [*a]", "must come after the end"),
        ("c.yaml", "just words", "expected `key: value`"),
    ],
    ids=range(8),
)
def test_slips(load, name, text, message):
    with pytest.raises(MyopiaError, match=message):
        load(text, name)
