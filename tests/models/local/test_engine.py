import asyncio

import pytest
from toy import local_model

from myopia.models.interface import Message, Request, Stopped


@pytest.fixture
def requests(pictures):
    return [
        Request((Message("user", ("Is it warm?", picture)),), 6, 0.7, f"draw {draw}")
        for picture in pictures[:2]
        for draw in range(4)
    ]


def limit_memory(model, fits):
    """Gives the number of rows in each pass that fitted."""
    import torch

    rows = []

    def allocate(_, given):
        if not fits(*given[0].shape):
            raise torch.OutOfMemoryError("CUDA out of memory")
        rows.append(len(given[0]))

    model.engine.network.get_input_embeddings().register_forward_pre_hook(allocate)
    return rows


@pytest.mark.parametrize("family", ["llava", "qwen3_5"])
def test_the_batch_shrinks_until_it_fits_and_the_replies_stay(tiny, requests, family):
    """Twice the requests fill each batch, even if some replies end at their first token."""
    model = local_model(tiny(family), batch_size=8)
    rows = limit_memory(model, lambda rows, _: rows <= 2)
    assert model.answer(requests * 2) == local_model(tiny(family)).answer(requests) * 2
    assert max(rows) == 2


def test_packed_passes_shrink_too(tiny, pictures):
    asked = [
        Request((Message("user", (pictures[0], f"{n} is it?")),), choices=("a", "b c")) for n in range(20)
    ]
    model = local_model(tiny("llava"))
    limit_memory(model, lambda _, tokens: tokens <= 50)
    for ours, usual in zip(model.answer(asked), local_model(tiny("llava")).answer(asked), strict=True):
        assert ours.likelihoods == pytest.approx(usual.likelihoods, rel=1e-4, abs=0)
    assert model.engine._room.packed_tokens < 50


@pytest.mark.parametrize("family", ["llava", "qwen3_5"])
def test_the_batch_and_the_caches_recover_after_one_error(tiny, requests, family):
    model, errors = local_model(tiny(family), batch_size=4), iter([True])
    memory = model.engine._features._recent.maxsize
    rows = limit_memory(model, lambda rows, _: rows < 4 or not next(errors, False))
    assert model.answer(requests * 2) == local_model(tiny(family)).answer(requests) * 2
    assert (max(rows), model.engine._features._recent.maxsize) == (4, memory)


def test_a_lasting_limit_is_tried_ever_more_rarely(tiny):
    from myopia.models.local.engine import Room

    room, errors = Room(local_model(tiny("llava")).engine.network, 64), 0
    for _ in range(10_000):
        room.recover()
        if room.rows() > 8:
            errors += 1
            room.back_off(room.rows())
        else:
            room.count_replies(room.rows())
    assert errors == 3 + 12
    assert room.rows() == 8


def test_errors_far_apart_do_not_stop_a_batch_of_one(tiny, requests):
    model = local_model(tiny("llava"), batch_size=1)
    errors = []
    limit_memory(model, lambda *_: not (errors and errors.pop()))
    for request in requests[:3]:
        errors.append(True)
        assert model.answer([request])[0].output_tokens


def test_mllamas_estimate_is_what_its_cache_holds(tiny, requests, monkeypatch):
    from myopia.models.local.general import start_of

    engine = local_model(tiny("mllama")).engine
    prompt = engine.prompter.prompt(requests[0])
    prefix = engine._prefiller.read(prompt, start_of(engine.network, prompt.inputs), len(prompt.tokens))
    held = sum(keys.nbytes + values.nbytes for keys, values in prefix.layers)
    monkeypatch.setattr("myopia.models.local.engine.BYTES_WITHOUT_CUDA", 5 * held)
    model = local_model(tiny("mllama"))
    assert model.engine._room.rows(len(prompt.tokens), images=1) == 5
    rows = limit_memory(model, lambda *_: True)
    model.answer(requests)
    assert max(rows) == 4  # the replies need room too


def test_a_request_that_never_fits_stops_the_run(tiny, requests):
    model = local_model(tiny("llava"))
    limit_memory(model, lambda *_: False)
    with pytest.raises(Stopped, match="out of memory on a single request"):
        model.answer(requests)


@pytest.mark.parametrize(("batch_size", "expected"), [(None, 3), (5, 5)])
def test_the_batch_size_follows_the_memory_unless_it_is_given(
    tiny, requests, monkeypatch, batch_size, expected
):
    tokens = local_model(tiny("llava")).answer(requests[:1])[0].input_tokens + 6
    monkeypatch.setattr("myopia.models.local.engine.BYTES_WITHOUT_CUDA", 3 * tokens * 2 * 2 * 16 * 4)
    model = local_model(tiny("llava"), batch_size=batch_size)
    rows = limit_memory(model, lambda *_: True)
    model.answer(requests)
    assert max(rows) == expected


@pytest.mark.parametrize("choices", [None, ("yes", "no")])
@pytest.mark.parametrize("family", ["llava", "qwen3_5"])
def test_an_overflow_is_no_reply(tiny, pictures, family, choices):
    model = local_model(tiny(family))
    model.engine.network.lm_head.weight.data[40] = float("nan")
    with pytest.raises(Stopped, match="overflowed"):
        model.answer([Request((Message("user", (pictures[0], "Is it?")),), 2, 0, choices=choices)])


def test_a_halt_stops_what_waits_and_leaves_the_model_usable(tiny, requests):
    model = local_model(tiny("llava"), batch_size=3)

    async def halted():
        asking = [asyncio.create_task(model.ask(request)) for request in requests]
        await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
        model.halt(Stopped("Enough."))
        return await asyncio.gather(*asking, return_exceptions=True)

    results = asyncio.run(halted())
    wanted = local_model(tiny("llava")).answer(requests)
    assert 0 < sum(isinstance(result, Stopped) for result in results) < len(requests)
    assert all(
        ours == usual for ours, usual in zip(results, wanted, strict=True) if not isinstance(ours, Stopped)
    )
    assert model.answer(requests) == wanted


def test_equal_patches_on_another_grid_are_another_image(tiny):
    import torch

    encode = local_model(tiny("qwen3_vl")).engine.network.model.get_image_features
    patches = torch.ones(8, 96)
    wide, tall = (encode(patches, torch.tensor([grid])).pooler_output[0] for grid in ([1, 2, 4], [1, 4, 2]))
    assert not torch.allclose(wide, tall)


def test_features_on_disk_serve_another_job_until_the_weights_change(tiny, requests, tmp_path):
    import shutil

    folder = shutil.copytree(tiny("idefics3"), tmp_path / "model")

    def job():
        model, passes = local_model(str(folder), cache=tmp_path / "features"), []
        model.engine.network.model.vision_model.register_forward_hook(lambda *_: passes.append(1))
        return model.answer(requests), len(passes)

    replies, passes = job()
    assert (passes, job()) == (2, (replies, 0))
    (folder / "model.safetensors").touch()
    assert job() == (replies, 2)


def test_onednn_layers_compute_the_same(tiny):
    import torch

    from myopia.models.local.speedups import use_onednn

    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        pytest.skip("needs an x86 processor")
    network = torch.nn.Sequential(torch.nn.Linear(256, 300), torch.nn.Linear(300, 256, bias=False))
    rows = torch.randn(7, 2, 256, generator=torch.Generator().manual_seed(0)).transpose(0, 1)
    with torch.inference_mode():
        before = network(rows)
        use_onednn(network)
        assert network[0].weight.is_mkldnn
        torch.testing.assert_close(network(rows), before)


def test_an_image_encoder_gives_the_same_features_with_its_activations_fused():
    import torch
    from transformers import SiglipVisionConfig, SiglipVisionModel

    from myopia.models.local.speedups import use_onednn

    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        pytest.skip("needs an x86 processor")
    sizes = {"hidden_size": 128, "intermediate_size": 512, "num_attention_heads": 2, "image_size": 64}
    encoder = SiglipVisionModel(
        SiglipVisionConfig(**sizes, num_hidden_layers=1, vision_use_head=False)
    ).eval()
    pixels = torch.randn(2, 3, 64, 64, generator=torch.Generator().manual_seed(0))
    with torch.inference_mode():
        before = encoder(pixels).last_hidden_state
        use_onednn(encoder)
        assert "GELU" not in str(encoder)
        torch.testing.assert_close(encoder(pixels).last_hidden_state, before)
