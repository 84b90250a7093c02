"""What a back end declares of itself, beyond the one method that makes it a model."""

from contextvars import ContextVar
from typing import NamedTuple

from myopia.models.interface import Model, Reply, Request, Stopped

# Set where the caller can take a `Deferred`, and repeat its work after `finish_round`.
IN_ROUNDS = ContextVar("in_rounds", default=False)
OWN_IN_FLIGHT = 2  # for a user's own model that does not say


class Deferred(BaseException):
    """The reply comes with a batch. Like a cancellation, this is no failure for a method to catch."""


class Order(NamedTuple):
    """A request as the journal knows it."""

    request: Request
    key: str
    first_key: str  # in the journal's version 1
    dataset: str

    @property
    def image(self) -> str | None:
        return picture.id if (picture := self.request.picture) else None


class Backend:
    """The defaults are those of the plainest model."""

    keeps_the_budget = False  # it holds back and charges each attempt itself
    exact = False  # it fills `Reply.likelihoods` for a request with choices
    in_flight = 1
    keeps_a_pace = True  # the time left can be told from the time taken

    async def ask(self, request: Request) -> Reply:
        raise NotImplementedError

    async def buy(self, order: Order) -> Reply:
        return await self.ask(order.request)

    @property
    def has_room(self) -> bool:
        """Whether it could be busier than the work that has been started keeps it."""
        return False

    @property
    def waiting_because(self) -> str | None:
        return None

    async def open(self) -> None:
        """Called once, before the first `buy`, when no other process can buy."""

    async def finish_round(self) -> None:
        """Get the replies that were deferred."""

    def halt(self, reason: Stopped) -> None:
        """Start nothing more. What is under way still finishes."""

    async def close(self) -> None:
        pass


class OwnModel(Backend):
    """A user's object, which needs only `ask`."""

    def __init__(self, model: Model, in_flight: int = 1) -> None:
        self._model = model
        self.exact = bool(getattr(model, "exact", False))
        self.in_flight = int(getattr(model, "in_flight", in_flight))

    async def ask(self, request: Request) -> Reply:
        return await self._model.ask(request)
