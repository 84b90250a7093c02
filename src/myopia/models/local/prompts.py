"""Between requests and tokens: a model's inputs, the spellings of its choices, and the text of its reply."""

import copy
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from PIL import Image

from myopia.data.pictures import Picture
from myopia.models.interface import Request, Stopped
from myopia.models.local.chat import Chat
from myopia.models.local.spellings import Tokens, spellings_of
from myopia.models.thinking import THINKING_TAGS, split_thinking

IMAGES_KEPT = 8
# Enough of a prompt's end to hold its last token whole.
CONTEXT_CHARACTERS = 64


@dataclass(frozen=True)
class Prompt:
    text: str
    tokens: Tokens
    pictures: tuple[str, ...]  # what tells its images from others
    inputs: Mapping[str, Any]  # the processor's output, on the CPU
    marks: list[str]


class Prompter:
    def __init__(
        self, model_id: str, processor: Any, config: Any, template_options: Mapping[str, Any]
    ) -> None:
        self._id = model_id
        self._processor = processor
        self._tokenizer = processor.tokenizer
        self._chat = Chat(model_id, processor, config, template_options)
        self._context = _context_length(config)
        self._images: LRUCache[str, Image.Image] = LRUCache(IMAGES_KEPT)
        self._pixels: LRUCache[object, Any] = LRUCache(IMAGES_KEPT)
        self._showing: tuple[str, ...] = ()
        self._preprocess = processor.image_processor.preprocess
        processor.image_processor.preprocess = self._preprocess_once
        tags = "".join(tag for pair in THINKING_TAGS for tag in pair)
        self._unspoken = {
            index
            for index, token in self._tokenizer.added_tokens_decoder.items()
            if token.special and token.content not in tags
        }

    def prompt(self, request: Request) -> Prompt:
        text, marks = self._chat.render(request.messages, scored=request.choices is not None)
        images = [self._image(part) for part in request.parts if isinstance(part, Picture)]
        self._showing = pictures_of(request)
        # As in `apply_chat_template`: the tokenizer adds its BOS unless the template has written one.
        bos = self._tokenizer.bos_token
        special = {"add_special_tokens": False} if bos and text.startswith(bos) else {}
        inputs = self._processor(
            text=[text], images=[images] if images else None, return_tensors="pt", **special
        )
        inputs.pop("labels", None)
        tokens = tuple(inputs["input_ids"][0].tolist())
        if self._context and len(tokens) > self._context:
            raise Stopped(
                f"A prompt has {len(tokens):,} tokens, and {self._id} was made for {self._context:,}. "
                "Shorten the prompts, shrink the images (--max-side), or use a model with a longer context."
            )
        return Prompt(text, tokens, self._showing, dict(inputs), marks)

    def spellings(self, prompt: Prompt, choices: Sequence[str]) -> dict[Tokens, str]:
        """Tokenised after the prompt, since some tokenizers put a space before a text that stands alone."""
        ending, lead = prompt.text[-CONTEXT_CHARACTERS:], self._chat.lead(prompt.text)
        before = self._tokens(ending)

        def tokens(spelling: str) -> Tokens:
            together = self._tokens(ending + lead + spelling)
            if together[: len(before)] == before:
                return together[len(before) :]
            return self._tokens(lead + spelling)

        return spellings_of(choices, tokens)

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


def _context_length(config: Any) -> int | None:
    text = config.get_text_config()
    stretch = (getattr(text, "rope_parameters", None) or {}).get("factor") or 1
    return int(getattr(text, "max_position_embeddings", 0) * stretch) or None
