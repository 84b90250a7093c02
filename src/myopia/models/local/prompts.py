"""Between requests and tokens: a model's inputs, the spellings of its choices, and the text of its reply."""

import copy
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from cachetools import LRUCache
from jinja2 import TemplateError
from PIL import Image

from myopia.data.pictures import Picture
from myopia.models.interface import Message, Part, Request, Stopped
from myopia.models.local.loading import Checkpoint
from myopia.models.thinking import THINKING_TAGS, ends_in_thinking, split_thinking
from myopia.trees.matching import NUMERALS

Conversation = list[dict[str, Any]]
PROBE_QUESTION, PROBE_ANSWER = "Probe question", "Probe answer"
THINKING_SWITCH = "enable_thinking"
# What a template prints when it takes a list of parts for a string.
PRINTED_PARTS = "[{'type': "
TURNS_JOINED = "The chat template of {} takes only alternating turns, so neighbouring turns were joined."
SYSTEM_MOVED = "The chat template of {} takes no system message, so its text opens the user's turn."
SCORED_WITHOUT_THINKING = "{} is a thinking model, and its answers were scored with no thought before them."
IMAGES_KEPT = 8
# Enough of a prompt's end to hold its last token whole.
CONTEXT_CHARACTERS = 64
Tokens = tuple[int, ...]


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
        def content(part: Part) -> dict[str, str]:
            if isinstance(part, str):
                return {"type": "text", "text": self._defused(part)}
            return {"type": "image"}

        return [{"role": message.role, "content": list(map(content, message.parts))} for message in messages]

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
    runs = groupby(messages, lambda message: message.role)
    return [Message(role, tuple(part for message in run for part in message.parts)) for role, run in runs]


def _with_plain_content(turn: dict[str, Any]) -> dict[str, Any]:
    if turn["role"] == "user":
        return turn
    return turn | {"content": "".join(part.get("text", "") for part in turn["content"])}


@dataclass(frozen=True)
class Prompt:
    text: str
    tokens: Tokens
    pictures: tuple[str, ...]  # what tells its images from others
    inputs: Mapping[str, Any]  # the processor's output, on the CPU
    marks: list[str]


class Prompter:
    def __init__(self, checkpoint: Checkpoint, template_options: Mapping[str, Any]) -> None:
        self._id = checkpoint.id
        config = checkpoint.network.config
        self._processor = processor = checkpoint.processor
        self._tokenizer = processor.tokenizer
        self._chat = Chat(self._id, processor, config, template_options)
        text = config.get_text_config()
        stretch = (getattr(text, "rope_parameters", None) or {}).get("factor") or 1
        self._context = int(getattr(text, "max_position_embeddings", 0) * stretch)
        self._images: LRUCache[str, Image.Image] = LRUCache(IMAGES_KEPT)
        self._pixels: LRUCache[object, Any] = LRUCache(IMAGES_KEPT)
        self._showing: tuple[str, ...] = ()
        self._preprocess = processor.image_processor.preprocess
        processor.image_processor.preprocess = self._preprocess_once
        tags = "".join(tag for pair in THINKING_TAGS for tag in pair)
        added = self._tokenizer.added_tokens_decoder.items()
        self._unspoken = {index for index, token in added if token.special and token.content not in tags}

    def prompt(self, request: Request) -> Prompt:
        text, marks = self._chat.render(request.messages, scored=request.choices is not None)
        images = [self._image(part) for part in request.parts if isinstance(part, Picture)]
        self._showing = pictures_of(request)
        # As in `apply_chat_template`: the tokenizer adds its BOS unless the template has written one.
        bos = self._tokenizer.bos_token
        special = {"add_special_tokens": False} if bos and text.startswith(bos) else {}
        shown = [images] if images else None
        inputs = self._processor(text=[text], images=shown, return_tensors="pt", **special)
        inputs.pop("labels", None)
        tokens = tuple(inputs["input_ids"][0].tolist())
        if self._context and len(tokens) > self._context:
            raise Stopped(
                f"A prompt has {len(tokens):,} tokens, and {self._id} was made for {self._context:,}. "
                "Shorten the prompts, shrink the images (--max-side), or use a model with a longer context."
            )
        return Prompt(text, tokens, self._showing, dict(inputs), marks)

    def spellings(self, prompt: Prompt, choices: Sequence[str]) -> dict[Tokens, str]:
        """Each way to start with a choice. Some tokenizers put a space before a text that stands alone."""
        ending, lead = prompt.text[-CONTEXT_CHARACTERS:], self._chat.lead(prompt.text)
        before = self._tokens(ending)

        def tokens(spelling: str) -> Tokens:
            together = self._tokens(ending + lead + spelling)
            if together[: len(before)] == before:
                return together[len(before) :]
            return self._tokens(lead + spelling)

        spellings = {tokens(choice): choice for choice in choices}
        for choice in choices:
            for spelling in (choice[:1].upper() + choice[1:], NUMERALS.get(choice.lower(), choice)):
                spellings.setdefault(tokens(spelling), choice)
        return spellings

    def read(self, tokens: Sequence[int]) -> tuple[str | None, str | None]:
        """A reply's visible text and its thinking."""
        text = self._tokenizer.decode([token for token in tokens if token not in self._unspoken])
        return split_thinking(text.strip(), already_open=self._chat.starts_in_thought)

    def _tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer(text, add_special_tokens=False)["input_ids"])

    def _image(self, picture: Picture) -> Image.Image:
        name = str(picture.identity)
        if name not in self._images:
            # Through the same encoding as an endpoint's image, so that the two back ends compare.
            self._images[name] = Image.open(io.BytesIO(picture.encode())).convert("RGB")
        return self._images[name]

    def _preprocess_once(self, images: Any, *arguments: Any, **options: Any) -> Any:
        """The processor would resize an image again for each question about it."""
        key = (self._showing, repr((arguments, options)))
        if key not in self._pixels:
            self._pixels[key] = self._preprocess(images, *arguments, **options)
        return copy.copy(self._pixels[key])  # processors pop from it


def pictures_of(request: Request) -> tuple[str, ...]:
    return tuple(str(part.identity) for part in request.parts if isinstance(part, Picture))


def by_answer(
    choices: Sequence[str], spellings: Mapping[Tokens, str], starts: Mapping[Tokens, float]
) -> list[float]:
    """Add up each choice's spellings. A reply that goes on to a longer choice counts only for that one."""
    own = dict(starts)
    for tokens, probability in starts.items():
        shorter = next((tokens[:n] for n in range(len(tokens) - 1, 0, -1) if tokens[:n] in starts), None)
        if shorter is not None:
            own[shorter] -= probability
    totals = dict.fromkeys(choices, 0.0)
    for tokens, choice in spellings.items():
        totals[choice] += max(own[tokens], 0.0)
    return list(totals.values())


def shared_length(sequences: Sequence[Tokens]) -> int:
    """How many tokens they all start with."""
    first, last = min(sequences), max(sequences)
    return next((n for n, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))
