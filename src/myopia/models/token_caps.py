"""Noticing that a model's replies run into the token cap, and saying what to do about it."""

from collections import Counter
from dataclasses import dataclass, field

from myopia.models.interface import Reply, Request, Stopped

FIRST_CUT_OFFS = 4
MANY_CUT_OFFS = 20
LARGE_SHARE = 0.1
ROOMY_CAP = 4000


@dataclass
class CapWatch:
    model_id: str
    no_thinking: str  # the setting that turns this model's thinking off
    _answered: int = 0
    _bought_in_vain: int = 0
    _used: int = 0
    _capped: Counter[int | None] = field(default_factory=Counter)  # by the cap

    def bought(self, reply: Reply) -> Stopped | None:
        """Only new replies count against a model, so that a run which stopped by bad luck can go on."""
        self._bought_in_vain += reply.outcome == "cut_off"
        limit = max(MANY_CUT_OFFS, 2 * self._answered) if self._answered else FIRST_CUT_OFFS - 1
        if self._bought_in_vain <= limit:
            return None
        spent = f"{self.model_id} spent its token cap before answering in {self._bought_in_vain} replies"
        return Stopped(f"{spent}, as reasoning models do. {self._remedy}")

    def used(self, request: Request, reply: Reply) -> None:
        """Count a reply that a method was given, whether it was bought or replayed."""
        self._used += 1
        self._answered += reply.outcome == "answered" and reply.text != ""
        # A description is of use however it ends, and so are the logprobs of a reply's first tokens.
        needs_its_end = not (request.any_temperature or request.embed or reply.tokens)
        if reply.outcome == "cut_off" or (reply.truncated and needs_its_end):
            self._capped[request.max_tokens] += 1

    @property
    def warning(self) -> str | None:
        """What to say at the end of a run."""
        capped = self._capped.total()
        if capped <= LARGE_SHARE * self._used:
            return None
        caps = " or ".join(map(str, sorted(filter(None, self._capped)))) or "the server's own"
        return (
            f"Warning: {capped:,} of the {self._used:,} replies of {self.model_id} were cut off by the token "
            f"cap ({caps}). {self._remedy}"
        )

    @property
    def _remedy(self) -> str:
        cap = max([ROOMY_CAP, *(2 * each for each in self._capped if each)])
        return (
            f"Give it `max_tokens: {cap}` (--max-tokens). If it thinks, and is a model that can do without, "
            f"`{self.no_thinking}` is cheaper."
        )
