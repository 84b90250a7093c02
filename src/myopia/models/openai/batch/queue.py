"""How much to submit at a time, learnt from a provider that limits the tokens in its queue.

A refusal costs minutes and a round costs up to a day. So batches are made smaller without making the round
smaller, and more is only ever tried as a further batch beside those that are known to fit.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

BATCHES_IN_A_TRIAL = 8
REFUSALS_OF_AN_ACCEPTED_SIZE = 4  # after which its requests are taken to have grown


@dataclass(frozen=True)
class Ending:
    requests: int
    how: Literal["ran", "queue_full", "never_ran"]


@dataclass
class QueueLimits:
    """In requests."""

    batch: float = math.inf
    round: float = math.inf
    _accepted: int = 0  # the largest batch that ran
    _refusals: int = 0
    _capacity_is_known: bool = False

    def learn(self, endings: Sequence[Ending], submitted: int) -> None:
        """From a round that had the queue to itself, as far as the provider's list shows."""
        ran = [ending.requests for ending in endings if ending.how == "ran"]
        refused = [ending.requests for ending in endings if ending.how == "queue_full"]
        self._refusals = self._refusals + 1 if refused and not ran else 0
        if self._refusals > REFUSALS_OF_AN_ACCEPTED_SIZE:
            self._accepted, self._capacity_is_known = 0, False
        self._accepted = max([self._accepted, *ran])
        if max(refused, default=0) > self._accepted:
            self.batch = max(self._accepted, math.ceil(max(refused) / 2))
            self.round = BATCHES_IN_A_TRIAL * self.batch
        elif refused and ran:
            self.batch, self.round = self._accepted, max(self._accepted, sum(ran))
            self._capacity_is_known = True
        elif ran and submitted >= self.round:
            if self._capacity_is_known:
                self.round += self.batch
            else:  # the refusals came from a queue that was full of someone else's work
                self.batch = self.round = math.inf
