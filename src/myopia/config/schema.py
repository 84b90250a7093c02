"""The config's schema. `loading` reads it from YAML and checks that its names refer to something.

A changed key reruns every step that is given its section, unless its `Role` says otherwise.
"""

import json
import re
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
)

from myopia.io.files import workflow_root
from myopia.io.user_code import REFERENCE

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]*"
METHOD_PATTERN = r"[A-Za-z][A-Za-z0-9_-]*"
OWN_OBJECT = "a Python object"  # the origin of its replies
DEFAULT_RELEASE = "hf://datasets/IslamMesabah/myopia-benchmark"
DEFAULT_ARCHIVE = (
    "https://raw.githubusercontent.com/islammesabah/VLM_Classification/"
    "4ee2f5e9dc8150aec070e87bee0443ee6076bc5a"
)


class BackendRow(NamedTuple):
    module: str  # within myopia.runner.backends; it has `facts` and `connect`
    paid: bool  # it has a budget, and one job buys for a whole study
    remote: bool  # its jobs load no weights
    exact: bool  # it gives the likelihood of each allowed answer


BACKENDS = {
    "openai": BackendRow("openai", paid=True, remote=True, exact=False),
    "local": BackendRow("local", paid=False, remote=False, exact=True),
    "clip": BackendRow("local", paid=False, remote=False, exact=True),
}


def resolve_location(location: str) -> str:
    """`bundle:` stands for the folder that the workflow is installed in."""
    if location.startswith("bundle:"):
        return str(workflow_root() / location.removeprefix("bundle:"))
    return str(Path(location).expanduser()) if location.startswith("~") else location


def address_of(base_url: str) -> str:
    """One for all spellings, and without the parts of a URL that may be secret."""
    url = urlsplit(base_url)
    host = url.netloc.rpartition("@")[2].lower().removesuffix(":443" if url.scheme == "https" else ":80")
    if url.hostname == "localhost":
        host = host.replace("localhost", "127.0.0.1")
    return f"{url.scheme}://{host}{url.path.rstrip('/')}"


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int | float) else value


def _spelled_null(value: object) -> object:
    """Snakemake's --config hands these over as text."""
    return None if value in ("", "null", "None") else value


def _distinct(values: list[Any]) -> list[Any]:
    return list(dict.fromkeys(values))


Name = Annotated[str, StringConstraints(pattern=f"^{NAME_PATTERN}$", max_length=100)]
Location = Annotated[str, StringConstraints(min_length=1), AfterValidator(resolve_location)]
MaybeLocation = Annotated[Location | None, BeforeValidator(_spelled_null)]
HttpAddress = Annotated[str, StringConstraints(pattern=r"^(any|https?://[^@?\[\]\s]+)$")]
Names = Annotated[list[Name], BeforeValidator(_as_list), AfterValidator(_distinct)]
Count = Annotated[int, Field(gt=0, le=10_000_000)]
Code = Annotated[str, StringConstraints(pattern=f"^{REFERENCE}$"), AfterValidator(resolve_location)]
BackendName = Annotated[
    str, StringConstraints(pattern=f"^({'|'.join(BACKENDS)}|{REFERENCE})$"), AfterValidator(resolve_location)
]
MethodName = Annotated[str, StringConstraints(pattern=f"^{METHOD_PATTERN}$", max_length=100)]
Title = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Dollars = Annotated[float, Field(ge=0)]
Matcher = Literal["archive", "card"]
Priors = Literal["equal", "observed"]
FitLabels = Literal["given", "model"]
Temperature = Annotated[float, Field(ge=0, le=2)]


class Role(Enum):
    """A model's key that has none of the first four is part of its replies' name."""

    HARMLESS = "changes how replies are got, and no result"
    RESULTS = "changes tables or the report, and no prediction"
    IN_REQUEST = "shapes replies, and is already in each request's key"
    SAME_REPLIES = "reruns jobs, but the stored replies stand"
    LOCAL = "only for a model that runs in this process"
    RUNS_CODE = "is never taken from a classifier's file, which may come from a stranger"


HARMLESS, RESULTS, IN_REQUEST, SAME_REPLIES, LOCAL, RUNS_CODE = Role


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
    )

    @classmethod
    def marked(cls, *marks: Role) -> set[str]:
        return {name for name, field in cls.model_fields.items() if any(m in field.metadata for m in marks)}


class Price(Section):
    """US dollars for a million tokens."""

    input: Dollars
    output: Dollars
    cached_input: Dollars | None = None
    """The price of tokens that the server read from its cache."""
    cache_write: Dollars | None = None
    """The price of tokens that it put into its cache."""
    tiers: dict[str, Dollars] = {}
    """Each tier's factor: usually 0.5 for batch and flex, and 2 for priority."""


class ModelConfig(Section):
    id: Annotated[str, IN_REQUEST]
    """The provider's or the Hub's name for the model."""
    title: Annotated[Title | None, RESULTS] = None
    """Its name in tables, figures and the report."""
    backend: Annotated[BackendName, IN_REQUEST] = "openai"
    """`openai` (an endpoint), `local` (a Hugging Face model), `clip` (an embedding model) or FILE:NAME."""
    base_url: Annotated[str | None, SAME_REPLIES] = None
    """The endpoint's address, up to /chat/completions."""
    earlier_urls: Annotated[list[HttpAddress], BeforeValidator(_as_list), SAME_REPLIES] = []
    """Where the same model was served before, or `any`. Stored replies from there are used."""
    api_key_env: Annotated[str | None, HARMLESS] = None
    """The environment variable that holds the API key."""
    headers: Annotated[dict[str, str], HARMLESS] = {}
    """Further HTTP headers, each with the environment variable that holds its value."""
    provider: Annotated[str | dict[str, Any] | None, SAME_REPLIES] = None
    """The kind of server, such as vllm, if its address does not tell."""
    concurrency: Annotated[Annotated[int, Field(gt=0, le=10_000)] | None, HARMLESS] = None
    """The most requests at once, usually 16. For a local model, the most jobs at once."""
    requests_per_minute: Annotated[Annotated[float, Field(gt=0)] | None, HARMLESS] = None
    """The most requests to start in a minute."""
    batch: Annotated[bool, HARMLESS] = False
    """Buy through the provider's Batch API."""
    service_tier: Annotated[Name | None, HARMLESS] = None
    """The provider's tier, such as flex."""
    price: Annotated[Price | None, SAME_REPLIES] = None
    """Dollars for a million `input` and `output` tokens, if the endpoint reports no cost."""
    budget: Annotated[Dollars | None, HARMLESS] = None
    """The most US dollars that all of this model's replies may cost."""
    timeout: Annotated[Annotated[float, Field(gt=0)] | None, HARMLESS] = None
    """Seconds for one attempt, usually 120."""
    patience: Annotated[float, Field(ge=0), HARMLESS] = 60
    """Seconds to keep trying an endpoint that has stopped answering."""
    max_tokens: Annotated[Count | None, IN_REQUEST] = None
    """The longest reply, in place of the paper's caps."""
    extra_body: Annotated[dict[str, JsonValue], IN_REQUEST] = {}
    """Further fields for each request, such as reasoning_effort."""
    dtype: Annotated[Literal["float32", "bfloat16", "float16"] | None, SAME_REPLIES, LOCAL] = None
    """A local model's precision: float32 (usual on a CPU), bfloat16 or float16."""
    revision: Annotated[Annotated[str, StringConstraints(min_length=1)] | None, LOCAL] = None
    """A local model's branch, tag or commit on the Hub."""
    trust_remote_code: Annotated[bool, LOCAL, RUNS_CODE] = False
    """Let a local model run the Python code in its repository."""
    model_kwargs: Annotated[dict[str, JsonValue], LOCAL, RUNS_CODE] = {}
    """Arguments for a local model's `from_pretrained`."""
    processor_kwargs: Annotated[dict[str, JsonValue], LOCAL] = {}
    """Arguments for its processor, such as max_pixels."""
    chat_template_kwargs: Annotated[dict[str, JsonValue], LOCAL] = {}
    """Arguments for its chat template, such as enable_thinking."""
    device_map: Annotated[str | dict[str, int | str] | None, HARMLESS, LOCAL] = None
    """Where a local model's weights go, such as cuda:1."""
    batch_size: Annotated[Annotated[int, Field(gt=0, le=4096)] | None, HARMLESS, LOCAL] = None
    """The most replies that a local model writes at once."""
    gpus: Annotated[int, Field(ge=0), HARMLESS] = 0
    """The GPUs that a local model's job asks for."""
    threads: Annotated[Count, HARMLESS] = 4
    """The cores that a local model's job asks for."""
    mem_mb: Annotated[Count | None, HARMLESS] = None
    """The memory of one job on a cluster: 8000 for a local model, or else 1000."""
    runtime: Annotated[Count | None, HARMLESS] = None
    """The minutes of one job on a cluster: 480 for a local model, or else 240."""

    @property
    def backend_row(self) -> BackendRow:
        is_paid = self.price is not None or self.budget is not None
        return BACKENDS.get(self.backend) or BackendRow("own", paid=is_paid, remote=False, exact=False)

    @property
    def is_own_code(self) -> bool:
        return self.backend not in BACKENDS

    @property
    def shaping_replies(self) -> dict[str, Any]:
        """The keys that are set, of those that can change what the model replies."""
        return self.model_dump(exclude=self.marked(HARMLESS, RESULTS, SAME_REPLIES), exclude_defaults=True)

    @property
    def identity(self) -> str:
        """The name that replies are stored under: the id, and the options that change them, if any."""
        in_request = self.marked(IN_REQUEST)
        options = {name: value for name, value in self.shaping_replies.items() if name not in in_request}
        # Like dtype, it changes only the rounding.
        options.get("model_kwargs", {}).pop("attn_implementation", None)
        changing = {name: value for name, value in options.items() if value}
        return f"{self.id} {json.dumps(changing, sort_keys=True)}" if changing else self.id

    @property
    def origin(self) -> str:
        """What can change its replies and is not in their key."""
        if self.base_url:
            return address_of(self.base_url)
        if self.is_own_code:
            return OWN_OBJECT
        return f"a local run in {self.dtype or 'the default dtype'}"

    @property
    def same_origins(self) -> frozenset[str]:
        return frozenset(map(address_of, self.earlier_urls))

    @property
    def is_anywhere(self) -> bool:
        return "any" in self.earlier_urls

    @property
    def embeds(self) -> bool:
        """By its back end, or if it is local and clip or siglip is a word of its name."""
        named_like_clip = re.search(r"(?<![a-z])(clip|siglip)(?![a-z])", Path(self.id).name, re.IGNORECASE)
        return self.backend == "clip" or (self.backend == "local" and bool(named_like_clip))


class Drafted(Section):
    draft: Name
    """The model that writes it."""


class PatchedTree(Section):
    patch: Location
    """Changes to apply to the dataset's tree."""


class DatasetConfig(Section):
    images: Location | None = None
    """A folder, a Parquet file or a Hub dataset."""
    labels: Location | None = None
    """A file that gives each image its label."""
    classes: Location | list[str] | dict[str, str] | None = None
    """The classes' names: a file, a list, or a mapping from the labels."""
    descriptions: Location | dict[str, str] | None = None
    """A text for each class: a mapping, or a sheet with `class` and `description`."""
    prompts: Location | None = None
    """A YAML file whose entries replace those of prompts/default.yaml."""
    tree: Location | Drafted | None = None
    """A tree file, or `{draft: MODEL}` to have a model write one."""
    other_trees: dict[Name, Location | PatchedTree] = {}
    """Further trees by name. Each is a file, or `{patch: FILE}`."""
    questions: Location | Drafted | None = None
    """A file with a pool of questions."""
    traits: Location | Drafted | None = None
    """A trait table, for keys."""
    title: str | None = None
    """Its name in tables, figures and the report."""
    image_column: str = "image"
    """The labels file's column that names each image."""
    label_column: str = "label"
    """The labels file's column that holds each label."""
    group_column: str | None = None
    """The column that says which images belong together."""
    group_pattern: str | None = None
    """A regular expression that takes an image's group from its path."""
    only: Annotated[list[str], BeforeValidator(_as_list)] = []
    """Keep these classes alone."""
    split: str | None = None
    """The split to use: a folder, a worksheet or a column's value."""
    class_level: Annotated[int, Field(gt=0, le=100)] | None = None
    """Which level of subfolders names the classes, from 1."""
    encoding: str | None = None
    """The encoding of a sheet that is not in Unicode, such as gbk."""
    fit_split: str | None = None
    """The split that methods are fitted on. `split` is the one that is scored."""
    per_class: Count | None = None
    """Keep a seeded sample of this many images in each class."""
    seed: int = 0
    """The seed of that sample."""
    max_side: Count | None = None
    """Shrink larger photos to this many pixels before they are sent."""
    private: Annotated[bool, RESULTS] = False
    """Reports link to the images, and never embed them."""

    @property
    def class_files(self) -> set[str]:
        return {name for name in (self.classes, self.descriptions) if isinstance(name, str)}

    def in_split(self, split: str | None) -> "DatasetConfig":
        return self.model_copy(update={"split": split, "fit_split": None})


class ImageConfig(Section):
    min_side: Annotated[int, Field(gt=0, le=4096)] | None = None
    """Enlarge smaller images to this many pixels."""
    max_side: Count | None = None
    """Shrink larger images to this many pixels."""
    format: Literal["jpeg", "png", "webp"] = "jpeg"
    """How an image is encoded for an endpoint: jpeg, png or webp."""
    detail: Literal["auto", "low", "high", "original"] | None = None
    """The endpoint's level of detail: auto, low, high or original."""
    first: bool = False
    """Put the image before the text."""

    def changed(self) -> dict[str, Any]:
        """From the paper's way: JPEG at the image's own size, after the text."""
        return self.model_dump(exclude_defaults=True)

    def at_most(self, max_side: int | None) -> "ImageConfig":
        """Unless it has a `max_side` of its own."""
        return self.model_copy(update={"max_side": self.max_side or max_side})

    def size_for(self, size: tuple[int, int]) -> tuple[int, int]:
        scale = 1.0
        if self.max_side:
            scale = min(scale, self.max_side / max(size))
        if self.min_side:
            scale = max(scale, self.min_side / min(size))
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


class RunSettings(Section):
    """How a method is run on a dataset, in a study or outside one."""

    temperatures: Annotated[
        list[Temperature], BeforeValidator(_as_list), AfterValidator(_distinct), Field(min_length=1)
    ] = [0.7]
    """The temperatures to sample at. Most tables use the first."""
    limit: Count | None = None
    """Use only this many images, balanced over the classes. A larger limit includes them."""
    limits: dict[str, Count] = {}
    """A smaller limit for some conditions, as in `{cot: 50}`."""
    repeats: Annotated[int, Field(gt=0, le=1000)] = 1
    """Independent passes over the images."""
    trees: Names = []
    """Names from `other_trees`, to run beside each dataset's own tree."""
    matcher: Matcher = "archive"
    """How the paper's walks match a reply to an answer: archive or card."""
    image: ImageConfig = ImageConfig()
    """How images are sent."""
    sample: str | None = None
    """Any label. Change it to get fresh replies."""
    fit_images: Count | None = None
    """Fit on this many further images, outside the limit."""
    fit_first: bool = False
    """Take those first, so that a larger limit does not change them."""
    priors: Priors = "equal"
    """How common a fit takes the classes to be: `equal`, or as `observed` in the dataset."""
    fit_labels: FitLabels = "given"
    """Fit on the labels that are `given`, or on the names that the `model` gives the images."""

    def images_skipped(self, dataset: DatasetConfig) -> int:
        return (self.fit_images or 0) if self.fit_first and not dataset.fit_split else 0


class StudyConfig(RunSettings):
    datasets: Annotated[Names, Field(min_length=1)]
    """Names from `datasets`, or the paper's gtsrb, mnist, cifar10 and mscoco."""
    models: Names = []
    """Names from `models`. Only these are ever called."""
    conditions: Names = ["zero_shot", "tree"]
    """The methods to run."""
    reference: Annotated[bool, RESULTS] = False
    """Show the paper's three models beside these."""
    compare: Annotated[list[tuple[str, str]], RESULTS] = []
    """Pairs of runs to test, as in `[[tree@mended, tree], [small/tree, big/zero_shot]]`."""
    shards: Annotated[int, Field(gt=0, le=10_000)] = 1
    """The jobs into which each run is split."""
    controls: Annotated[bool, RESULTS] = False
    """Also run the controls of each fitted tree method."""
    recorded: MaybeLocation = None
    """A read-only folder of replies to use before the model is asked."""


class MethodConfig(Section):
    """A condition of your own: a function, or a built-in method with other settings."""

    function: Code | None = None
    """Your own function, as FILE.py:NAME or package.module:NAME."""
    method: Name | None = None
    """Or a built-in method. It can have its own `matcher`, `image`, `sample` and `priors`."""
    title: Annotated[Title | None, RESULTS] = None
    """Its name in tables, figures and the report."""
    uses_tree: bool | None = None
    """Whether the function is given the tree. By default it is, if all datasets of its studies have one."""
    prompts: Location | None = None
    """A YAML file whose entries replace the dataset's prompts."""
    # Each of these replaces the study's key of that name.
    matcher: Matcher | None = None
    image: ImageConfig | None = None
    sample: str | None = None
    priors: Priors | None = None
    fit_labels: FitLabels | None = None


class Config(Section):
    release: Location = DEFAULT_RELEASE
    """Where the paper's dataset is: `hf://datasets/OWNER/NAME[@REVISION]`, a folder or a URL."""
    archive: MaybeLocation = DEFAULT_ARCHIVE
    """Where the authors' archive is: a folder, a URL or null."""
    coco: MaybeLocation = None
    """A folder or base URL to use in place of COCO's host."""
    journal: Location = "data/replies"
    """The folder that holds every model's replies."""
    study: Names = []
    """The studies to build. By default, all of your own."""
    partial: bool = False
    """Build tables from whatever the journal holds, and send nothing."""
    models: dict[Name, ModelConfig] = {}
    datasets: dict[Name, DatasetConfig] = {}
    methods: dict[MethodName, MethodConfig] = {}
    studies: dict[Name, StudyConfig] = {}
    """Entries by name, as `models`, `datasets` and `methods` are. Their keys follow."""
