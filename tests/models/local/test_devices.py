from types import SimpleNamespace

import pytest
from toy import local_model

from myopia.config.schema import ModelConfig
from myopia.models.interface import Message, Request
from myopia.models.local.loading import placement, shortfalls

FAMILIES = ["qwen2_5_vl", "qwen3_vl", "gemma3", "llava", "internvl", "mllama", "smolvlm", "qwen3_5"]


@pytest.fixture
def requests(pictures):
    return [
        *(Request((Message("user", (picture, "Is it warm?")),), 4, 0.7) for picture in pictures[:3]),
        *(
            Request((Message("user", (pictures[0], question)),), choices=("a lawn", "sky"))
            for question in ("Where is it?", "Is it seen?")
        ),
    ]


def assert_alike(ours, usual):
    assert [reply.text for reply in ours] == [reply.text for reply in usual]
    assert ours[-1].likelihoods == pytest.approx(usual[-1].likelihoods, rel=1e-4, abs=0)


def blocks_of(network):
    """The names of the parts that accelerate keeps whole, in order."""
    whole = network._no_split_modules
    names = []
    for name, module in network.named_modules():
        is_leaf = type(module).__name__ in whole or not any(module.children())
        if not any(name.startswith(f"{block}.") for block in names) and (is_leaf or module._parameters):
            names.append(name)
    return names


@pytest.mark.parametrize("family", FAMILIES)
def test_a_model_split_between_two_devices_gives_the_same_replies(tiny, requests, family):
    accelerate = pytest.importorskip("accelerate")
    from two_devices import FIRST, SECOND, TwoDevices, place_of

    model = local_model(tiny(family))
    network = model.engine.network
    blocks = blocks_of(network)
    last_layer = max(index for index, name in enumerate(blocks) if name.split(".")[-2:-1] == ["layers"])
    places = {name: str(FIRST if index < last_layer else SECOND) for index, name in enumerate(blocks)}
    with TwoDevices():
        accelerate.dispatch_model(network, places, str(FIRST), skip_keys=network._skip_keys_device_placement)
        ours = model.answer(requests)
    assert {place_of(weights) for weights in network.parameters()} == {FIRST, SECOND}
    assert_alike(ours, local_model(tiny(family)).answer(requests))


@pytest.mark.parametrize("offloaded", ["model.visual", "lm_head"])
def test_an_offloaded_model_says_so_and_gives_the_same_replies(tiny, requests, tmp_path, caplog, offloaded):
    pytest.importorskip("accelerate")
    places = dict.fromkeys(["model.visual", "model.language_model", "lm_head"], "cpu") | {offloaded: "disk"}
    options = {"device_map": places, "model_kwargs": {"offload_folder": str(tmp_path)}}
    usual = local_model(tiny("qwen2_5_vl")).answer(requests)
    assert "Warning" not in caplog.text
    assert_alike(local_model(tiny("qwen2_5_vl"), **options).answer(requests), usual)
    assert "Warning: qwen2_5_vl has part of its weights offloaded to disk" in caplog.text


def test_gpus_spreads_the_weights_over_that_many_devices(tiny, monkeypatch):
    monkeypatch.setattr("torch.cuda.device_count", lambda: 4)
    monkeypatch.setattr("torch.cuda.mem_get_info", lambda index: (100 + index, 200))
    assert placement(ModelConfig(id="a", gpus=2), "cuda") == {
        "device_map": "balanced",
        "max_memory": {0: 100, 1: 101},
    }
    assert placement(ModelConfig(id="a", gpus=1), "cuda") == {"device_map": "cuda"}
    assert placement(ModelConfig(id="a", gpus=2), "cpu") == {}


@pytest.mark.parametrize(
    ("places", "seen", "options", "said"),
    [
        ([0, 1], 2, {"gpus": 2}, []),
        (["cuda:0"], 1, {"gpus": 1}, []),
        (["mps:0"], 0, {"gpus": 1}, []),
        (["cpu"], 0, {}, []),
        (["cpu"], 0, {"gpus": 1}, ["on 0 of the 1 GPUs that `gpus` asks for: torch sees 0"]),
        (["cuda:0"], 1, {"gpus": 2}, ["on 1 of the 2 GPUs that `gpus` asks for: torch sees 1"]),
        ([0, 1], 4, {"gpus": 4}, ["on 2 of the 4 GPUs"]),
        (["cuda:1"], 2, {"gpus": 2, "device_map": "cuda:1"}, ["any `device_map`"]),
        ([0, 1, "disk"], 2, {"gpus": 2}, ["to disk, which is many times slower. Give it more `gpus`"]),
        ([0, "cpu"], 1, {"gpus": 2, "device_map": "auto"}, ["to the CPU's memory", "torch sees 1"]),
    ],
)
def test_less_than_was_asked_for_is_said(tiny, monkeypatch, places, seen, options, said):
    monkeypatch.setattr("torch.cuda.device_count", lambda: seen)
    network = SimpleNamespace(device=places[0])
    if len(places) > 1:  # only then does transformers keep the map
        network.hf_device_map = dict(enumerate(places))
    for ours, part in zip(shortfalls(network, ModelConfig(id="a", **options)), said, strict=True):
        assert part in ours
