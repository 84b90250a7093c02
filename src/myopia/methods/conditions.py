"""One row for each condition: all that planning, running, analysis and the manual need to know of it.

A config can add conditions, so no choice among them is settled at import.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

Kind = Literal[
    "single",  # one request names the class
    "walk",  # one path from the root, one decision at each node
    "search",  # questions in any order, so the steps are not a path through the dataset's tree
    "probe",  # questions on the true path; gives decisions but no predictions
    "embedding",  # a CLIP-like model
]
Family = Literal["tree", "hybrid", "zero_shot", "zero_shot_fitted", "other"]
Decides = Literal[
    "by_answers",  # as they are given or adjusted
    "by_likeness",  # to how each class usually answers
    "by_thresholds",  # in a tree that it grows itself
    "by_key",  # on the model's own answers, in a key that it chooses from a trait table
    "by_traits",  # all of them, against each row of a trait table
]
Control = Literal["irrelevant", "answers_only"]
BEST_FITTED = "best fitted zero-shot"
# Jobs that only get replies, which several conditions then share.
SharedStep = Literal["descriptions", "answer_table"]
DESCRIPTIONS: SharedStep = "descriptions"
ANSWER_TABLE: SharedStep = "answer_table"


@dataclass(frozen=True)
class Condition:
    name: str
    label: str  # as tables print it
    method: str  # `module:name` within myopia.methods, which is imported only when the condition runs
    summary: str  # for the help and the report
    kind: Kind = "single"
    family: Family | None = None  # set for the conditions that the methods table compares
    images: str | None = "every_image"  # a function in data.sampling; None runs once for each class
    uses_tree: bool = False
    uses_pool: bool = False
    uses_traits: bool = False
    reads_embeddings: bool = False  # learns from them, so it needs an image encoder
    described: bool = False  # needs class descriptions
    asks_for_id: bool = False  # with the dataset's zero-shot prompts
    all_prompts: bool = False  # runs once for each of those
    sampled: bool = True  # runs at every temperature and repeat
    primary_only: bool = False  # sampled, but the paper's tables have no place for a second temperature
    fitted: bool = False  # learns from other images before it answers
    uses_labels: bool = True  # in its fit, if it has one
    decides: Decides = "by_answers"  # which the report's explanation of a prediction follows
    baseline: str | None = None  # zero-shot, given the same advantages: a condition, or BEST_FITTED
    shared_step: SharedStep | None = None
    ranked: bool = True
    always_full: bool = False  # its small sample is by design, so the coverage rule does not apply
    control_of: str | None = None  # the condition whose claim this one could refute
    control: Control | None = None
    # For one that a config defines:
    is_own_function: bool = False  # then `method` is FILE:NAME or MODULE:NAME
    variant_of: str | None = None
    prompts: str | None = None  # a file, over the dataset's prompts
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)  # over the study's

    @property
    def uses_matcher(self) -> bool:
        return self.method.startswith("walk:") or self.is_own_function

    @property
    def needs_embeddings(self) -> bool:
        return self.kind == "embedding" or self.reads_embeddings

    @property
    def suits_embeddings(self) -> bool:
        """An embedding model can run it, by scoring captions."""
        scores_names = self.family in ("zero_shot", "zero_shot_fitted") and not self.sampled
        return self.kind == "embedding" or scores_names or self.uses_traits


_walk = partial(Condition, kind="walk", uses_tree=True)
_probe = partial(Condition, kind="probe", uses_tree=True, primary_only=True, ranked=False)
_embedding = partial(Condition, kind="embedding", sampled=False)
_decoder = partial(Condition, sampled=False, shared_step=ANSWER_TABLE)
_fitted_zero_shot = partial(_decoder, family="zero_shot_fitted", fitted=True)
_fitted_tree = partial(_decoder, kind="search", family="tree", uses_tree=True, fitted=True)
_learned_zero_shot = partial(_fitted_zero_shot, decides="by_likeness")
_learned = partial(_fitted_tree, decides="by_likeness", baseline="zero_shot_learned")
_key = partial(_fitted_tree, uses_tree=False, uses_traits=True, decides="by_key", baseline=BEST_FITTED)

# fmt: off
_ROWS = [
    Condition("zero_shot", "ZS", "single:zero_shot",
              "Shows the class list and asks for an id.", family="zero_shot", asks_for_id=True),
    Condition("zero_shot_named", "ZS named", "single:zero_shot_named",
              "Shows the class list and asks for a name.", family="zero_shot"),
    Condition("zero_shot_described", "ZS+D", "single:zero_shot_described",
              "Asks for an id after descriptions of the image and the classes.",
              family="zero_shot", described=True, shared_step=DESCRIPTIONS, asks_for_id=True),
    Condition("cot", "CoT", "single:chain_of_thought",
              "Asks the model to reason first, on a sample of 100 images.",
              images="cot_sample", primary_only=True, always_full=True),
    Condition("prompt_sweep", "Sweep", "single:zero_shot",
              "Asks for an id with each paraphrase of the prompt.",
              asks_for_id=True, all_prompts=True, primary_only=True, ranked=False),
    _walk("tree", "Tree", "walk:plain",
          "Walks the tree, with one fresh request at each node.", family="tree"),
    _walk("tree_history", "Tree+H", "walk:with_history",
          "Walks the tree in one growing conversation."),
    _walk("tree_described", "Tree+D", "walk:with_descriptions",
          "Walks the tree, with descriptions of the image and of the classes still possible.",
          described=True, shared_step=DESCRIPTIONS),
    _walk("tree_history_2025", "Tree+H 2025", "walk:with_history_2025",
          "Walks the tree, with the earlier answers listed in each message."),
    _walk("tree_described_2025", "Tree+D 2025", "walk:with_descriptions_2025",
          "Walks the tree, with descriptions of the image and of every class.",
          described=True, shared_step=DESCRIPTIONS),
    _probe("label_probe", "L", "walk:by_label",
           "Asks each class's true path with the class named and no image.", images=None),
    _probe("image_probe", "I", "walk:by_image",
           "Asks every question on the true path of a few images of each class.",
           images="image_probe_sample"),
    _probe("global_list_probe", "Global list", "walk:with_global_list",
           "Walks with and without the class list in front, up to the first wrong answer.",
           images="global_list_sample"),
    _probe("numbered_probe", "Numbered", "walk:with_numbered_answers",
           "Walks with and without numbered answers, up to the first wrong one.", images="numbered_sample"),
    _embedding("clip", "CLIP ZS", "embedding:nearest_name",
               "A CLIP-like model picks the nearest class name."),
    _embedding("clip_described", "CLIP+D", "embedding:nearest_description",
               "A CLIP-like model picks the nearest class description.", described=True),
    _embedding("chils", "CHiLS", "embedding:root_first",
               "A CLIP-like model picks a branch at the root, then the nearest class in it.", uses_tree=True),
    _decoder("zero_shot_scored", "ZS scored", "scored.decoders:likeliest_name",
             "Takes the class name that the model finds likeliest.", family="zero_shot"),
    _fitted_zero_shot("zero_shot_centred", "ZS centred", "scored.decoders:centred_zero_shot",
                      "The likeliest name, after removing the model's mean leaning. Needs no labels.",
                      uses_labels=False),
    _fitted_zero_shot("zero_shot_calibrated", "ZS calibrated", "scored.decoders:calibrated_zero_shot",
                      "The likeliest name, with a scale and a bias fitted on labelled images."),
    _learned_zero_shot("zero_shot_learned", "ZS learned", "linear:from_names",
                       "Learns from labelled images how each class scores all the class names."),
    _learned_zero_shot("zero_shot_prompts", "ZS learned, several prompts", "linear:from_several_prompts",
                       "Learns how each class scores all the class names under several prompts."),
    _decoder("tree_constrained", "Tree constrained", "scored.decoders:constrained",
             "Walks the tree, taking the likeliest of each node's answers.",
             kind="walk", family="tree", uses_tree=True),
    _walk("tree_vote", "Tree vote", "scored.decoders:vote",
          "Walks the tree, taking the commonest of five answers at each node.",
          family="tree", shared_step=ANSWER_TABLE),
    Condition("tree_whole", "Whole tree", "single:whole_tree",
              "Shows the whole tree, class names included, in one request.", family="hybrid", uses_tree=True),
    _decoder("tree_search", "Tree search", "scored.decoders:best_first",
             "Searches the tree for the likeliest path, with backtracking.",
             kind="search", family="tree", uses_tree=True),
    _fitted_tree("tree_centred", "Tree centred", "scored.decoders:centred_tree",
                 "Searches the tree after removing each node's mean leaning. Needs no labels.",
                 baseline="zero_shot_centred", uses_labels=False),
    _fitted_tree("tree_calibrated", "Tree calibrated", "scored.decoders:calibrated_tree",
                 "Searches the tree with a scale and a bias fitted for each node.",
                 baseline="zero_shot_calibrated"),
    _learned("tree_learned", "Tree learned", "linear:from_tree",
             "A linear classifier on the scores of the tree's questions, asked most informative first."),
    _learned("tree_learned_pool", "Tree learned + pool", "linear:from_tree_and_pool",
             "A linear classifier on the scores of the tree's questions and the pool's.", uses_pool=True),
    _learned("pool_learned", "Pool learned", "linear:from_pool",
             "A linear classifier on the scores of the pool's questions, with no tree.",
             baseline=BEST_FITTED, uses_tree=False, uses_pool=True),
    _fitted_tree("tree_grown", "Tree grown", "grown:from_pool",
                 "A fixed tree grown from the pool, with a threshold on one question at each branch.",
                 baseline=BEST_FITTED, uses_tree=False, uses_pool=True, decides="by_thresholds"),
    _key("tree_key", "Key", "keys.key:as_answered",
         "The key, true of every class, that the model follows best on labelled images."),
    _key("tree_key_centred", "Key centred", "keys.key:centred",
         "The best true key, once the model's mean leaning on each question is removed."),
    _key("tree_key_learned", "Key learned", "keys.key:learned",
         "A true key whose traits are read from the image's embedding, as learned from other images.",
         reads_embeddings=True),
    _key("all_traits", "All traits", "keys.key:all_traits",
         "Asks every trait, and takes the class whose row of the table agrees best. Needs no labels.",
         decides="by_traits", baseline="zero_shot_centred", uses_labels=False),
    _key("all_traits_learned", "All traits learned", "keys.key:all_traits_learned",
         "The class whose row agrees best with all traits, as learned from the embeddings of other images.",
         decides="by_traits", reads_embeddings=True),
]
# fmt: on
_CONTROLS: dict[Control, tuple[str, str]] = {
    "irrelevant": ("irrelevant questions", "with every question swapped for an irrelevant one"),
    "answers_only": ("answers only", "on each question's likeliest answer, without its probabilities"),
}


def _control(row: Condition, control: Control) -> Condition:
    label, how = _CONTROLS[control]
    plain = replace(row, family=None, baseline=None, ranked=False, control_of=row.name, control=control)
    summary = f"A control: {row.label} {how}."
    return replace(plain, name=f"{row.name}_{control}", label=f"{row.label}, {label}", summary=summary)


def _followed_by_controls(row: Condition) -> list[Condition]:
    has_controls = row.fitted and row.family == "tree" and not row.uses_traits  # a key has random keys
    return [row, *(_control(row, control) for control in _CONTROLS)] if has_controls else [row]


_BUILT_IN = {each.name: each for row in _ROWS for each in _followed_by_controls(row)}
CONDITIONS = dict(_BUILT_IN)


def built_in(name: str) -> Condition | None:
    return _BUILT_IN.get(name)


def declare(own: Iterable[Condition]) -> None:
    """Make CONDITIONS hold the built-in rows and these, which are those of the config in use."""
    CONDITIONS.clear()
    CONDITIONS.update(_BUILT_IN | {each.name: each for row in own for each in _followed_by_controls(row)})


def with_controls(names: list[str]) -> list[str]:
    """These conditions, then the controls of the fitted tree methods and the strongest form of zero-shot."""
    controls = [row.name for row in CONDITIONS.values() if row.control_of in names]
    return list(dict.fromkeys([*names, "zero_shot_prompts", *controls])) if controls else names


def condition_of(name: str) -> Condition:
    """Stored results may name a method that no loaded config defines. Its steps need not be a path."""
    unknown = Condition(name, name, "", "A method of your own.", "search", "other", is_own_function=True)
    return CONDITIONS.get(name, unknown)


def conditions_with(**fields: object) -> list[str]:
    """In table order. A field that is given as True may hold any true value."""

    def has(condition: Condition, field: str, wanted: object) -> bool:
        value = getattr(condition, field)
        return bool(value) if wanted is True else bool(value == wanted)

    return [name for name, each in CONDITIONS.items() if all(has(each, *field) for field in fields.items())]


def label_of(name: str) -> str:
    """As tables print it. A copy of a condition that kept its label goes by its name."""
    label = condition_of(name).label
    return label if conditions_with(label=label)[:1] == [name] else name


def asks_questions(name: str) -> bool:
    """Of a user's function, that is known only if it takes the tree."""
    about = condition_of(name)
    return about.uses_tree or (about.kind == "search" and not about.is_own_function)


def names_the_class(name: str) -> bool:
    return not (asks_questions(name) or condition_of(name).is_own_function)


def first_zero_shot(conditions: Collection[str]) -> str | None:
    """The paper's tables set one zero-shot against one tree. Other methods stand in for those two."""
    choices = [*conditions_with(family="zero_shot"), *conditions_with(family="zero_shot_fitted")]
    return next((name for name in choices if name in conditions), None)


def first_tree(conditions: Collection[str]) -> str | None:
    choices = ["tree", "tree_constrained", *conditions_with(kind="walk"), *conditions_with(family="tree")]
    return next((name for name in choices if name in conditions), None)
