"""`myopia fit`, `predict` and `evaluate`: a classifier that is kept, and used on new images."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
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
from myopia.cli.journal import configured_as
from myopia.cli.model_flags import ModelFlags, with_model_flags
from myopia.cli.options import given
from myopia.config.alike_studies import recorded_for, settings_of_studies, studies_with
from myopia.config.loading import check_model_can_run
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import write_text
from myopia.methods.conditions import CONDITIONS
from myopia.records import NO_PREDICTION

if TYPE_CHECKING:
    from myopia.classifier.predictor import Predictor
    from myopia.runner.client import ModelClient

HELP_ON_METHODS = methods_explained(name for name, each in CONDITIONS.items() if each.fitted)

ClassifierPath = Annotated[Path, Argument(help="What `myopia fit` wrote, or a plain tree file.")]
OtherModel = Annotated[str | None, Option(help="In place of the model that the file names.")]
TreeMethod = Annotated[str | None, Option(help="How to walk a plain tree. By default tree_constrained.")]
MinSide = Annotated[int | None, Option(min=1, max=4096, help="Enlarge smaller images to this many pixels.")]
MaxSide = Annotated[int | None, Option(min=1, help="Shrink larger images to this many pixels.")]
Report = Annotated[Path | None, Option(help="Also write an HTML report, with the least sure photos first.")]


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
    from myopia.classifier.file import check_may_be_written
    from myopia.classifier.fit import experiment_to_keep, fit_classifier, mostly_stored
    from myopia.classifier.fit_account import fit_account

    condition = condition_named(method)
    check_may_be_written(out)
    known = options.config_from(flags.configfile)
    inputs = flags.inputs(reading, dataset, condition)
    client = _client(asking, known, model, inputs.name)
    check_model_can_run(client.settings, condition)
    settled = given(
        image=flags.image or None, sample=flags.sample, matcher=flags.matcher, priors=flags.priors
    )
    name = configured_as(known, model, asking.base_url) or model
    shared = settings_of_studies(known, inputs.name, name, set(settled))
    # The journal may hold this fit's replies from before the study had those settings.
    apart = {key: value for key, value in shared.items() if key not in ("image", "sample")}
    ways = [
        experiment_to_keep(inputs, flags.settings(inputs.entry, base), condition)
        for base in ([shared] if apart == shared else [shared, apart])
    ]
    experiment = asyncio.run(mostly_stored(ways, client))
    if experiment is not ways[0]:
        typer.echo("Using the stored replies, which are not of the study's `image` and `sample`.", err=True)
    fitted, summary = asyncio.run(fit_classifier(experiment, client))
    fitted.write(out)
    if summary.traits:
        typer.echo(fit_account(summary))
    typer.echo(f"Wrote {out}, fitted on {fitted.fitted_on}. Score it on other images with `myopia evaluate`.")


@with_model_flags
def predict(
    asking: ModelFlags,
    file: ClassifierPath,
    images: Annotated[list[Path], Argument(help="Folders, image files, or a sheet that lists images.")],
    out: Annotated[Path, Option(help="A .csv or .xlsx file, with a row for each image.")],
    model: OtherModel = None,
    method: TreeMethod = None,
    report: Report = None,
    min_side: MinSide = None,
    max_side: MaxSide = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Classify images that have no labels. The exit status is 1 if any is unreadable."""
    from myopia.classifier import predict as predicting
    from myopia.classifier.prediction_files import check_may_hold_predictions, write_predictions
    from myopia.classifier.predictor import Predictor
    from myopia.data.unlabelled import read_unlabelled

    _check_outputs(out, report, [file, *images])
    predictor = Predictor.read(file, method and condition_named(method))
    predictor = predictor.resizing(min_side, max_side)
    unlabelled = read_unlabelled(images)
    check_may_hold_predictions(out, len(unlabelled.examples))
    known = options.config_from(configfile)
    name, defaults = _model_to_use(known, predictor, model, asking)
    client = _client(asking, known, name, "", defaults)
    predictions = asyncio.run(predicting.predict(predictor, client, unlabelled))
    write_predictions(predictions, out)
    records = predictions.records
    classified = sum(record.prediction != NO_PREDICTION for record in records)
    statuses = Counter(record.status for record in records)
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    typer.echo(f"Wrote {out}: {classified} of {len(records)} images have a class ({counts}).")
    if report:
        from myopia.report.images import is_private
        from myopia.report.run_report import write_run_report

        write_run_report(
            records,
            predictor.task.classes,
            unlabelled.examples,
            report,
            title=", ".join(path.resolve().name for path in images[:3]) + ", …" * (len(images) > 3),
            tree=predictor.tree,
            private=is_private(known, "", unlabelled.examples),
        )
        typer.echo(f"Wrote {report}")
    if unreadable := [record for record in records if record.status == "unreadable"]:
        raise MyopiaError(
            f"{len(unreadable):,} of {len(records):,} images are unreadable, and their rows say why. "
            f"The first: {unreadable[0].marks[0]}"
        )


@with_dataset_flags
@with_model_flags
def evaluate(
    reading: DatasetFlags,
    asking: ModelFlags,
    file: ClassifierPath,
    dataset: options.Dataset,
    out: Annotated[Path, Option(help="A JSON Lines file for `myopia score`, with a line for each image.")],
    limit: Annotated[int | None, Option(min=1, help="Images, balanced over the classes.")] = None,
    model: OtherModel = None,
    method: TreeMethod = None,
    report: Report = None,
    min_side: MinSide = None,
    max_side: MaxSide = None,
    release: options.Release = None,
    configfile: options.ConfigFiles = None,
) -> None:
    """Score a saved or edited classifier, or a plain tree, on labelled images."""
    from myopia.classifier import evaluate as evaluating
    from myopia.classifier.predictor import Predictor
    from myopia.tables.score_files import score_files

    _check_outputs(out, report, [file])
    evaluating.check_may_hold_an_evaluation(out)
    predictor = Predictor.read(file, method and condition_named(method))
    predictor = predictor.resizing(min_side, max_side)
    inputs = reading.inputs(configfile, dataset, check=True, release=release)
    known = options.config_from(configfile)
    name, defaults = _model_to_use(known, predictor, model, asking)
    client = _client(asking, known, name, inputs.name, defaults)
    studies = studies_with(known, inputs.name, configured_as(known, name, asking.base_url) or name)
    if len(samples := {study.sample for study in studies.values()}) == 1:
        predictor = replace(predictor, task=replace(predictor.task, sample=samples.pop()))
    done = asyncio.run(evaluating.evaluate(predictor, client, inputs, limit))
    write_text(out, "".join(record.line() for record in done.records))
    typer.echo(f"{score_files([out])}\nWrote {out}")
    if report:
        from myopia.report.images import is_private
        from myopia.report.run_report import write_run_report

        title, private = inputs.dataset.title, is_private(known, inputs.name, done.examples)
        write_run_report(
            done.records, done.classes, done.examples, report, title=title, tree=done.tree, private=private
        )
        typer.echo(f"Wrote {report}")


def _check_outputs(out: Path, report: Path | None, inputs: list[Path]) -> None:
    if out.is_dir() or out.resolve() in [path.resolve() for path in inputs]:
        raise MyopiaError(f"--out {out} is a folder or one of the inputs. Name a new file.")
    if report and (report.is_dir() or report == out or report.suffix.lower() not in (".html", ".htm")):
        raise MyopiaError(f"--report {report}: the report is a web page. Name a file that ends in .html.")


def _client(
    flags: ModelFlags, config: Config, model: str, dataset: str, defaults: Mapping[str, Any] = {}
) -> "ModelClient":
    from myopia.runner.client import ModelClient

    recorded = None if flags.base_url else recorded_for(config, dataset, model)
    return ModelClient(*flags.resolve(config, model, defaults), recorded=recorded)


def _model_to_use(
    config: Config, predictor: "Predictor", named: str | None, flags: ModelFlags
) -> tuple[str, dict[str, Any]]:
    """Its name or id, and the file's settings for it, which the config and the flags override."""
    saved = predictor.fitted.model if predictor.fitted else None
    if saved is None or saved.backend == "python":
        if named is None:
            raise MyopiaError("This file names no model that can be asked from here. Give --model.")
        return named, {}
    if named not in (None, saved.id):
        return str(named), {}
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
