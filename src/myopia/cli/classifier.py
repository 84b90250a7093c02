"""`myopia fit`, `predict` and `evaluate`: a classifier that is kept, and used on new images."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from myopia.classifier.evaluate import Evaluation
from myopia.classifier.fit import fit_account, fit_classifier
from myopia.classifier.predict import Prediction, check_may_hold_predictions, write_predictions
from myopia.classifier.predictor import Predictor
from myopia.cli import flags
from myopia.cli.given import Given, methods_explained
from myopia.cli.run import FLAGS, prepare
from myopia.config.loading import load_run_settings
from myopia.config.schema import DatasetConfig
from myopia.data.unlabelled import read_unlabelled
from myopia.errors import MyopiaError
from myopia.io.outputs import output, write_output
from myopia.methods.conditions import CONDITIONS
from myopia.records import NO_PREDICTION
from myopia.runner.client import ModelClient

app = typer.Typer()
ClassifierPath = Annotated[Path, Argument(help="What `myopia fit` wrote, or a plain tree file.")]
OtherModel = Annotated[str | None, Option(help="In place of the model that the file names.")]
TreeMethod = Annotated[str | None, Option(help="How to walk a plain tree. By default tree_constrained.")]
Report = Annotated[Path | None, Option(help="Also write an HTML report, with the least sure photos first.")]


@flags.command(
    app, *FLAGS, epilog=methods_explained(name for name, each in CONDITIONS.items() if each.fitted)
)
def fit(
    given: Given,
    dataset: flags.Dataset,
    model: flags.Model,
    out: Annotated[Path, Option(help="The classifier: a .yaml or .json file.")],
    method: Annotated[str, Option(help="One of the methods below.")] = "tree_grown",
) -> None:
    """Fit a classifier on labelled images, and save it for `predict`."""
    flags.check_suffix("--out", out, *flags.DOCUMENT)
    experiment, client = prepare(given, dataset, method, model, {}, None)
    given.announce(client, experiment)
    fitted, summary = asyncio.run(fit_classifier(experiment, client))
    fitted.write(out)
    if summary.traits:
        typer.echo(fit_account(summary))
    typer.echo(f"Wrote {out}, fitted on {fitted.fitted_on}. Score it on other images with `myopia evaluate`.")


@flags.command(app, *flags.ASKING, "min_side", "max_side", "encoding")
def predict(
    given: Given,
    file: ClassifierPath,
    images: Annotated[list[Path], Argument(help="Folders, image files, or a sheet that lists images.")],
    out: Annotated[Path, Option(help="A .csv or .xlsx file, with a row for each image.")],
    model: OtherModel = None,
    method: TreeMethod = None,
    report: Report = None,
) -> None:
    """Classify images that have no labels. The exit status is 1 if any is unreadable."""
    _check_outputs(out, report, [file, *images])
    predictor, client = _with_its_model(given, file, method, model, "")
    unlabelled = read_unlabelled(images, given.flags.get("encoding"))
    check_may_hold_predictions(out, len(unlabelled.examples))
    work = Prediction(predictor, unlabelled)
    given.announce(client, work.job)
    predictions = asyncio.run(work.results(client))
    write_predictions(predictions, out)
    records = predictions.records
    classified = sum(record.prediction != NO_PREDICTION for record in records)
    statuses = Counter(record.status for record in records)
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    typer.echo(f"Wrote {out}: {classified} of {len(records)} images have a class ({counts}).")
    if report:
        title = ", ".join(path.resolve().name for path in images[:3]) + ", …" * (len(images) > 3)
        shown = records, predictor.task.classes, unlabelled.examples
        _write_report(given, "", report, *shown, title=title, tree=predictor.tree)
    if work.unreadable:
        raise MyopiaError(
            f"{len(work.unreadable):,} of {len(records):,} images are unreadable, and their rows say why. "
            f"The first: {next(iter(work.unreadable.values()))}"
        )


@flags.command(app, *flags.READING, *flags.ASKING, "limit", "min_side", "max_side", "study")
def evaluate(
    given: Given,
    file: ClassifierPath,
    dataset: flags.Dataset,
    out: Annotated[Path, Option(help="A JSON Lines file for `myopia score`, with a line for each image.")],
    model: OtherModel = None,
    method: TreeMethod = None,
    report: Report = None,
) -> None:
    """Score a classifier, or a plain tree, on labelled images that it was not fitted on."""
    from myopia.tables.score_files import score_files

    _check_outputs(out, report, [file])
    inputs = given.inputs(dataset, check=True)
    predictor, client = _with_its_model(given, file, method, model, inputs.name)
    work = Evaluation(predictor, inputs, given.flags.get("limit"))
    given.announce(client, work.job)
    records = asyncio.run(work.records(client))
    write_output(out, "".join(record.line() for record in records))
    typer.echo(f"{score_files([out])}\nWrote {out}")
    if report:
        shown = records, work.classes, work.job.examples
        _write_report(given, inputs.name, report, *shown, title=inputs.dataset.title, tree=work.tree)


def _check_outputs(out: Path, report: Path | None, inputs: list[Path]) -> None:
    if out.is_dir() or out.resolve() in [path.resolve() for path in (*inputs, report) if path]:
        raise MyopiaError(f"--out {out} is a folder, the report or one of the inputs. Name a new file.")
    if report:
        flags.check_suffix("--report", report, *flags.WEB_PAGE)


def _write_report(
    given: Given, dataset: str, out: Path, records: Any, classes: Any, examples: Any, **more: Any
) -> None:
    from myopia.report.images import is_private
    from myopia.report.run_report import write_run_report

    with output(out) as draft:
        private = is_private(given.config, dataset, examples)
        write_run_report(records, classes, examples, draft, private=private, **more)
    typer.echo(f"Wrote {out}")


def _with_its_model(
    given: Given, file: Path, method: str | None, named: str | None, dataset: str
) -> tuple[Predictor, ModelClient]:
    predictor = Predictor.read(file, method and given.condition(method))
    model, defaults = _model_to_use(given, predictor, named)
    values = given.settings_as_in_studies(dataset, model, {"sample"})
    predictor = predictor.asking(load_run_settings(values, DatasetConfig()))
    return predictor, given.client(model, defaults, dataset=dataset)


def _model_to_use(given: Given, predictor: Predictor, named: str | None) -> tuple[str, dict[str, Any]]:
    """Its name or id, and the file's settings for it, which the config and the flags override."""
    config, url = given.config, given.flags.get("base_url")
    saved = predictor.fitted.model if predictor.fitted else None
    if saved is None or saved.backend == "python":
        if named is None:
            raise MyopiaError("This file names no model that can be asked from here. Give --model.")
        return named, {}
    if named not in (None, saved.id):
        return str(named), {}
    if given.flags.get("backend", "openai" if url else saved.backend) != saved.backend:
        return saved.id, {}
    same = [
        name for name, each in config.models.items() if (each.id, each.backend) == (saved.id, saved.backend)
    ]
    if len(same) > 1 and not url:
        raise MyopiaError(f"The config has {saved.id} as {' and '.join(same)}. Choose one with --model.")
    return (same[0] if same and not url else saved.id), saved.entry()
