"""A classifier that is kept: what `myopia fit` writes and `myopia predict` reads."""

import json
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, Field, ValidationError

from myopia.documents import Entries, read_document, repeated_keys
from myopia.errors import MyopiaError, raise_problems
from myopia.files import replacing
from myopia.methods.calibration import CalibratedTree
from myopia.methods.grown import GrownTree
from myopia.methods.saving import Saved, SavedCalibratedTree, SavedDecoder, SavedGrownTree
from myopia.methods.task import Method, Task
from myopia.records import Basis
from myopia.study.config.schema import ImageConfig, ModelConfig
from myopia.trees.grown_tree import Fork, as_plain_tree
from myopia.trees.matching import Matcher
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Tree

CLASSIFIER_VERSION = 1
SUFFIXES = (".yaml", ".yml", ".json")
# What a file may say about its model. It may come from a stranger, so it names no URL, key or code to run.
MODEL_OPTIONS = ("extra_body", "processor_kwargs", "chat_template_kwargs")


class SavedModel(BaseModel):
    id: str
    backend: Literal["openai", "local", "python"] = "openai"
    revision: str | None = None
    dtype: str | None = None
    max_tokens: int | None = None
    options: str = "{}"  # JSON, since every other value in the file is read as text

    @classmethod
    def of(cls, settings: ModelConfig, is_own_object: bool) -> "SavedModel":
        values = settings.model_dump(exclude_defaults=True)
        options = json.dumps({name: values[name] for name in MODEL_OPTIONS if name in values})
        backend = "python" if is_own_object else settings.backend
        return cls.model_validate(values | {"backend": backend, "options": options})

    def entry(self) -> dict[str, Any]:
        try:
            options = {
                name: value for name, value in json.loads(self.options).items() if name in MODEL_OPTIONS
            }
        except (ValueError, AttributeError, RecursionError):
            raise MyopiaError("model.options: not a JSON object.") from None
        return self.model_dump(exclude={"options"}, exclude_none=True) | options


class ClassifierFile(Saved):
    version: int
    method: str
    model: SavedModel
    fitted_on: str = ""
    marks: list[str] = Field(default=[])
    basis: Basis  # of the probabilities that it was fitted on
    classes: dict[int, str] = Field(min_length=1)
    image: ImageConfig = ImageConfig()
    prompts: dict[str, str] = Field(default={})
    matcher: Matcher = "archive"
    grown_tree: SavedGrownTree | None = None
    calibrated_tree: SavedCalibratedTree | None = None
    decoder: SavedDecoder | None = None

    def method_and_task(self) -> tuple[Method, Task]:
        kinds = [kind for kind in (self.grown_tree, self.calibrated_tree, self.decoder) if kind]
        if len(kinds) != 1:
            raise MyopiaError("needs exactly one of grown_tree, calibrated_tree and decoder.")
        classes = dict(sorted(self.classes.items()))
        task = Task(classes, default_prompts().updated(self.prompts), matcher=self.matcher)
        return kinds[0].classifier(classes), task

    def write(self, path: Path) -> None:
        """The file appears only if it reads back."""
        check_may_be_written(path)
        values = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        if path.suffix.lower() == ".json":
            text = json.dumps(values, indent=1, ensure_ascii=False) + "\n"
        else:
            text = yaml.safe_dump(
                values, sort_keys=False, allow_unicode=True, default_flow_style=None, width=160
            )
        with replacing(path) as draft:
            draft.write_text(text, encoding="utf-8", newline="\n")
            try:
                read_fitted(draft)
            except MyopiaError as error:
                raise MyopiaError(str(error).replace(str(draft), str(path))) from None


def check_may_be_written(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES or path.is_dir():
        raise MyopiaError(f"{path}: a classifier is written as a .yaml or .json file.")
    if path.is_file() and path.stat().st_size and not _is_fitted(read_document(path)):
        raise MyopiaError(f"{path} exists, and is no classifier. Name another file.")


def _is_fitted(content: object) -> bool:
    return isinstance(content, Entries) and bool(content.keys() & {"method", "grown_tree", "decoder"})


def read_fitted(path: Path) -> ClassifierFile | None:
    """None if it is some other file, such as a plain tree."""
    content = read_document(path)
    if not _is_fitted(content):
        return None
    if str(content.get("version", "")).isdecimal() and int(content["version"]) > CLASSIFIER_VERSION:
        raise MyopiaError(f"{path}: written by a later release. Upgrade myopia to read it.")
    raise_problems(str(path), list(repeated_keys(content)))
    try:
        fitted = ClassifierFile.model_validate(content)
        fitted.method_and_task()
        fitted.model.entry()
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()]
        raise_problems(str(path), problems)
    except MyopiaError as error:
        raise MyopiaError(f"{path}: {error}") from None
    return fitted


def tree_to_show(path: Path) -> Tree | None:
    """The tree in a fitted file, with its rules in words. None if the file is not a fitted one."""
    fitted = read_fitted(path)
    if fitted is None:
        return None
    method, task = fitted.method_and_task()
    if isinstance(method, GrownTree) and isinstance(method.root, Fork):
        return as_plain_tree(method.root, task.classes)
    if isinstance(method, CalibratedTree):
        return method.tree
    raise MyopiaError(f"{path} holds no tree: {fitted.method} chooses each question from the answers so far.")
