"""A request as the text that a model's own chat template makes of it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from jinja2 import TemplateError

from myopia.models.interface import Message, Stopped
from myopia.models.thinking import THINKING_TAGS, ends_in_thinking

Conversation = list[dict[str, Any]]
PROBE_QUESTION, PROBE_ANSWER = "Probe question", "Probe answer"
THINKING_SWITCH = "enable_thinking"
# What a template prints when it takes a list of parts for a string.
PRINTED_PARTS = "[{'type': "
TURNS_JOINED = "The chat template of {} takes only alternating turns, so neighbouring turns were joined."
SYSTEM_MOVED = "The chat template of {} takes no system message, so its text opens the user's turn."
SCORED_WITHOUT_THINKING = "{} is a thinking model, and its answers were scored with no thought before them."


class Chat:
    def __init__(self, model_id: str, processor: Any, config: Any, options: Mapping[str, Any]) -> None:
        self._id = model_id
        self._processor = processor
        self._options = dict(options)
        self._placeholders = _placeholders(processor, config)
        if not processor.chat_template:
            raise Stopped(
                f"{model_id} has no chat template. Use its instruction-tuned form, or give one as "
                "`processor_kwargs: {chat_template: ...}`: see docs/local-models.md."
            )
        self._template = str(processor.chat_template)
        question = self._conversation([Message("user", (PROBE_QUESTION,))])
        answer = self._conversation([Message("assistant", (PROBE_ANSWER,))])
        thinking, direct = self._apply(question, thinks=True), self._apply(question, thinks=False)
        self._spaces_replies = self._apply(question + answer, False).startswith(f"{direct} {PROBE_ANSWER}")
        # Some templates open a thought whatever they are told.
        self._closing_tag = _closing_tag(direct)
        for name in options:
            if name not in self._template and not (name == THINKING_SWITCH and self._closing_tag):
                raise Stopped(f"chat_template_kwargs: the template of {model_id} has no {name}. Remove it.")
        allowed = bool(options.get(THINKING_SWITCH, True))
        self._thinks = allowed and (thinking != direct or self._closing_tag is not None)
        self.starts_in_thought = self._thinks and _closing_tag(thinking) is not None

    def render(self, messages: Sequence[Message], scored: bool) -> tuple[str, list[str]]:
        """The prompt, and what the tables must say about how it was made."""
        thinks = self._thinks and not scored
        problem = "it leaves some of the text out"
        for conversation, marks in self._forms(messages):
            try:
                prompt = self._apply(conversation, thinks)
            except (TemplateError, TypeError) as error:
                problem = str(error)
                continue
            if self._is_faithful(prompt, messages):
                if self._closing_tag and not thinks:
                    prompt += f"\n{self._closing_tag}\n\n"
                if self._thinks and scored:
                    marks = [*marks, SCORED_WITHOUT_THINKING]
                return prompt, [mark.format(self._id) for mark in marks]
        raise Stopped(f"The chat template of {self._id} cannot take this condition's messages: {problem}")

    def lead(self, prompt: str) -> str:
        """What stands between a prompt and the first word of its reply."""
        return " " if prompt.endswith(":") or self._spaces_replies else ""

    def _forms(self, messages: Sequence[Message]) -> Iterator[tuple[Conversation, list[str]]]:
        """The conversation as it is, and then as stricter templates want it."""
        without_system = [Message("user", m.parts) if m.role == "system" else m for m in messages]
        for turns, marks in [
            (messages, []),
            (_joined(messages), [TURNS_JOINED]),
            (_joined(without_system), [SYSTEM_MOVED]),
        ]:
            yield self._conversation(turns), marks
            yield [_with_plain_content(turn) for turn in self._conversation(turns)], marks

    def _conversation(self, messages: Sequence[Message]) -> Conversation:
        return [
            {
                "role": message.role,
                "content": [
                    {"type": "text", "text": self._defused(part)}
                    if isinstance(part, str)
                    else {"type": "image"}
                    for part in message.parts
                ],
            }
            for message in messages
        ]

    def _apply(self, conversation: Conversation, thinks: bool) -> str:
        options = self._options if thinks else self._options | {THINKING_SWITCH: False}
        known = {name: value for name, value in options.items() if name in self._template}
        return str(self._processor.apply_chat_template(conversation, add_generation_prompt=True, **known))

    def _is_faithful(self, prompt: str, messages: Sequence[Message]) -> bool:
        texts = [(m.role, self._defused(part)) for m in messages for part in m.parts if isinstance(part, str)]
        if PRINTED_PARTS in prompt and not any(PRINTED_PARTS in text for _, text in texts):
            return False
        # A template may trim a text, and may cut the thinking from an earlier reply.
        return all(text.strip() in prompt for role, text in texts if role != "assistant")

    def _defused(self, text: str) -> str:
        """A reply or class name that spells an image placeholder must not count as a second image."""
        for placeholder in self._placeholders:
            text = text.replace(placeholder, f"{placeholder[0]} {placeholder[1:]}")
        return text


def _placeholders(processor: Any, config: Any) -> set[str]:
    ids = [getattr(config, f"{name}_token_id", None) for name in ("image", "video", "vision_start")]
    tokens = processor.tokenizer.convert_ids_to_tokens([i for i in ids if isinstance(i, int) and i >= 0])
    return {str(token) for token in [*tokens, *processor.all_special_multimodal_tokens] if token}


def _closing_tag(probe: str) -> str | None:
    """Of the thought that the template opens after the question, if it does."""
    reply_header = probe.rpartition(PROBE_QUESTION)[2]
    if not ends_in_thinking(reply_header):
        return None
    return next(closing for opening, closing in THINKING_TAGS if opening.lower() in reply_header.lower())


def _joined(messages: Sequence[Message]) -> list[Message]:
    return [
        Message(role, tuple(part for message in run for part in message.parts))
        for role, run in groupby(messages, lambda message: message.role)
    ]


def _with_plain_content(turn: dict[str, Any]) -> dict[str, Any]:
    if turn["role"] == "user":
        return turn
    return turn | {"content": "".join(part.get("text", "") for part in turn["content"])}
