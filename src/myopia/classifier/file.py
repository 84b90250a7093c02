"""A classifier that is kept: the file that people read and edit, and the archive of numbers beside it."""

import base64
import hashlib
import json
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
import yaml
from pydantic import Field, ValidationError

from myopia.classifier.saved_model import SavedModel
from myopia.config.schema import ImageConfig, Matcher
from myopia.errors import MyopiaError, from_a_later_release, raise_problems
from myopia.io.documents import read_document
from myopia.io.files import digest
from myopia.io.outputs import output
from myopia.marks import Mark
from myopia.methods import saving
from myopia.methods.conditions import built_in
from myopia.methods.fitting import Classifier
from myopia.methods.grown import GrownTree
from myopia.methods.keys.key import AllTraits, Key
from myopia.methods.linear import LearnedDecoder
from myopia.methods.novelty import SavedUsual
from myopia.methods.scored.decoders import CalibratedTree
from myopia.methods.task import Task
from myopia.records import Basis, ReaderControls
from myopia.trees.grown_tree import Fork, as_plain_tree
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Tree
from myopia.trees.tree_files import read_tree, tree_entries

CLASSIFIER_VERSION = 3
MAX_BYTES = 500_000_000  # unpacked
_SECTIONS = ("usual", "reader")  # whose texts are of no interest to a person either


class ClassifierFile(saving.Saved):
    version: int
    method: str
    model: SavedModel
    fitted_on: str = ""
    marks: list[Mark] = Field(default=[])
    basis: Basis  # of the probabilities that it was fitted on
    classes: dict[int, str] = Field(min_length=1)
    image: ImageConfig = ImageConfig()
    prompts: dict[str, str] = Field(default={})
    captions: dict[str, str] = Field(default={})
    matcher: Matcher = "archive"
    key: saving.SavedKey | None = None
    all_traits: saving.SavedAllTraits | None = None
    leanings: dict[str, list[float]] = Field(default={})  # the model's, on each trait
    reader: saving.SavedReader | None = None  # of learned traits
    controls: ReaderControls | None = None
    grown_tree: saving.SavedGrownTree | None = None
    calibrated_tree: saving.SavedCalibratedTree | None = None
    decoder: saving.SavedDecoder | None = None
    usual: list[SavedUsual] = Field(default=[])  # see `novelty`
    fitted_images: str | None = None  # see `leakage`
    calibrated_for: str | None = None  # the `fingerprint` that it had when it was fitted

    _lost: MyopiaError | None = None

    @property
    def lacks_its_numbers(self) -> MyopiaError | None:
        """Then a tree still predicts, but can tell neither an unusual photo nor one that it was fitted on."""
        return self._lost

    @property
    def fingerprint(self) -> str:
        """Of all that decides a prediction, and so all that its confidences were calibrated for."""
        notes = {"version", "fitted_on", "marks", "controls", "usual", "fitted_images", "calibrated_for"}
        return digest(self.model_dump(mode="json", exclude=notes, exclude_defaults=True))[:12]

    def method_and_task(self) -> tuple[Classifier, Task]:
        keys = [kind for kind in (self.key, self.all_traits) if kind]
        others = [kind for kind in (self.grown_tree, self.calibrated_tree, self.decoder) if kind]
        if len(keys) + len(others) != 1:
            raise MyopiaError(
                "needs exactly one of key, all_traits, grown_tree, calibrated_tree and decoder."
            )
        if (about := built_in(self.method)) and about.reads_embeddings and not self.reader:
            raise MyopiaError("`numbers` is missing, and with it the learned traits. Fit again.")
        classes = dict(sorted(self.classes.items()))
        prompts = default_prompts().updated({**self.prompts, "captions": self.captions})
        method = (
            keys[0].classifier(classes, self.leanings, self.reader) if keys else others[0].classifier(classes)
        )
        return method, Task(classes, prompts, matcher=self.matcher)

    def write(self, path: Path) -> None:
        """With its numbers beside it. The two appear only if they read back."""
        if path.suffix.lower() not in (".yaml", ".yml", ".json"):
            raise MyopiaError(f"{path}: a classifier is written as a .yaml or .json file.")
        values = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        values["version"], numbers = CLASSIFIER_VERSION, take_numbers(values)
        if isinstance(key := self.method_and_task()[0], Key):
            values["key"]["tree"] = tree_entries(key.tree)
        if path.suffix.lower() == ".json":
            text = json.dumps(values, indent=1, ensure_ascii=False) + "\n"
        else:
            text = yaml.safe_dump(
                values, sort_keys=False, allow_unicode=True, default_flow_style=None, width=160
            )
        with output(numbers_file(path)) as archive, output(path, numbers_file) as draft:
            archive.write_bytes(numbers)
            draft.write_text(text, encoding="utf-8", newline="\n")
            read_fitted(draft, numbers)


def holds_a_key(path: Path) -> bool:
    return isinstance(content := read_document(path), dict) and isinstance(content.get("key"), dict)


def read_fitted(path: Path, numbers: bytes | None = None) -> ClassifierFile | None:
    """None if it is some other file, such as a plain tree."""
    content = read_document(path)
    if not (isinstance(content, dict) and content.keys() & {"method", "key", "grown_tree", "decoder"}):
        return None
    if str(content.get("version", "")).isdecimal() and int(content["version"]) > CLASSIFIER_VERSION:
        raise from_a_later_release(path)
    checksum = content.pop("numbers", None)
    about = built_in(str(content.get("method")))
    try:
        if checksum and (numbers := numbers or find_numbers(path, checksum)):
            put_numbers(content, numbers)
        elif checksum and ("decoder" in content or (about and about.reads_embeddings)):
            raise lost(path)  # since it predicts with them
        fitted = ClassifierFile.model_validate(content)
        fitted._lost = lost(path) if checksum and not numbers else None
        fitted.method_and_task()
        fitted.model.entry()
        if len({len(each.read()[1].decidedness) for each in fitted.usual}) > 1:
            raise MyopiaError("usual: its entries are of different fits. Remove it, or fit again.")
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()]
        raise_problems(str(path), problems)
    except MyopiaError as error:
        raise MyopiaError(f"{path}: {error}") from None
    except ValueError:
        raise MyopiaError(f"{path}: its numbers do not fit its classes and questions. Fit again.") from None
    return fitted


def saved_form(classifier: Classifier, classes: Mapping[int, str]) -> dict[str, Any]:
    """Under the key that says which kind it is."""
    if isinstance(classifier, GrownTree):
        return {"grown_tree": saving.SavedGrownTree.of(classifier, classes)}
    if isinstance(classifier, CalibratedTree):
        return {"calibrated_tree": saving.SavedCalibratedTree.of(classifier, classes)}
    if isinstance(classifier, LearnedDecoder):
        return {"decoder": saving.SavedDecoder.of(classifier, classes)}
    key: saving.SavedKey | saving.SavedAllTraits
    if isinstance(classifier, Key):
        key, precision = saving.SavedKey.of(classifier, classes), None
    else:
        assert isinstance(classifier, AllTraits)
        key, precision = saving.SavedAllTraits.of(classifier, classes), classifier.precision
    leanings = {text: each.tolist() for text, each in classifier.leanings.items() if text in key.questions}
    reader = classifier.reader and saving.SavedReader.of(classifier.reader, precision)
    kind = "key" if isinstance(classifier, Key) else "all_traits"
    return {kind: key, "leanings": leanings, "reader": reader}


def tree_of(method: object, classes: Mapping[int, str]) -> Tree | None:
    """A classifier's tree, with any rules in words."""
    if isinstance(method, GrownTree) and isinstance(method.root, Fork):
        return as_plain_tree(method.root, classes)
    return method.tree if isinstance(method, Key | CalibratedTree) else None


def tree_to_show(path: Path) -> Tree | None:
    """None if the file is not a fitted one. A key needs none of its numbers for this."""
    if holds_a_key(path):
        return read_tree(path)
    fitted = read_fitted(path)
    if fitted is None:
        return None
    if tree := tree_of(fitted.method_and_task()[0], fitted.classes):
        return tree
    raise MyopiaError(f"{path} holds no tree: {fitted.method} follows no fixed path.")


def numbers_file(classifier: Path) -> Path:
    """`key.fit.npz` for `key.yaml`. Other suffixes stay, so that no two classifiers share one."""
    return classifier.with_name(classifier.name.removesuffix(".yaml") + ".fit.npz")


def take_numbers(values: dict[str, Any]) -> bytes:
    """Move them out of a classifier's values, which get the archive's checksum in their place."""
    arrays: dict[str, Any] = {
        name: np.frombuffer(base64.b64decode(holder.pop(key)), dtype)
        for name, holder, key, dtype in _places(values)
        if key in holder
    }
    texts = json.dumps({name: values.pop(name) for name in _SECTIONS if name in values})
    np.savez(archive := BytesIO(), texts=np.frombuffer(texts.encode(), np.uint8), **arrays)
    values["numbers"] = _checksum(archive.getvalue())
    return archive.getvalue()


def find_numbers(classifier: Path, checksum: object) -> bytes | None:
    """By their checksum, so that a copy of the classifier in the same folder finds them too."""
    files = [numbers_file(classifier), *classifier.parent.glob("*.fit.npz")]
    archives = (path.read_bytes() for path in files if path.is_file() and path.stat().st_size < MAX_BYTES)
    return next((archive for archive in archives if _checksum(archive) == checksum), None)


def lost(classifier: Path) -> MyopiaError:
    return MyopiaError(
        f"the numbers of its fit belong in {numbers_file(classifier)}, which is missing or of another fit. "
        "Put the file that was written with it there, or fit again, which buys nothing."
    )


def put_numbers(values: dict[str, Any], archive: bytes) -> None:
    try:
        if sum(each.file_size for each in ZipFile(BytesIO(archive)).infolist()) > MAX_BYTES:
            raise MyopiaError(f"its numbers are over the limit of {MAX_BYTES // 10**6} MB.")
        with np.load(BytesIO(archive), allow_pickle=False) as arrays:
            texts = json.loads(arrays["texts"].tobytes())
            values |= {name: texts[name] for name in _SECTIONS if name in texts}
            for name, holder, key, dtype in _places(values):
                if name in arrays:
                    holder[key] = base64.b64encode(arrays[name].astype(dtype).tobytes()).decode()
    except (BadZipFile, KeyError, MemoryError, TypeError, ValueError):
        raise MyopiaError("its numbers are damaged. Fit again, which buys nothing.") from None


def _places(values: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], str, str]]:
    """Each array's name, where the values hold it as base64, and its type."""
    yield "fitted_images", values, "fitted_images", "u1"
    for number, question in enumerate(values.get("usual", [])):
        yield f"usual.{number}", question, "numbers", "<f4"
    for section in ("decoder", "reader"):
        for key in ("means", "covariance", "centre", "images", "weights", "intercepts", "precision"):
            yield f"{section}.{key}", values.get(section, {}), key, "<f4"


def _checksum(archive: bytes) -> str:
    return f"sha256:{hashlib.sha256(archive).hexdigest()[:16]}"
