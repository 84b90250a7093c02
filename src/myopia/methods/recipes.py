"""Each condition as a short description: its method, and the images that it runs on."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from myopia.datasets.dataset import Dataset, Example
from myopia.datasets.pictures import Picture
from myopia.datasets.sampling import per_class_sample, round_robin_sample, two_per_class_sample
from myopia.methods import calibration, decoders, learned, single
from myopia.methods.decoders import as_one_question
from myopia.methods.embedding import Nearest
from myopia.methods.fitting import Fitted, tree_and_pool_queries
from myopia.methods.task import Method, Task, Verdict
from myopia.methods.walk import FormatProbe, TextWalk, image_probe, label_probe
from myopia.models.interface import Model

Sampler = Callable[[Dataset, Sequence[Example]], Sequence[Example]]
MANY_CLASSES = 50


def _all(dataset: Dataset, examples: Sequence[Example]) -> Sequence[Example]:
    return examples


@dataclass(frozen=True)
class Classifier:
    method: Method | Nearest | Fitted
    sampler: Sampler = _all
    all_prompts: bool = False


@dataclass(frozen=True)
class Probe:
    """Unlike a classifier it is told the label. With no sampler it runs for each class, with no image."""

    arms: Mapping[str, Callable[[Model, Task, Picture | None, int], Awaitable[Verdict]]] = field(hash=False)
    sampler: Sampler | None


async def _zero_shot_scored(model: Model, task: Task, picture: Picture) -> Verdict:
    return await decoders.best_first(model, as_one_question(task), picture)


def _few_of_each_class(dataset: Dataset, examples: Sequence[Example]) -> Sequence[Example]:
    return per_class_sample(examples, 3 if len(dataset.classes) > MANY_CLASSES else 5)


RECIPES: dict[str, Classifier | Probe] = {
    "zero_shot": Classifier(single.zero_shot),
    "zero_shot_named": Classifier(single.zero_shot_named),
    "zero_shot_described": Classifier(single.zero_shot_described),
    "cot": Classifier(single.chain_of_thought, lambda _, examples: round_robin_sample(examples, 100)),
    "prompt_sweep": Classifier(single.zero_shot, all_prompts=True),
    "tree": Classifier(TextWalk()),
    "tree_history": Classifier(TextWalk(history="chat")),
    "tree_described": Classifier(TextWalk(descriptions="node")),
    "tree_history_2025": Classifier(TextWalk(history="inline", sends_temperature=False)),
    "tree_described_2025": Classifier(TextWalk(descriptions="all", sends_temperature=False)),
    "label_probe": Probe({"": label_probe}, None),
    "image_probe": Probe({"": image_probe}, _few_of_each_class),
    "global_list_probe": Probe(
        {"local_list": FormatProbe("tree_node"), "global_list": FormatProbe("tree_node_global_list")},
        lambda _, examples: two_per_class_sample(examples, 50),
    ),
    "numbered_probe": Probe(
        {"free_form": FormatProbe("tree_node"), "constrained": FormatProbe("tree_node_numbered")},
        lambda _, examples: two_per_class_sample(examples, 20),
    ),
    "clip": Classifier(Nearest()),
    "clip_described": Classifier(Nearest(described=True)),
    "chils": Classifier(Nearest(root_first=True)),
    "zero_shot_scored": Classifier(_zero_shot_scored),
    "zero_shot_centred": Classifier(Fitted(calibration.centred, frame=as_one_question)),
    "zero_shot_calibrated": Classifier(Fitted(calibration.calibrated, frame=as_one_question)),
    "zero_shot_learned": Classifier(Fitted(learned.learn, frame=as_one_question)),
    "tree_constrained": Classifier(decoders.constrained),
    "tree_vote": Classifier(decoders.vote),
    "tree_whole": Classifier(single.whole_tree),
    "tree_search": Classifier(decoders.best_first),
    "tree_centred": Classifier(Fitted(calibration.centred)),
    "tree_calibrated": Classifier(Fitted(calibration.calibrated)),
    "tree_learned": Classifier(Fitted(learned.learn)),
    "tree_learned_pool": Classifier(Fitted(learned.learn, tree_and_pool_queries)),
}
