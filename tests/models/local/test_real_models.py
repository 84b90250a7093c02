import asyncio
import base64
import importlib.util
import os
import re
import shutil
from pathlib import Path

import pytest
from toy import REPOSITORY, local_model, replaying
from toy import myopia as command_line

import myopia
from myopia.config.loading import load_config
from myopia.config.schema import ImageConfig, ModelConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.models.interface import Message, Request
from myopia.models.local.model import ClipModel
from myopia.records import read_records

SMALL = "HuggingFaceTB/SmolVLM-256M-Instruct"


def real(test):
    missing = importlib.util.find_spec("transformers") is None
    return pytest.mark.real_model(pytest.mark.skipif(missing, reason="needs the extra `local`")(test))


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


@real
def test_siglip_2_names_flowers_whose_folders_have_capitals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flowers = myopia.load_dataset("starter-flowers")
    files = {file.name: file for file in (REPOSITORY / "data/starter/flowers").rglob("*.jpg")}
    for image, label in flowers.labels.items():
        (folder := tmp_path / "photos" / flowers.classes[label].title()).mkdir(parents=True, exist_ok=True)
        shutil.copy(files[Path(image).name], folder)
    model = {"id": "google/siglip2-base-patch16-224"}
    assert myopia.run("clip", model, myopia.load_dataset("photos"), limit=10)["correct"].sum() >= 9


@real
def test_an_image_encoder_embeds_images_and_says_that_it_has_no_text_side():
    file = next((REPOSITORY / "data/starter/flowers").rglob("*.jpg"))
    picture, model = (
        Picture(Example("a", 0, file.read_bytes), ImageConfig()),
        ClipModel(ModelConfig(id="facebook/dinov2-small")),
    )

    def embed(part):
        return asyncio.run(model.ask(Request((Message("user", (part,)),), embed=True)))

    assert len(base64.b64decode(embed(picture).embedding)) == 4 * 384
    with pytest.raises(myopia.MyopiaError, match="embeds only images"):
        embed("a daisy")


@real
def test_the_starter_asked_afresh_gives_its_recorded_replies(tmp_path, monkeypatch):
    """They were made one at a time, without torchvision, and the free text was sampled at 0.7."""
    monkeypatch.chdir(tmp_path)
    settings = load_config().models["smolvlm-500m"]
    recorded = REPOSITORY / "data/starter/replies/smolvlm-500m"
    dataset, pairs = myopia.load_dataset("starter-fashion"), []

    class Replay:
        exact = True

        async def ask(self, request):
            async with replaying(settings, tmp_path, dataset.name, recorded.parent) as model:
                pairs.append((request, await model.ask(request)))
            return pairs[-1][1]

    for method in ("zero_shot", "zero_shot_named", "tree", "zero_shot_scored", "tree_constrained"):
        myopia.run(method, Replay(), dataset, limit=int(os.environ.get("MYOPIA_STARTER_IMAGES", 1)))
    model, passes = local_model(settings.id, tmp_path / "features", dtype="float32"), []
    model.engine.network.model.vision_model.register_forward_hook(lambda *_: passes.append(1))
    replies = model.answer([request for request, _ in pairs])

    assert {bool(request.choices) for request, _ in pairs} == {True, False}
    for (_, old), new in zip(pairs, replies, strict=True):
        assert new.text == old.text
        assert (new.likelihoods or []) == pytest.approx(
            old.likelihoods or [], rel=1e-3
        )  # four digits are kept
        assert old.input_tokens in (None, new.input_tokens)
        assert re.fullmatch(rf"{settings.id}@[0-9a-f]{{7}} \(float32\)", new.served)
    images = {request.picture.id for request, _ in pairs}
    assert len(passes) == len(list((tmp_path / "features").iterdir())) == len(images)
