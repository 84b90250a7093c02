import importlib.util
import os

import numpy as np
import pytest
from toy import myopia as command_line

import myopia
from myopia.datasets.pictures import ImageSettings, Picture
from myopia.models.interface import Message, Request
from myopia.models.local import model as local
from myopia.models.local.model import LocalModel, _by_answer
from myopia.records import read_records
from myopia.study.config.loading import load_config
from myopia.study.running.inputs import load_dataset

SMALL = "HuggingFaceTB/SmolVLM-256M-Instruct"


def real(test):
    missing = importlib.util.find_spec("transformers") is None
    return pytest.mark.real_model(pytest.mark.skipif(missing, reason="needs the extra `local`")(test))


def test_a_reply_that_goes_on_counts_only_for_the_longer_answer():
    spellings = {(1,): "forward", (1, 2): "forward-left", (3,): "forward"}
    likelihoods = _by_answer(["forward", "forward-left"], spellings, {(1,): 0.5, (1, 2): 0.4, (3,): 0.2})
    assert likelihoods == pytest.approx([0.3, 0.4])


@real
def test_packed_probabilities_equal_unpacked_ones_and_the_image_is_encoded_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = Picture(load_dataset(load_config(), "starter-fashion").examples[0], ImageSettings())
    questions = {"Is it a shoe?": ("Yes", "No"), "Is it a shoe or a bag?": ("A shoe", "A shoe box", "Bag")}
    requests = [
        Request((Message("user", (picture, text)),), choices=answers) for text, answers in questions.items()
    ]
    model, passes = LocalModel(SMALL, cache=tmp_path / "features"), []
    model._loaded[1].model.vision_model.register_forward_hook(lambda *_: passes.append(1))
    packed, unpacked = model.answer(requests), model.answer(requests, packed=False)
    for one, other in zip(packed, unpacked, strict=True):
        np.testing.assert_allclose(one.likelihoods, other.likelihoods, rtol=1e-3)
    assert sum(packed[0].likelihoods) > 0.5

    long = Request((Message("user", ("Look closely. " * 20 + "What is it?", picture)),), 3, temperature=0)
    with_kept_opening = [model.answer([long])[0].text for _ in range(2)]
    monkeypatch.setattr(local, "SHORTEST_OPENING_KEPT", 10_000)
    assert with_kept_opening == [model.answer([long])[0].text] * 2
    assert len(passes) == len(list((tmp_path / "features").iterdir())) == 1


@real
def test_the_local_back_end_classifies_real_images(tmp_path):
    flags = [
        "--dataset",
        "starter-fashion",
        "--method",
        "tree",
        "--limit",
        2,
        "--temperature",
        0,
        "--max-tokens",
        8,
    ]
    command_line(
        "run",
        *flags,
        "--backend",
        "local",
        "--model",
        SMALL,
        "--out",
        "run.jsonl",
        cwd=tmp_path,
        env=os.environ,
    )
    records = list(read_records(tmp_path / "run.jsonl"))
    assert len(records) == 2
    assert all(record.steps[0].reply and record.served[0].startswith(SMALL) for record in records)
    assert all(record.input_tokens < 200 * record.requests for record in records), (
        "image splitting must be off"
    )


@real
def test_siglip_names_real_images_far_above_chance(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    siglip = {"id": "google/siglip-base-patch16-224"}
    assert myopia.run("clip", siglip, myopia.load_dataset("starter-fashion"), limit=10)["correct"].sum() >= 5
