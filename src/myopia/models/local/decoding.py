"""Writes many replies at once. One that ends leaves the batch, and a new one can join at any step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import DynamicLayer

from myopia.models.local.general import Draft, Start, checked
from myopia.models.local.loading import input_device
from myopia.models.local.prefill import Layers, Prefix, cache_of, cross_layers

SPARE_COLUMNS = 64


@dataclass(eq=False)
class Row:
    draft: Draft
    ids: Any  # the prompt's
    adjust: Any
    length: int  # how many of its tokens the cache holds
    position: Any
    image_mask: Any


class Decoder:
    """Keys and values lie in buffers with a row for each reply. All rows end at the same column."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._crossing = cross_layers(network)
        self._rows: list[Row] = []
        self._joining: list[tuple[Row, Layers]] = []
        self._buffers: Layers = []
        self._height = self._width = self._end = 0

    def add(self, draft: Draft, start: Start, prefix: Prefix) -> None:
        """Draws the first token, which may be the last."""
        row = Row(draft, start.ids, start.adjust, prefix.length, prefix.position, prefix.image_mask)
        _draw([row], prefix.logits)
        if not draft.is_finished:
            self._joining.append((row, prefix.layers))

    def step(self) -> None:
        """One more token for each draft."""
        self._seat_joiners()
        rows, device = self._rows, input_device(self._network)
        lengths = [row.length for row in rows]
        longest = max(lengths)
        masks = {}
        if min(lengths) < longest:
            padding = longest - torch.tensor(lengths, device=device)
            masks["attention_mask"] = torch.arange(longest + 1, device=device) >= padding[:, None]
        if rows[0].image_mask is not None:
            masks["cross_attention_mask"] = torch.cat([row.image_mask for row in rows])
        output = self._network(
            input_ids=torch.tensor([row.draft.tokens[-1:] for row in rows], device=device),
            position_ids=torch.cat([row.position for row in rows], dim=-2),
            cache=self._cache(longest),
            use_cache=True,
            **masks,
        )
        self._end += 1
        for row in rows:
            row.length += 1
            row.position = row.position + 1
        _draw(rows, checked(output.logits[:, -1]))
        self._drop_finished()

    def _cache(self, length: int) -> Any:
        count = len(self._rows)
        cache = cache_of([held and (held[0][:count], held[1][:count]) for held in self._buffers])
        for index, held in enumerate(self._buffers):
            if held and index not in self._crossing:
                keys, values = (buffer[:count, :, self._end - length : self._end + 1] for buffer in held)
                cache.layers[index] = _InPlace(keys, values)
        return cache

    def _seat_joiners(self) -> None:
        joining, self._joining = self._joining, []
        count = len(self._rows) + len(joining)
        longest = max(row.length for row in [*self._rows, *(row for row, _ in joining)])
        if count > self._height or longest > self._end or self._end == self._width:
            self._rebuild(count, longest, self._buffers or joining[0][1])
        for row, layers in joining:
            for index, (buffers, held) in enumerate(zip(self._buffers, layers, strict=True)):
                for buffer, own in zip(buffers or (), held or (), strict=True):
                    buffer[len(self._rows), :, self._columns(index, row.length, self._end)] = own[0]
            self._rows.append(row)

    def _rebuild(self, height: int, end: int, like: Layers) -> None:
        """New buffers with room to grow, a layer at a time so that the old ones are freed on the way."""
        count, used = len(self._rows), max((row.length for row in self._rows), default=0)

        def moved(index: int, old: Any) -> Any:
            width = old.shape[2] if index in self._crossing else end + SPARE_COLUMNS
            new = old.new_zeros(height, old.shape[1], width, old.shape[3])
            if count:
                held = old[:count, :, self._columns(index, used, self._end)]
                new[:count, :, self._columns(index, used, end)] = held
            return new

        self._buffers = self._buffers or list(like)
        for index, held in enumerate(self._buffers):
            self._buffers[index] = held and (moved(index, held[0]), moved(index, held[1]))
        self._height, self._end, self._width = height, end, end + SPARE_COLUMNS

    def _columns(self, layer: int, length: int, end: int) -> slice:
        return slice(None) if layer in self._crossing else slice(end - length, end)

    def _drop_finished(self) -> None:
        for place in reversed(range(len(self._rows))):
            if self._rows[place].draft.is_finished:
                last = self._rows.pop()
                if place < len(self._rows):
                    self._rows[place] = last
                    for held in self._buffers:
                        for buffer in held or ():
                            buffer[place] = buffer[len(self._rows)]
        if not self._rows:
            self._buffers, self._height = [], 0


class _InPlace(DynamicLayer):  # type: ignore[misc]
    """Writes one token into the last column, where transformers' layer would copy all that came before."""

    def __init__(self, keys: Any, values: Any) -> None:
        super().__init__()
        self._with_room = keys, values
        self.keys, self.values = keys[:, :, :-1], values[:, :, :-1]
        self.device, self.is_initialized = keys.device, True

    def update(self, keys: Any, values: Any, *_: Any, **__: Any) -> tuple[Any, Any]:
        self.keys, self.values = self._with_room
        self.keys[:, :, -1:], self.values[:, :, -1:] = keys, values
        return self._with_room


def _draw(rows: Sequence[Row], logits: Any) -> None:
    drawn = []
    for row, scores in zip(rows, logits.to(rows[0].ids.device).split(1), strict=True):
        if row.adjust:
            scores = row.adjust(torch.cat([row.ids, row.ids.new_tensor([row.draft.tokens])], dim=1), scores)
        drawn.append(row.draft.draw(scores))
    for row, token in zip(rows, torch.cat(drawn).tolist(), strict=True):
        row.draft.tokens.append(token)
