"""Decides which of the waiting requests a loaded model works on next, how many at once, and by which path."""

import gc
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from myopia.config.schema import ModelConfig
from myopia.data.pictures import Picture
from myopia.models.interface import Reply, Request, Stopped
from myopia.models.local import general
from myopia.models.local.fast import Decoder, Prefiller, continuation_logprobs, cross_layers, has_fast_path
from myopia.models.local.general import Draft, Logprobs, Spelt, start_of
from myopia.models.local.loading import LARGEST_BATCH, Checkpoint
from myopia.models.local.model import Ticket
from myopia.models.local.prompts import Prompt, Prompter, by_answer, pictures_of, shared_length
from myopia.models.local.speedups import FeatureCache, use_onednn

# A process that asks a CPU for too much is killed and gets no error, so it stays well within a job's 8 GB.
BYTES_WITHOUT_CUDA = 2_000_000_000
PACKED_TOKENS_FOR_A_ROW = 8
QUESTIONS_IN_A_TURN = 256


class Room:
    """How large a batch may be: as the free memory suggests, halved if that runs out, and later restored."""

    def __init__(self, network: Any, batch_size: int | None) -> None:
        self._bytes = _spare_bytes(network)
        self._most_rows = batch_size or LARGEST_BATCH
        self._is_estimated = batch_size is None
        self._bytes_for_a_token, self._bytes_for_an_image = _cache_bytes(network)
        self._is_smallest = False
        self._rows_before: list[int] = []  # one for each halving that still holds
        self._replies = 0  # since the size last changed
        self._batches_to_wait = 2
        self._is_on_trial = False

    def rows(self, tokens: int = 1, images: int = 0) -> int:
        """How many sequences of this length, with this many images each, to run at once."""
        if not self._is_estimated:
            return self._most_rows
        row = tokens * self._bytes_for_a_token + images * self._bytes_for_an_image
        return max(1, min(self._most_rows, self._bytes // row))

    @property
    def bytes_for_features(self) -> int:
        """Half as many again are for prompts that were read."""
        return self._bytes // 2 >> len(self._rows_before)

    @property
    def packed_tokens(self) -> int:
        """Attention costs the square of a pass's length, so longer passes are no faster."""
        return self._most_rows * PACKED_TOKENS_FOR_A_ROW

    def back_off(self, rows_tried: int) -> None:
        if self._is_smallest:
            raise Stopped(
                "The local model runs out of memory on a single request. Give it more `gpus`, a smaller "
                "`dtype` or a quantised form, or shrink the images with `max_side`."
            )
        if self._is_on_trial:  # a lasting limit is tried ever more rarely, since each try loses a batch
            self._batches_to_wait *= 2
        self._rows_before.append(self._most_rows)
        self._most_rows = max(1, min(self._most_rows, rows_tried) // 2)
        self._replies, self._is_on_trial = 0, False
        self._is_smallest = self._most_rows == 1

    def count_replies(self, replies: int) -> None:
        self._replies += replies
        self._is_smallest &= not replies

    def recover(self) -> bool:
        """Undoes the last halving if enough has gone well since, as after one unusually large request."""
        if not self._rows_before or self._replies < self._batches_to_wait * self._most_rows:
            return False
        self._most_rows = self._rows_before.pop()
        self._replies, self._is_on_trial = 0, True
        return True


def _spare_bytes(network: Any) -> int:
    """Half of what the weights leave free. The rest is for activations and for the caches of other things."""
    gpus = {parameter.device for parameter in network.parameters() if parameter.is_cuda}
    if not gpus:
        return BYTES_WITHOUT_CUDA
    return int(min(torch.cuda.mem_get_info(gpu)[0] for gpu in gpus) * len(gpus) // 2)


def _cache_bytes(network: Any) -> tuple[int, int]:
    """Of keys and values: for a token, and for an image that is seen through cross-attention.

    A config that does not say is taken for that of a 7B model.
    """
    text = network.config.get_text_config(decoder=True)
    heads = getattr(text, "num_attention_heads", 32)
    width = getattr(text, "head_dim", None) or getattr(text, "hidden_size", 4096) // heads
    shared_heads = getattr(text, "num_key_value_heads", None) or heads
    in_a_layer = int(2 * shared_heads * width * network.dtype.itemsize)
    crossing = len(cross_layers(network))
    for_a_token = in_a_layer * (getattr(text, "num_hidden_layers", 32) - crossing)
    if not crossing:
        return for_a_token, 0
    vision = network.config.vision_config  # Mllama pads an image to the most tiles, each with a class token
    patches = vision.max_num_tiles * ((vision.image_size // vision.patch_size) ** 2 + 1)
    return for_a_token, in_a_layer * crossing * patches


class Engine:
    def __init__(self, checkpoint: Checkpoint, options: ModelConfig, cache: Path | None) -> None:
        self._checkpoint = checkpoint
        self.network = network = checkpoint.network
        network.generation_config.cache_implementation = None  # a static one is compiled for each shape
        self._end_tokens: set[int] | None = None
        self.is_fast = has_fast_path(network)
        if self.is_fast:
            use_onednn(network)
        self.prompter = Prompter(checkpoint, options.chat_template_kwargs)
        self._room = Room(network, options.batch_size)
        self._features = FeatureCache(network, checkpoint.fingerprint, cache, self._room.bytes_for_features)
        self._prefiller = Prefiller(network, self._room.bytes_for_features // 2)
        self._scorer = general.Scorer(network)
        self._decoder = Decoder(network)
        self._drafts: dict[Ticket, Draft] = {}
        self._prompts: dict[Ticket, Prompt] = {}
        self._rows_tried = 1

    def advance(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        """Takes a short turn, so that replies reach the journal soon and Ctrl-C is heard."""
        if not self._drafts.keys() <= set(tickets):  # their askers were stopped
            self._start_afresh()
        self._prompts = {ticket: self._prompts[ticket] for ticket in tickets if ticket in self._prompts}
        if self._room.recover():
            self._resize_caches()
        try:
            with torch.inference_mode():
                replies = self._turn(tickets)
        except Exception as error:
            self._start_afresh()
            if not general.is_out_of_memory(error):
                raise
        else:
            self._room.count_replies(len(replies))
            return replies
        # Outside the handler, whose traceback holds the tensors.
        self._room.back_off(self._rows_tried)
        self._resize_caches()
        gc.collect()
        torch.cuda.empty_cache()
        return {}

    def _turn(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        if tickets[0].request.choices is not None:
            return self._score(_about_the_same_image(tickets))
        free_text = [ticket for ticket in tickets if ticket.request.choices is None]
        return self._write_fast(free_text) if self.is_fast else self._write(free_text)

    def _resize_caches(self) -> None:
        self._features.start_afresh(self._room.bytes_for_features)
        self._prefiller.start_afresh(self._room.bytes_for_features // 2)

    def _start_afresh(self) -> None:
        self._decoder, self._drafts = Decoder(self.network), {}

    def _prompt(self, ticket: Ticket) -> Prompt:
        if ticket not in self._prompts:
            self._prompts[ticket] = self.prompter.prompt(ticket.request)
        return self._prompts[ticket]

    def _draft(self, ticket: Ticket) -> Draft:
        if self._end_tokens is None:  # some models leave them to their language model's settings
            self._end_tokens = start_of(self.network, self._prompt(ticket).inputs).end_tokens
        return Draft(ticket.request, self._checkpoint.id, self._end_tokens)

    def _write(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        def kind(ticket: Ticket) -> object:
            return general.shape_of(self._prompt(ticket)), ticket.request.max_tokens

        wanted = kind(tickets[0])
        drafts = {t: self._draft(t) for t in tickets if kind(t) == wanted}
        first = self._prompt(tickets[0])
        rows = self._room.rows(len(first.tokens) + drafts[tickets[0]].cap, len(first.pictures))
        batch = list(drafts)[:rows]
        self._rows_tried = len(batch)
        general.write(self.network, [self._prompt(t) for t in batch], [drafts[t] for t in batch])
        return {ticket: self._written(ticket, drafts[ticket]) for ticket in batch}

    def _write_fast(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        """Reads one more prompt if the batch has room for it, and otherwise writes until a reply ends."""
        self._rows_tried = len(self._drafts) + 1
        if not self._admit(tickets):
            while not any(draft.is_finished for draft in self._drafts.values()):
                self._decoder.step()
        finished = [ticket for ticket, draft in self._drafts.items() if draft.is_finished]
        return {ticket: self._written(ticket, self._drafts.pop(ticket)) for ticket in finished}

    def _admit(self, tickets: Sequence[Ticket]) -> bool:
        ticket = next((ticket for ticket in tickets if ticket not in self._drafts), None)
        if ticket is None:
            return False
        prompt, draft = self._prompt(ticket), self._draft(ticket)
        batch = [(self._prompt(other), begun) for other, begun in self._drafts.items()] + [(prompt, draft)]
        longest = max(len(each.tokens) + begun.cap for each, begun in batch)
        if len(batch) > self._room.rows(longest, len(prompt.pictures)):
            return False
        if cross_layers(self.network) and len({len(each.pictures) for each, _ in batch}) > 1:
            return False  # their cross-attention caches have different shapes
        start = start_of(self.network, prompt.inputs, draft.cap)
        self._decoder.add(draft, start, self._prefiller.read(prompt, start, len(prompt.tokens)))
        self._drafts[ticket] = draft
        return True

    def _written(self, ticket: Ticket, draft: Draft) -> Reply:
        text, thinking = self.prompter.read(draft.tokens)
        outcome = "answered" if text or draft.has_ended else "cut_off"
        said = {"text": text, "thinking": thinking, "truncated": None if draft.has_ended else True}
        return self._reply(ticket, outcome=outcome, output_tokens=len(draft.tokens), **said)

    def _score(self, tickets: Sequence[Ticket]) -> dict[Ticket, Reply]:
        self._rows_tried = self._room.rows()
        prompts = [self._prompt(ticket) for ticket in tickets]
        choices = [ticket.request.choices or () for ticket in tickets]
        spellings = [self.prompter.spellings(*pair) for pair in zip(prompts, choices, strict=True)]
        logprobs = self._packed(prompts, spellings) or self._scorer.logprobs(prompts, spellings)
        replies = {}
        for ticket, offered, spelt, found in zip(tickets, choices, spellings, logprobs, strict=True):
            likelihoods = by_answer(offered, spelt, {tokens: math.exp(found[tokens]) for tokens in spelt})
            best = offered[likelihoods.index(max(likelihoods))]
            replies[ticket] = self._reply(ticket, text=best, likelihoods=likelihoods, output_tokens=0)
        return replies

    def _packed(self, prompts: Sequence[Prompt], spellings: Sequence[Spelt]) -> list[Logprobs] | None:
        """None where packing would not be exact."""
        if not self.is_fast:
            return None
        shared = shared_length([prompt.tokens for prompt in prompts])
        pairs = [(p.tokens[shared:], s) for p, spelt in zip(prompts, spellings, strict=True) for s in spelt]
        window = getattr(self.network.config.get_text_config(), "sliding_window", None) or math.inf
        longest = shared + max(len(question) + len(spelling) for question, spelling in pairs)
        if longest > window or shared < self._prefiller.image_span(prompts[0]).stop:
            return None
        prefix = self._prefiller.read(prompts[0], start_of(self.network, prompts[0].inputs), shared)
        found = iter(continuation_logprobs(self.network, prefix, pairs, self._room.packed_tokens))
        return [{tokens: next(found) for tokens in spelt} for spelt in spellings]

    def _reply(self, ticket: Ticket, **fields: Any) -> Reply:
        prompt = self._prompt(ticket)
        fields |= {"served": self._checkpoint.served, "marks": prompt.marks or None}
        return Reply(input_tokens=len(prompt.tokens), cost=0.0, **fields)


def _about_the_same_image(tickets: Sequence[Ticket]) -> list[Ticket]:
    """The oldest, and the other scored requests that open with its image."""
    oldest = tickets[0].request
    if not _opens_with_image(oldest):
        return [tickets[0]]
    pictures = pictures_of(oldest)
    alike = [t for t in tickets if _opens_with_image(t.request) and pictures_of(t.request) == pictures]
    return alike[:QUESTIONS_IN_A_TURN]


def _opens_with_image(request: Request) -> bool:
    parts = request.parts
    return request.choices is not None and isinstance(parts[0], Picture) and len(parts) == 2
