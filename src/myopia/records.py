"""What inference hands on: the lines of a run file, and the receipt for a dataset's inputs."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, computed_field, model_validator

from myopia.config.schema import FitLabels
from myopia.errors import MyopiaError, from_a_later_release
from myopia.io.files import read_bytes
from myopia.marks import Mark, MarkKind, WholeMark

RUN_FILE_VERSION = 1
NO_PREDICTION = -1

Reason = Literal["unmatched", "refused", "filtered", "cut_off", "unidentified"]
Status = Literal["ok", "no_lead", "unlike", "blank", "no_answer", "unreadable"]
Basis = Literal["exact", "logprobs", "samples"]
Stored = TypeVar("Stored", bound=BaseModel)


class Step(BaseModel):
    """One question put to the model."""

    question: str
    reply: str | None
    answer: str | None  # None where nothing matched
    node: str | None = None  # the node path; None for a question that is not in the tree
    probabilities: dict[str, float] | None = None  # by answer, adding up to 1
    basis: Basis | None = None  # where the probabilities come from
    outside: float | None = None  # the probability that fell outside the allowed answers
    right: bool | None = None  # in a probe: whether the answer leads to the true class
    likely_refusal: bool = False  # the reply declines, even if a word in it matched
    several_answers: bool = False  # the reply holds more than one of the allowed answers
    detail: dict[str, Any] | None = None  # how a fitted method used the answer (docs/formats.md)
    mark: Mark | None = Field(default=None, exclude=True)  # goes into its record's marks
    reason: Reason | None = Field(default=None, exclude=True)  # for its record, if it has no answer


class QuestionWorth(BaseModel):
    """By cross-validation within a fit, with a linear classifier. Shares are between 0 and 1."""

    question: str
    alone: float  # the accuracy from this question alone
    adds: float  # the accuracy that is lost without it


class TraitScore(BaseModel):
    """How often the model's answer is one that the table allows. A class with an empty cell is absent."""

    question: str
    allowed: dict[int, int]  # images, by label
    asked: dict[int, int]
    one_answer: int = 0  # the images that the commonest answer is true of

    @property
    def reliability(self) -> float:
        return sum(self.allowed.values()) / sum(self.asked.values())

    @property
    def reliability_of_one_answer(self) -> float:
        return self.one_answer / sum(self.asked.values())


class CarryOver(BaseModel):
    """The share of a fit's images that get a true answer to a learned trait."""

    question: str
    left_out: float  # from a reader that was fitted without the image's class
    one_answer: float  # from always giving the commonest

    @property
    def carries_over(self) -> bool:
        return self.left_out > self.one_answer


class ReaderControls(BaseModel):
    """Of learned traits, within their fit. Shares are between 0 and 1."""

    true_table: float | None = None  # the cross-validated accuracy
    false_table: float | None = None  # the same, where every class has the row of another
    traits: list[CarryOver] = []


class FitSummary(BaseModel):
    """One fit of a fitted method. Under cross-fitting a run has one for each fold."""

    repeat: int = 0
    fold: int | None = None
    images: int  # that it was fitted on
    basis: Basis  # of most of its answer table
    labels: FitLabels = "given"
    classified: list[str] = []  # the ids of the images that it classifies
    tree: dict[str, Any] | None = None  # as `Tree.to_card`: a key, or a grown tree with its rules for answers
    questions: list[QuestionWorth] = []
    # For a key, on the images that it classifies. Every fold has the same random keys, so counts add up.
    traits: list[TraitScore] = []
    random_keys: list[int] = []  # the images that each random true key gets right
    controls: ReaderControls | None = None  # in the first fold alone


class Record(BaseModel):
    """One line of a run file: one finished image, or one class in the label probe."""

    model_config = ConfigDict(allow_inf_nan=False)

    version: int = RUN_FILE_VERSION
    dataset: str
    image_id: str | None
    label: int
    prediction: int
    steps: list[Step]
    image_sha256: str | None = None
    group: str | None = None  # shared by images that belong together, such as a burst; None for one alone
    model: str = ""
    condition: str = ""
    variant: str = ""  # the tree's name and the image settings, where they are not the defaults
    tree: str = ""  # a name from other_trees; empty for the dataset's own tree
    arm: str = ""  # in a format probe: local_list, global_list, free_form or constrained
    temperature: float = 0.7  # the study's primary one, for a condition that does not sample
    prompt: int = 0
    repeat: int = 0
    reason: Reason | None = None  # why there is no prediction
    confidence: float | None = None
    status: Status | None = None  # from a kept classifier
    requests: int = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None  # US dollars; None when unknown
    served: list[str] = Field(default_factory=list)  # the models and providers that the server reported
    server: str | None = None  # from `myopia run`: a hash of where the model ran
    marks: list[Mark] = Field(default_factory=list)  # what every table built on this record must say
    settings: dict[str, Any] = Field(default_factory=dict)  # as requested
    fit: FitSummary | None = None  # on the first line that each fit gave

    @model_validator(mode="before")
    @classmethod
    def _give_marks_their_kinds(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(kinds := fields.get("mark_kinds"), list):
            marks = fields.get("marks", [])
            if isinstance(marks, list) and len(marks) == len(kinds):
                pairs = zip(marks, kinds, strict=True)
                return fields | {"marks": [{"text": text, "kind": kind} for text, kind in pairs]}
        return fields

    @model_validator(mode="after")
    def _take_marks_of_steps(self) -> "Record":
        for step in self.steps:
            if step.mark and step.mark not in self.marks:
                self.marks.append(step.mark)
        return self

    @computed_field  # type: ignore[prop-decorator]
    @property
    def mark_kinds(self) -> list[MarkKind]:
        """A line holds the sentences and their kinds as two lists."""
        return [Mark.of(mark).kind for mark in self.marks]

    def line(self) -> str:
        return self.model_dump_json() + "\n"


class SourceReceipt(BaseModel):
    source: str
    revision: str | None = None
    synthetic: bool = False
    only_predictions: bool = False  # are synthetic: its images, trees and prompts are real
    folder: str = ""  # where the files are on this machine
    sha256: dict[str, str] = {}  # by path under `folder`
    missing: list[str] = []

    @property
    def is_wholly_synthetic(self) -> bool:
        return self.synthetic and not self.only_predictions


class PromptsUsed(BaseModel):
    changed: dict[str, Any]  # the entries that are not our defaults
    marks: list[WholeMark]


class Receipt(BaseModel):
    """A dataset as one study uses it, and where its files came from."""

    version: int = 1
    dataset: str
    title: str
    classes: dict[int, str]
    # The label of every image, in the dataset's order, and the ids of those within the study's limit.
    labels: dict[str, int] = Field(repr=False)
    selected: list[str] = Field(repr=False)
    dead: list[str] = []  # selected images whose URL is gone
    trees: dict[str, dict[str, Any]] = Field(default={}, repr=False)  # `Tree.to_card` by name
    release: SourceReceipt | None = None
    archive: SourceReceipt | None = None
    own_files: dict[str, str] = {}  # SHA-256 by path
    # The rest of what inference reads, so that the receipt changes whenever a prediction could.
    config: dict[str, Any] = {}  # the dataset's entry and the sources
    image_sha256: dict[str, str] = Field(default={}, repr=False)  # of the images that a model is shown
    contents: dict[str, str] = Field(default={}, repr=False)  # equal for copies of one image
    near_copies: dict[str, str] = Field(default={}, repr=False)  # the first image that each is joined to
    blank: list[str] = []
    descriptions: dict[int, str] = {}
    questions: list[tuple[str, list[str]]] = []
    pool_prompt: str | None = None
    traits: dict[str, dict[int, list[str]]] = {}
    prompts: dict[str, PromptsUsed] = {}  # by condition


def read_model(path: Path, model: type[Stored]) -> Stored:
    try:
        return model.model_validate_json(read_bytes(path, max_megabytes=2000))
    except ValidationError as error:
        raise MyopiaError(f"{path}: {_first_problem(error)}. Delete it to have it rebuilt.") from error


def warnings_on(file: Path, records: Iterable[Record]) -> Iterator[str]:
    served: set[str] = set()
    flags: list[bool] = []
    for record in records:
        served.update(record.served)
        flags += [step.several_answers for step in record.steps]
    if len(served) > 1:
        yield f"Warning: {file} mixes replies served by {', '.join(sorted(served))}."
    if any(flags):
        count = f"{sum(flags):,} of {len(flags):,} questions got a reply that holds several answers"
        yield f"Warning: in {file}, {count}. One was taken."


def read_records(path: Path, forgive_torn: bool = False) -> Iterator[Record]:
    """With `forgive_torn`, the stump of a line that a kill or a full disk cut short is passed over."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(map(str.strip, file), start=1):
            if not line:
                continue
            try:
                record = Record.model_validate_json(line)
            except ValidationError as error:
                is_json = error.errors()[0]["type"] not in ("json_invalid", "string_unicode")
                if forgive_torn and not is_json and '{"version":'.startswith(line[:11]):
                    continue
                problem = _first_problem(error) if is_json else "not valid JSON in UTF-8"
                raise MyopiaError(
                    f"{path}, line {number}: {problem}. Repeat the command that wrote it."
                ) from None
            if record.version > RUN_FILE_VERSION:
                raise from_a_later_release(path)
            yield record


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join([*map(str, problem["loc"]), problem["msg"]])
