"""From a config entry, through the journal, to a local model."""

import contextlib

import pytest
from toy import REPOSITORY, replaying

import myopia
from myopia.config.checks import model_problems
from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError

STARTER = {"id": "HuggingFaceTB/SmolVLM-500M-Instruct", "backend": "local"}
CHANGING = [
    {"revision": "v2"},
    {"trust_remote_code": True},
    {"model_kwargs": {"quantization_config": {"load_in_4bit": True}}},
    {"processor_kwargs": {"max_pixels": 1000}},
    {"chat_template_kwargs": {"enable_thinking": False}},
]
HARMLESS = [
    {"dtype": "bfloat16", "gpus": 2, "device_map": "auto", "batch_size": 3},
    {"model_kwargs": {"attn_implementation": "eager"}},
]


@pytest.mark.parametrize("method", ["zero_shot", "zero_shot_scored"], ids=["journal", "answer table"])
@pytest.mark.parametrize("options", [*CHANGING, *HARMLESS], ids=str)
def test_replies_are_replayed_only_under_options_that_would_give_them(tmp_path, monkeypatch, options, method):
    monkeypatch.chdir(tmp_path)
    recorded = REPOSITORY / "data/starter/replies/smolvlm-500m"
    settings, found = ModelConfig(**STARTER, **options), []

    class Replay:
        exact = True

        async def ask(self, request):
            async with replaying(settings, tmp_path, "starter-fashion", recorded.parent) as model:
                found.append(await model.ask(request))
            return found[-1]

    with contextlib.suppress(MyopiaError):
        myopia.run(method, Replay(), myopia.load_dataset("starter-fashion"), limit=1)
    assert bool(found) == (options in HARMLESS)


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        (STARTER | {"model_kwargs": {"token": "hf_secret"}}, "model_kwargs: keys do not belong"),
        (STARTER | {"model_kwargs": {"torch_dtype": "float16"}}, "own key dtype"),
        (STARTER | {"processor_kwargs": {"trust_remote_code": True}}, "own key trust_remote_code"),
        (
            {"id": "m", "base_url": "http://127.0.0.1/v1", "revision": "v2"},
            "revision: only for `backend: local`",
        ),
    ],
)
def test_a_misplaced_option_is_named(entry, problem):
    [found] = model_problems(ModelConfig(**entry))
    assert problem in found
    assert "hf_secret" not in found


def test_a_run_keeps_all_its_images_in_one_batch(tiny, dataset, monkeypatch):
    from myopia.models.local.engine import Engine

    waiting, advance = [], Engine.advance
    monkeypatch.setattr(
        Engine, "advance", lambda self, each: waiting.append(len(each)) or advance(self, each)
    )
    entry = {"id": tiny("mllama"), "backend": "local", "max_tokens": 3}
    assert len(myopia.run("tree_history", entry, dataset)) == 12
    assert max(waiting) == 12
    assert myopia.run("tree_search", entry, dataset, limit=2)["prediction"].isin(range(4)).all()


def test_a_model_that_only_thinks_stops_the_run_with_a_remedy_that_works(tiny, dataset):
    from tiny_models import THINKING

    entry = {"id": tiny("qwen3_vl"), "backend": "local", "max_tokens": 4, "batch_size": 2}
    entry["processor_kwargs"] = {"chat_template": THINKING}
    with pytest.raises(MyopiaError, match=r"`chat_template_kwargs: \{enable_thinking: false\}`"):
        myopia.run("zero_shot", entry, dataset)
    remedy = {"chat_template_kwargs": {"enable_thinking": False}}
    direct = myopia.run("zero_shot", entry | remedy, dataset)
    assert "cut_off" not in set(direct["reason"])
