"""Telling a model's thinking from its answer. Thinking names several answers, so it is never matched."""

import re
from dataclasses import replace

from myopia.models.interface import Reply

# Each form's opening and closing tag, in any letter case.
THINKING_TAGS = (
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<seed:think>", "</seed:think>"),
    ("<mm:think>", "</mm:think>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel>thought", "<channel|>"),
    ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
    ("<unused94>thought", "<unused95>"),
)
_OPENING = re.compile("|".join(re.escape(tag) for tag, _ in THINKING_TAGS), re.IGNORECASE)
_CLOSING = re.compile("|".join(re.escape(tag) for _, tag in THINKING_TAGS), re.IGNORECASE)


def split_thinking(text: str | None, already_open: bool = False) -> tuple[str | None, str | None]:
    """The visible text and the thinking. A thought that was never closed leaves no visible text.

    `already_open` says that the chat template wrote the opening tag: see `ends_in_thinking`.
    """
    if text is None:
        return None, None
    closed_at = end_of_thinking(text)
    if already_open and not closed_at:
        return "", _without_tags(text)
    reopened = _OPENING.search(text, closed_at)
    if not (closed_at or reopened):
        return text, None
    visible_to = reopened.start() if reopened else len(text)
    return text[closed_at:visible_to].strip(), _without_tags(text[:closed_at] + text[visible_to:])


def without_thinking(reply: Reply) -> Reply:
    """For a reply whose text may still hold tags: a user's own model's, or one stored long ago."""
    text, thinking = split_thinking(reply.text)
    if text == reply.text:
        return reply
    is_cut_off = not text and ends_in_thinking(reply.text or "")
    return replace(
        reply,
        text=text or None,
        outcome="cut_off" if is_cut_off else reply.outcome,
        thinking="\n".join(filter(None, [reply.thinking, thinking])) or None,
        first_tokens=None,
    )


def end_of_thinking(text: str) -> int:
    """Where the last closing tag ends, or 0."""
    return max((tag.end() for tag in _CLOSING.finditer(text)), default=0)


def ends_in_thinking(text: str) -> bool:
    """Whether a reply, or the end of a rendered prompt, leaves a thought open."""
    return _OPENING.search(text, end_of_thinking(text)) is not None


def _without_tags(thinking: str) -> str | None:
    return _CLOSING.sub("", _OPENING.sub("", thinking)).strip() or None
