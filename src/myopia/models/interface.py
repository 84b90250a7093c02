"""What a method may ask of a model, what comes back, and what a back end declares beyond that."""

import json
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.io.files import digest
from myopia.marks import Mark
from myopia.trees.tree import Question

Part = str | Picture
# What a request asks for: a class, running text, or one of its question's answers in some form.
RequestKind = Literal["class", "prose", "answer", "numbered_answer", "lettered_answer"]
Outcome = Literal["answered", "refused", "filtered", "cut_off"]
USUAL_TOP_LOGPROBS = 20  # the most likely tokens that a hosted endpoint lists
# Set where the caller can take a `Deferred`, and repeat its work after `finish_round`.
IN_ROUNDS = ContextVar("in_rounds", default=False)
OWN_IN_FLIGHT = 2  # for a user's own model that does not say


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    parts: tuple[Part, ...]

    def __post_init__(self) -> None:
        parts: object = self.parts
        if isinstance(parts, str | Picture):  # as in `("text")`, without its comma
            object.__setattr__(self, "parts", (parts,))


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int | None = None
    temperature: float | None = None
    sample: str | None = None  # tells apart requests that are otherwise equal, such as repeats
    choices: tuple[str, ...] | None = None  # the only replies allowed
    logprobs: bool = False
    schema: Mapping[str, Any] | None = None  # a JSON Schema for the reply
    embed: bool = False  # the message's one part is to be embedded
    any_temperature: bool = False  # a reply made at another temperature will do
    # None of these is part of the key.
    kind: RequestKind = "class"
    question: Question | None = None
    caveat: Mark | None = None  # a mark for every result that needs this request

    @classmethod
    def to_embed(cls, part: Part) -> "Request":
        return cls((Message("user", (part,)),), embed=True)

    @property
    def parts(self) -> list[Part]:
        return [part for message in self.messages for part in message.parts]

    @property
    def picture(self) -> Picture | None:
        return next((part for part in self.parts if isinstance(part, Picture)), None)

    @property
    def text(self) -> str:
        return "\n".join(part for part in self.parts if isinstance(part, str))

    def key(self, model_id: str, extra_body: Mapping[str, Any] | None = None, image_id: str = "") -> str:
        """The journal's name for this request. Unset fields are left out, so new ones orphan no reply.

        Only the keys of the journal's version 1, and a local model's seeds, hold an `image_id`.
        """

        def named(part: Part) -> object:
            return part if isinstance(part, str) else part.identity | {"image": image_id}

        temperature = None if self.any_temperature else self.temperature
        fields = {
            "model": model_id,
            "messages": [[message.role, list(map(named, message.parts))] for message in self.messages],
            "max_tokens": self.max_tokens,
            "temperature": None if temperature is None else float(temperature),
            "extra_body": extra_body or None,
            "sample": self.sample or None,
            "choices": self.choices,
            "logprobs": self.logprobs or None,
            "schema": self.schema,
            "embed": self.embed or None,
        }
        return digest({name: value for name, value in fields.items() if value is not None})


@dataclass(frozen=True)
class Token:
    """One token of a reply's text."""

    text: str
    alternatives: Mapping[str, float]  # log probabilities of the likeliest tokens at this position


@dataclass(frozen=True)
class Reply:
    text: str | None = None  # what the model said, without its thinking
    outcome: Outcome = "answered"
    truncated: bool | None = None  # the text ran into the token cap
    thinking: str | None = None
    likelihoods: list[float] | None = None  # the exact probability of each of the request's choices
    first_tokens: dict[str, float] | None = None  # log probabilities of the likeliest first tokens
    embedding: str | None = None  # a unit vector, as base64 of little-endian float32
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None  # US dollars
    tier: str | None = None  # what it is priced as, where the body does not say: "batch", for one
    served: str | None = None  # the model, and provider, that the server reported
    marks: list[str] | None = None  # what tables built on this reply must say, such as a changed setting
    raw: Any = field(default=None, repr=False, compare=False)  # the server's whole body
    # Read from `raw` each time, and never stored.
    tokens: list[Token] | None = field(default=None, repr=False)
    plain_sampling: bool | None = None  # stored: the server's own top_k, top_p and min_p were turned off

    @property
    def choice(self) -> str | None:
        """The text of a reply to a request with choices, without the JSON that a schema puts around it."""
        try:
            return str(json.loads(self.text or "")["answer"])
        except (ValueError, KeyError, TypeError, RecursionError):
            return self.text and self.text.strip()


class Model(Protocol):
    """Anything with this one method is a model.

    One that fills `Reply.likelihoods` for a request with choices says so with `exact = True`.
    """

    async def ask(self, request: Request) -> Reply: ...


class Stopped(MyopiaError):
    """No further request can succeed for now. Nothing is lost, and the same command resumes."""


class Unanswered(MyopiaError):
    """This request got no reply. Its image stays pending, and the others go on."""


class NotInJournal(Unanswered):
    """The reply would have to be bought, and sending is off."""

    def __init__(self, request: Request) -> None:
        super().__init__("not in the journal")
        self.request = request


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
