"""`myopia fit` and `myopia predict`: a classifier that is kept, and used on new images."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from myopia.cli import options
from myopia.cli.dataset_flags import DatasetFlags, with_dataset_flags
from myopia.cli.experiment_flags import (
    ExperimentFlags,
    condition_named,
    methods_explained,
    with_experiment_flags,
)
from myopia.cli.model_flags import COMMAND_LINE, ModelFlags, with_model_flags
from myopia.conditions import CONDITIONS
from myopia.errors import MyopiaError
from myopia.study.config.schema import Config

if TYPE_CHECKING:
    from myopia.study.running.classifier_file import SavedModel

HELP_ON_METHODS = methods_explained(name for name, each in CONDITIONS.items() if each.fitted)


@with_dataset_flags
@with_model_flags
@with_experiment_flags
def fit(
    reading: DatasetFlags,
    asking: ModelFlags,
    flags: ExperimentFlags,
    dataset: options.Dataset,
    model: options.Model,
    out: Annotated[Path, Option(help="The classifier: a .yaml or .json file.")],
    method: Annotated[str, Option(help="One of the methods below.")] = "tree_grown",
) -> None:
    """Fit a classifier on labelled images, and save it for `predict`."""
    from myopia.study.running.asking import Asker
    from myopia.study.running.classifier_file import check_may_be_written
    from myopia.study.running.inputs import DatasetInputs
    from myopia.study.running.keeping import experiment_to_keep, fit_classifier

    condition = condition_named(method)
    check_may_be_written(out)
    known = options.config_from(flags.configfile)
    name, entry = reading.entry(known, dataset)
    config = flags.config((name, entry), asking.entry(known, model), conditions=condition)
    experiment = experiment_to_keep(
        DatasetInputs(config, name, check=True), config.studies[COMMAND_LINE], condition
    )
    fitted = asyncio.run(
        fit_classifier(experiment, Asker(config.models[COMMAND_LINE], asking.journal_of(known, model)))
    )
    fitted.write(out)
    typer.echo(f"Wrote {out}, fitted on {fitted.fitted_on}. Score it on other images than these.")


@with_model_flags
def predict(
    asking: ModelFlags,
    file: Annotated[Path, Argument(help="What `myopia fit` wrote, or a plain tree file.")],
    images: Annotated[list[Path], Argument(help="Folders, image files, or a sheet that lists images.")],
    out: Annotated[Path, Option(help="A CSV file with image, prediction, confidence and path.")],
    model: Annotated[str | None, Option(help="In place of the model that the file names.")] = None,
    method: Annotated[
        str | None, Option(help="How to walk a plain tree. By default tree_constrained.")
    ] = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Classify images that have no labels."""
    from myopia.datasets.unlabelled import unlabelled_examples
    from myopia.files import write_text
    from myopia.render.formats import to_csv
    from myopia.render.table import Tidy
    from myopia.study.running.asking import Asker
    from myopia.study.running.predicting import Prediction, Predictor

    if out.is_dir() or out.resolve() in [path.resolve() for path in (file, *images)]:
        raise MyopiaError(f"--out {out} is a folder or one of the inputs. Name a new file, such as out.csv.")
    if out.is_file() and out.stat().st_size and not _holds_predictions(out):
        raise MyopiaError(f"--out {out} exists, and holds no predictions. Name another file.")
    predictor = Predictor.read(file, method and condition_named(method))
    examples = unlabelled_examples(images)
    known = options.config_from(configfile)
    name, defaults = _model_to_use(known, predictor.fitted.model if predictor.fitted else None, model, asking)
    predictions = asyncio.run(predictor.predict(Asker(*asking.resolve(known, name, defaults)), examples))
    rows = [
        (each.image, each.prediction, "" if each.confidence is None else f"{each.confidence:.3f}", each.path)
        for each in predictions
    ]
    classified = sum(bool(each.prediction) for each in predictions)
    write_text(out, to_csv(Tidy(Prediction._fields, rows)))
    typer.echo(f"Wrote {out}: {classified} of {len(rows)} images have a class.")


def _holds_predictions(path: Path) -> bool:
    with path.open("rb") as file:
        return b"image,prediction," in file.readline(100)


def _model_to_use(
    config: Config, saved: "SavedModel | None", given: str | None, flags: ModelFlags
) -> tuple[str, dict[str, Any]]:
    """Its name or id, and the file's settings for it, which the config and the flags override."""
    if saved is None or saved.backend == "python":
        if given is None:
            raise MyopiaError("This file names no model that can be asked from here. Give --model.")
        return given, {}
    if given not in (None, saved.id):
        return str(given), {}
    if (flags.backend or ("openai" if flags.base_url else saved.backend)) != saved.backend:
        return saved.id, {}
    same = [
        name
        for name, model in config.models.items()
        if (model.id, model.backend) == (saved.id, saved.backend)
    ]
    if len(same) > 1 and not flags.base_url:
        raise MyopiaError(f"The config has {saved.id} as {' and '.join(same)}. Choose one with --model.")
    return (same[0] if same and not flags.base_url else saved.id), saved.entry()
