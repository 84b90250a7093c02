import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import myopia


class Embedder:
    """Like SigLIP's tokenizer it drops punctuation, and it reads eight words."""

    def __init__(self, model_id="my-clip"):
        self.id, self.texts = model_id, []

    async def ask(self, request):
        self.texts += [] if request.picture else [request.text]
        words = [word.strip("+-") for word in request.text.split()]
        vector = np.random.default_rng(zlib.crc32(" ".join(words[:8]).encode())).normal(size=8)
        encoded = base64.b64encode((vector / np.linalg.norm(vector)).astype("<f4").tobytes()).decode()
        return myopia.Reply(embedding=encoded, truncated=len(words) > 8)


def named(*names, **keys):
    for folder, name in zip(sorted(Path("colours").iterdir()), names, strict=True):
        folder.rename(folder.with_name(name))
    return myopia.load_dataset("colours", **keys)


@pytest.mark.parametrize("condition", ["clip", "zero_shot_scored"])
@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        (["grade A+", "grade A-"], 'same caption for "grade A." and "grade A."'),
        (["x", "a very long name for it"], 'captions of "a very long name for it" are cut off'),
    ],
)
def test_captions_that_are_alike_or_cut_stop_the_run(condition, names, complaint, colours):
    with pytest.raises(myopia.MyopiaError, match=complaint):
        myopia.run(condition, Embedder(), named(*names, "y", "z"))


def test_descriptions_may_be_cut_while_they_differ(colours):
    names, padding = ["blue", "green", "red", "yellow"], " word" * 9
    early = myopia.load_dataset("colours", descriptions={name: name + padding for name in names})
    assert len(myopia.run("clip_described", Embedder(), early, limit=1)) == 1
    late = myopia.load_dataset("colours", descriptions={name: f"{padding} {name}" for name in names})
    with pytest.raises(myopia.MyopiaError, match='same caption for "blue" and "green"'):
        myopia.run("clip_described", Embedder(), late)


def test_only_text_that_is_now_prepared_otherwise_is_embedded_again(colours):
    dataset, config = named("Daisy", "rose", "x", "y"), Path("tuned/config.json")
    config.parent.mkdir()
    asked = []
    for vocabulary in (32_000, 32_000, 256_000):
        config.write_text(json.dumps({"model_type": "siglip", "text_config": {"vocab_size": vocabulary}}))
        myopia.run("clip", model := Embedder("tuned"), dataset, limit=1)
        asked.append(model.texts)
    assert "a photo of a Daisy" in asked[0]
    assert asked[1:] == [[], ["a photo of a daisy"]]
