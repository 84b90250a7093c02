"""Each family against plain transformers, on the requests that the conditions really make."""

import functools
import random
import re
from dataclasses import replace

import pytest
from toy import local_model, make_colours

import myopia
from myopia.data.pictures import Picture
from myopia.methods.conditions import CONDITIONS
from myopia.models.interface import Message, Reply, Request
from myopia.models.local.prompts import by_answer

SIX = ["qwen2_5_vl", "qwen3_vl", "gemma3", "llava", "internvl", "mllama"]
FAST = [*SIX, "internvl3_5", "idefics3", "smolvlm"]
GENERAL = ["qwen3_5", "paligemma"]
PATHS = [(family, "fast") for family in FAST] + [(family, "general") for family in [*SIX, *GENERAL]]


class Listener:
    """Gives the first answer on offer, and keeps one request of each form."""

    exact = True

    def __init__(self):
        self.forms = {}

    async def ask(self, request):
        turns = tuple((m.role, *(isinstance(part, str) for part in m.parts)) for m in request.messages)
        self.forms.setdefault((turns, request.choices), request)
        if request.choices:
            return Reply(request.choices[0], likelihoods=[1 / len(request.choices)] * len(request.choices))
        offered = re.findall(r"answers: \['(\w+)'", request.text)
        return Reply(offered[-1] if offered else "A picture.")


@pytest.fixture(scope="module")
def asked(tmp_path_factory, pictures):
    """What every condition asks, about three images, with short caps and at three temperatures."""
    folder, listener = tmp_path_factory.mktemp("colours"), Listener()
    files = {name: folder / path for name, path in make_colours(folder, per_class=1).items()}
    dataset = myopia.load_dataset(files["images"], tree=files["tree"], descriptions=files["descriptions"])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, condition in CONDITIONS.items():
            # A fitted method asks what tree_search and zero_shot_scored ask.
            if condition.kind != "embedding" and not condition.fitted:
                myopia.run(name, listener, dataset, limit=1)

    def about(request, picture):
        swapped = [
            Message(m.role, tuple(picture if isinstance(part, Picture) else part for part in m.parts))
            for m in request.messages
        ]
        return replace(request, messages=tuple(swapped))

    forms = list(listener.forms.values())
    written = [
        replace(about(form, picture), max_tokens=4 + index % 3 * 2, temperature=temperature)
        for picture, temperature in zip(pictures, (0, 0.7, None), strict=False)
        for index, form in enumerate(forms)
        if not form.choices
    ]
    scored = [about(form, picture) for picture in pictures[1:3] for form in forms if form.choices]
    assert len(written) >= 21
    assert len(scored) >= 6
    return written + scored


@pytest.fixture(scope="module")
def expected(asked):
    """Gives the plain replies of a model from `tiny`."""

    @functools.cache
    def of(family):
        from plain_transformers import Plain

        plain = Plain(family, **({"backend": "pil"} if family in ("idefics3", "smolvlm") else {}))
        prompter, rows = local_model(family).engine.prompter, []
        for request in asked:
            if request.picture is None and family == "paligemma":  # its processor demands an image
                continue
            inputs = plain.inputs(request)
            if request.choices:
                spellings = prompter.spellings(prompter.prompt(request), request.choices)
                starts = {tokens: plain.probability(inputs, tokens) for tokens in spellings}
                reply = by_answer(request.choices, spellings, starts)
            else:
                reply = plain.generate(request)
            rows.append((request, tuple(inputs["input_ids"][0].tolist()), reply))
        return rows

    return of


def assert_replies(model, rows):
    replies = model.answer([request for request, _, _ in rows])
    for (request, tokens, wanted), reply in zip(rows, replies, strict=True):
        assert model.engine.prompter.prompt(request).tokens == tokens
        assert (reply.input_tokens, reply.marks) == (len(tokens), None)
        if request.choices:
            assert reply.likelihoods == pytest.approx(wanted, rel=1e-3, abs=0)
        else:
            assert (reply.text, reply.output_tokens) == wanted


@pytest.mark.parametrize(("family", "path"), PATHS)
def test_tokens_text_and_likelihoods_are_those_of_plain_transformers(tiny, expected, family, path):
    model = local_model(tiny(family))
    assert model.engine.is_fast == (family in FAST)
    model.engine.is_fast = path == "fast"
    assert_replies(model, expected(family))


@pytest.mark.parametrize("family", ["qwen2_5_vl", "gemma3", "mllama"])
def test_replies_depend_on_neither_order_nor_neighbours(tiny, expected, family, monkeypatch):
    """A small batch with little room has rows joining, leaving and moving all the time."""
    monkeypatch.setattr("myopia.models.local.fast.SPARE_COLUMNS", 3)
    rows = random.Random(0).sample(expected(tiny(family)), len(expected(family)))
    assert_replies(local_model(tiny(family), batch_size=3), rows)


def passes_of(module):
    """The shape of the tokens in each pass."""
    shapes = []
    module.register_forward_hook(lambda _, given, __: shapes.append(tuple(given[0].shape[:2])))
    return shapes


@pytest.mark.parametrize("family", SIX)
def test_a_walk_encodes_each_image_once_and_writes_for_all_images_together(tiny, pictures, family):
    import torch

    model = local_model(tiny(family))
    network = model.engine.network
    encoded = passes_of(
        next(m for m in network.modules() if isinstance(m, torch.nn.Conv2d | torch.nn.Conv3d))
    )
    fed = passes_of(network.get_input_embeddings())
    for question in ("Is it warm?", "Is it bright?"):
        model.answer([Request((Message("user", (question, picture)),), 3, 0) for picture in pictures])
    assert len(encoded) == len(pictures)
    assert max(rows for rows, _ in fed) > 2


@pytest.mark.parametrize("family", [*SIX, "qwen3_5"])
def test_questions_about_an_image_share_the_pass_over_it(tiny, pictures, family):
    model = local_model(tiny(family))

    def score(picture):
        questions = [f"Is it {word}?" for word in ("warm", "bright", "red", "blue", "green", "yellow")]
        return model.answer(
            [Request((Message("user", (picture, q)),), choices=("Yes", "No")) for q in questions]
        )

    score(pictures[0])
    fed = passes_of(model.engine.network.get_input_embeddings())
    replies = score(pictures[1])
    assert sum(length for _, length in fed) < 0.7 * sum(reply.input_tokens for reply in replies)
    assert len(fed) == 2 or family == "qwen3_5"


@pytest.mark.parametrize("family", SIX)
def test_text_that_spells_a_placeholder_is_no_second_image(tiny, pictures, family):
    model = local_model(tiny(family))
    text = "<image> <|image|> <|image_pad|> <|video_pad|> <IMG_CONTEXT> <start_of_image> <image_soft_token>"
    assert model.answer([Request((Message("user", (text, pictures[0])),), 1, 0)])[0].output_tokens == 1


def test_spellings_follow_the_prompt_as_a_reply_would(tiny, pictures):
    for family, first in [("llava", "▁yes"), ("idefics3", "Ġyes"), ("qwen2_5_vl", "yes")]:
        prompter = local_model(tiny(family)).engine.prompter
        prompt = prompter.prompt(Request((Message("user", (pictures[0], "Is it?")),), choices=("yes",)))
        spelt = [
            "".join(prompter._tokenizer.convert_ids_to_tokens(t)) for t in prompter.spellings(prompt, ["yes"])
        ]
        assert spelt == [first, first.replace("y", "Y")]
