"""Do vision-language models classify better by walking a decision tree?

The names in `__all__` are the whole public interface (docs/python.md). Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from myopia.api import (
        Classifier,
        Dataset,
        arun,
        fit,
        load_classifier,
        load_dataset,
        load_predictions,
        load_tree,
        run,
        score,
    )
    from myopia.data.pictures import Picture
    from myopia.errors import MyopiaError
    from myopia.io.files import workflow_root
    from myopia.methods.task import Task, Verdict
    from myopia.methods.walk import answer_probabilities, ask_node, walk
    from myopia.models.interface import Message, Model, Reply, Request
    from myopia.records import Step
    from myopia.trees.tree import Leaf, Node, Tree

__version__ = "0.2.0"
__all__ = [
    "Classifier",
    "Dataset",
    "Leaf",
    "Message",
    "Model",
    "MyopiaError",
    "Node",
    "Picture",
    "Reply",
    "Request",
    "Step",
    "Task",
    "Tree",
    "Verdict",
    "answer_probabilities",
    "arun",
    "ask_node",
    "fit",
    "load_classifier",
    "load_dataset",
    "load_predictions",
    "load_tree",
    "run",
    "score",
    "walk",
    "workflow_root",
]
# A name comes from the first that has it. Lightest first, since Snakemake imports this at every start.
_HOMES = ["io.files", "records", "trees.tree", "models.interface", "methods.task", "methods.walk", "api"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'myopia' has no attribute {name!r}")
    modules = (import_module(f"myopia.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
