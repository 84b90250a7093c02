import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from toy import local_model

from myopia.config.schema import ModelConfig
from myopia.models.interface import Message, Request, Stopped
from myopia.models.local.loading import load_checkpoint


def load(model_id, **options):
    return load_checkpoint("AutoModelForImageTextToText", ModelConfig(id=str(model_id), **options))


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.fixture
def copied(tiny, tmp_path):
    return Path(shutil.copytree(tiny("idefics3"), tmp_path / "model"))


def test_options_reach_the_network_and_the_processor_and_are_recorded(tiny, pictures):
    request = Request((Message("user", (pictures[2], "Is it warm?")),), 2, 0)
    options = {"model_kwargs": {"attn_implementation": "eager"}, "processor_kwargs": {"max_pixels": 512}}
    model = local_model(tiny("qwen2_5_vl"), dtype="bfloat16", **options)
    [small], [whole] = model.answer([request]), local_model(tiny("qwen2_5_vl")).answer([request])
    assert whole.input_tokens - small.input_tokens == 7 * 3 - 4 * 1
    assert model.engine.network.config.text_config._attn_implementation == "eager"
    assert small.served == f'{tiny("qwen2_5_vl")} (bfloat16, attn_implementation="eager", max_pixels=512)'


def test_an_option_overrides_the_default_of_the_processors_call(tiny, pictures):
    request = Request((Message("user", (pictures[2], "Is it warm?")),), 1, 0)
    whole, tiled = (
        local_model(tiny("internvl"), processor_kwargs=given).answer([request])[0]
        for given in ({"crop_to_patches": False}, {})
    )
    assert tiled.input_tokens - whole.input_tokens == 2 * 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"processor_kwargs": {"max_pixel": 5}}, "has no option max_pixel. It has .*max_pixels"),
        ({"model_kwargs": {"atn": "eager"}}, "cannot be loaded.*atn"),
        ({"model_kwargs": {"quantization_config": {"quant_method": "zip"}}}, "Unknown quantization type"),
        ({"revision": "main"}, "has no revisions"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(tiny, options, message):
    with pytest.raises(Stopped, match=message):
        load(tiny("qwen2_5_vl"), **options)


def test_a_revision_is_loaded_and_its_commit_recorded(copied, tmp_path, monkeypatch):
    """From a Hub cache that holds two commits."""
    repository = tmp_path / "hub/models--lab--tiny"
    (repository / "refs").mkdir(parents=True)
    for name, commit in [("main", "a" * 40), ("old", "b" * 40)]:
        edit(copied / "config.json", note=name)
        shutil.copytree(copied, repository / "snapshots" / commit)
        (repository / "refs" / name).write_text(commit)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    loaded = [load("lab/tiny", revision=revision) for revision in (None, "old")]
    assert [(each.network.config.note, each.served) for each in loaded] == [
        ("main", "lab/tiny@aaaaaaa (float32)"),
        ("old", "lab/tiny@bbbbbbb (float32)"),
    ]


def test_a_models_own_code_runs_only_when_trusted(copied, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    (copied / "own.py").write_text(
        f"import transformers\nopen({str(tmp_path / 'ran')!r}, 'w').close()\n"
        "class Config(transformers.Idefics3Config):\n    model_type = 'own'\n"
        "class Network(transformers.Idefics3ForConditionalGeneration):\n    config_class = Config\n"
    )
    classes = {"AutoConfig": "own.Config", "AutoModelForImageTextToText": "own.Network"}
    edit(copied / "config.json", model_type="own", auto_map=classes)
    with pytest.raises(Stopped, match="set `trust_remote_code: true`"):
        load(copied)
    assert not (tmp_path / "ran").exists()
    assert type(load(copied, trust_remote_code=True).network).__name__ == "Network"


def test_missing_weights_are_not_left_random(copied):
    text = json.loads((copied / "config.json").read_text())["text_config"]
    edit(copied / "config.json", text_config=text | {"num_hidden_layers": 3})
    with pytest.raises(Stopped, match="lacks 9 of the weights"):
        load(copied)


def test_smolvlm_is_resized_by_pillow_though_torchvision_is_installed(tiny):
    assert load(tiny("idefics3")).processor.image_processor.backend == "pil"
    assert load(tiny("llava")).processor.image_processor.backend == "torchvision"


def test_without_torchvision_smolvlm_runs_and_qwen_names_the_remedy(tiny):
    script = (
        "import asyncio, sys; sys.modules['torchvision'] = None\n"
        "from myopia.models.interface import *; from myopia.models.local.model import LocalModel\n"
        "from myopia.config.schema import ModelConfig\n"
        "for model in (LocalModel(ModelConfig(id=folder)) for folder in sys.argv[1:]):\n"
        "    try: print(asyncio.run(model.ask(Request((Message('user', ('Hi',)),), 1))).outcome)\n"
        "    except Stopped as error: print(error)\n"
    )
    command = [sys.executable, "-c", script, tiny("idefics3"), tiny("qwen2_5_vl")]
    ran, refused = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert ran == "answered"
    assert "torchvision that was built for the installed torch. Install the extra" in refused
