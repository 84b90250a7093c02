"""Templates that are strict, careless or open a thought."""

import pytest
from toy import local_model

from myopia.errors import MyopiaError
from myopia.models.interface import Message, Request, Stopped

CLOSED = "assistant\n<think>\n\n</think>\n\n"
NO_THINKING = {"enable_thinking": False}


@pytest.fixture
def templates(tiny):
    import tiny_models

    return tiny_models


@pytest.fixture
def with_template(tiny):
    def model(template, family="qwen2_5_vl", **options):
        given = {"processor_kwargs": {"chat_template": template}, "chat_template_kwargs": options}
        return local_model(tiny(family), **given)

    return model


@pytest.fixture
def question(pictures):
    return (Message("user", (pictures[0], "Is it warm?")),)


@pytest.fixture
def history(pictures):
    opening = Message("system", ("Be brief.",)), Message("user", (pictures[0],))
    return Request((*opening, Message("user", ("Is it warm?",))), 1, 0)


def test_a_thought_that_the_template_opens_and_the_cap_ends_is_cut_off(with_template, templates, question):
    model = with_template(templates.THINKING)
    model.engine.network.generation_config.eos_token_id = None
    [reply] = model.answer([Request(question, 2, 0)])
    assert (reply.outcome, reply.text, reply.truncated) == ("cut_off", "", True)
    assert reply.thinking


def test_a_closing_tag_that_is_a_special_token_still_ends_the_thought(with_template, templates):
    prompter = with_template(templates.THINKING).engine.prompter
    assert prompter.read(prompter._tokens("yes or no</think> no<|end|>")) == ("no", "yes or no")


@pytest.mark.parametrize("name", ["THINKING", "THINKING_WITH_SWITCH"])
def test_thinking_can_be_turned_off_and_is_off_for_scoring(with_template, templates, question, name):
    written, scored = Request(question, 2, 0), Request(question, choices=("yes", "no"))
    direct, thinking = (with_template(getattr(templates, name), **options) for options in (NO_THINKING, {}))
    assert direct.engine.prompter.prompt(written).text.endswith(CLOSED)
    reply, plain_score = direct.answer([written, scored])
    assert (reply.outcome, reply.thinking, plain_score.marks) == ("answered", None, None)
    assert "enable_thinking=false" in reply.served
    [marked_score] = thinking.answer([scored])
    assert marked_score.likelihoods == pytest.approx(plain_score.likelihoods, rel=1e-4, abs=0)
    assert "no thought" in marked_score.marks[0]


def test_a_model_that_opens_its_own_thought_is_told_not_to_for_scoring(with_template, templates, question):
    switch = "{% if enable_thinking is false %}{{ '<think>\\n\\n</think>\\n\\n' }}{% endif %}"
    prompter = with_template(templates.template(templates.QWEN_IMAGE) + switch).engine.prompter
    assert prompter.prompt(Request(question)).text.endswith("assistant\n")
    assert prompter.prompt(Request(question, choices=("yes", "no"))).text.endswith(CLOSED)


def test_turns_are_joined_for_a_template_that_demands_alternation(with_template, templates, history):
    """As Gemma 3's does."""
    check = "{% if messages[1:] | selectattr('role', 'eq', 'user') | list | length > 1 %}"
    model = with_template(
        check + "{{ raise_exception('no') }}{% endif %}" + templates.template("<|image_pad|>")
    )
    assert "joined" in model.answer([history])[0].marks[0]
    assert model.engine.prompter.prompt(history).text.count("user") == 1


def test_a_system_message_that_the_template_drops_is_moved(with_template, templates, history):
    dropping = "{% set messages = messages | rejectattr('role', 'eq', 'system') | list %}"
    prompt = with_template(dropping + templates.template("<|image_pad|>")).engine.prompter.prompt(history)
    assert "user\nBe brief." in prompt.text
    assert "system message" in prompt.marks[0]


def test_a_template_that_prints_the_system_message_whole_is_given_a_string(with_template, templates, history):
    printing = "{% if messages[0].role == 'system' %}{{ messages[0].content | trim }}{% endif %}"
    prompt = with_template(printing + templates.template("<|image_pad|>")).engine.prompter.prompt(history)
    assert (prompt.text.startswith("Be brief.<|turn|>"), prompt.marks) == (True, [])


def test_an_option_that_the_template_lacks_is_refused(with_template, templates, question):
    with pytest.raises(Stopped, match="has no enable_thinking"):
        with_template(templates.template("<|image_pad|>"), **NO_THINKING).answer([Request(question, 1)])


def test_the_manuals_template_serves_a_model_that_has_none(with_template, question):
    from toy import REPOSITORY

    with pytest.raises(Stopped, match="has no chat template"):
        with_template("", "paligemma").answer([Request(question, 1)])
    template = (REPOSITORY / "docs/local-models.md").read_text().split('{chat_template: "')[1].split('"}')[0]
    prompter = with_template(template, "paligemma").engine.prompter
    tokens = prompter.prompt(Request(question)).tokens
    assert prompter._tokenizer.decode(tokens) == "<image>" * 16 + "<s>Is it warm?\n"


def test_a_prompt_beyond_the_context_stops_the_run(tiny):
    request = Request((Message("user", ("x " * 1100,)),), 1, 0)
    with pytest.raises(MyopiaError, match="made for 2,048"):
        local_model(tiny("llava")).engine.prompter.prompt(request)
