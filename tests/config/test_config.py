import json
import runpy

import pytest
from toy import REPOSITORY

from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.config.methods import models_for
from myopia.config.schema import Config
from myopia.errors import MyopiaError

MODEL = {"id": "x", "base_url": "http://127.0.0.1:9/v1"}


def study(**settings):
    return {"models": {"m": MODEL}, "studies": {"s": {"datasets": ["mnist"], "models": ["m"]} | settings}}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"relase": "x"}, 'relase: not a setting. Did you mean "release"?'),
        (study(limt=3), 'studies.s.limt: not a setting. Did you mean "limit"?'),
        (study(image={"minside": 3}), 'studies.s.image.minside: not a setting. Did you mean "min_side"?'),
        (study(limit=0), "studies.s.limit: Input should be greater than 0."),
        (
            study(conditions=["zeroshot"]),
            'studies.s.conditions: "zeroshot" is not defined. Did you mean "zero_shot"?',
        ),
        (study(trees=["strokes"]), 'studies.s.trees: "strokes" is not defined.'),
        (study(compare=[["tree"]]), "expected a list of pairs"),
        (study(compare=[["tree", "cot"]]), 'compare: "cot" is not one of the study\'s conditions'),
        (study(compare=[["tree", "paper/gpt-4o/tree"]]), 'compare: "paper/gpt-4o" does not run tree'),
        (study(compare=[["tree", "tree@oak"]]), 'compare: tree is not run on a tree "oak"'),
        (study(compare=[["m/tree", "m/tree"]]), "is set against itself"),
        (study(models=["m", "n"]) | {"models": {"m": MODEL, "n": MODEL | {"title": "m"}}}, "same title"),
        (study(models=[]), "studies.s.models: none of them can run"),
        ({"models": {"a/b": MODEL}}, "A model's own name goes in id."),
        ({"models": {"m": {"id": "x"}}}, "models.m.base_url: missing."),
        ({"models": {"m": MODEL | {"provider": {"wiat": "x"}}}}, "models.m.provider.wiat"),
        ({"datasets": {"mnist": {"images": "x"}}}, "datasets.mnist.images: mnist is the paper's dataset"),
        ({"datasets": {"d": {"images": "x", "tree": {"drat": "m"}}}}, "datasets.d.tree"),
        ({"study": "nope"}, 'study: "nope" is not defined. Choose from: paper, starter.'),
    ],
)
def test_an_error_is_one_line_that_names_the_key(config, message):
    with pytest.raises(MyopiaError) as raised:
        load_config(config)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "entry",
    [
        {"api_key": "sk-SECRET"},
        {"api_key_env": "sk-SECRET"},
        {"base_url": "http://me:SECRET@127.0.0.1/v1"},
        {"base_url": "http://127.0.0.1/v1?key=SECRET"},
        {"extra_body": {"api_key": "SECRET"}},
    ],
)
def test_a_key_in_the_config_is_refused_and_not_repeated(entry):
    with pytest.raises(MyopiaError, match="api_key_env") as raised:
        load_config({"models": {"m": MODEL | entry}})
    assert "SECRET" not in str(raised.value)


def test_an_alias_bomb_is_refused(tmp_path):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else '1'] * 10)}]" for n in range(12)]
    (tmp_path / "bomb.yaml").write_text("\n".join(levels))
    with pytest.raises(MyopiaError, match="counting aliases"):
        load_config(read_config_file(tmp_path / "bomb.yaml"))


def test_clip_conditions_go_to_clip_like_models():
    config = load_config(study(conditions=["tree", "clip"]))
    assert [models_for(config, config.studies["s"], name) for name in ("tree", "clip")] == [["m"], ["clip"]]
    config = load_config(
        study(models=["m", "s"]), {"models": {"s": {"id": "google/siglip-x", "backend": "local"}}}
    )
    assert [models_for(config, config.studies["s"], name) for name in ("tree", "clip")] == [["m"], ["s"]]


@pytest.mark.parametrize("file", sorted((REPOSITORY / "config").rglob("*.yaml")), ids=lambda file: file.name)
def test_shipped_configs_are_valid_and_survive_the_trip_to_a_job(file):
    config = load_config(read_config_file(file))
    assert Config.model_validate_json(config.model_dump_json(exclude_defaults=True)) == config


def test_the_published_schema_is_current():
    published = json.loads((REPOSITORY / "workflow/schemas/config.schema.json").read_text())
    assert published == Config.model_json_schema(), "run scripts/write_reference.py"
    page = runpy.run_path(REPOSITORY / "scripts/write_reference.py")["page"]()
    assert (REPOSITORY / "docs/config.md").read_text() == page, "run scripts/write_reference.py"
