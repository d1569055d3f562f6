from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import causegraph
from causegraph.cli import options as o
from causegraph.cli.output import show, table

if TYPE_CHECKING:
    from causegraph.reasoning.model import Model

app, train = Typer(), Typer(no_args_is_help=True)
app.add_typer(
    train,
    name="train",
    help="Write a model folder for --model.\n\n\b\nExample:\n  causegraph train copa train.jsonl -o my-model",
)
Files = Annotated[list[Path], Argument(help="Files of labelled questions.")]


def _show(model: "Model", out: Path, as_json: bool) -> None:
    weights = "Fusion weights: model {:g}, graph {:g}.".format(*model.fusion)
    show(model, as_json, f"{table(model.training.get('files', []))}\n{weights}\nUse it with: --model {out}")


@train.command()
def copa(
    files: Files,
    out: o.Out,
    encoder: Annotated[str, Option(help="An XLM-R checkpoint, by name or folder.")] = "FacebookAI/xlm-roberta-large",
    layer: Annotated[list[int] | None, Option(help="A layer to read, from 1. By default 17 to 20 of 24.")] = None,
    exclude: Annotated[list[Path] | None, Option(help="Leave out this file's questions and their mirrors.")] = None,
    limit: Annotated[int | None, Option(min=1, help="The most questions to take from each file.")] = None,
    seed: int = 0,
    label_base: o.LabelBase = None,
    encoding: o.Encoding = "utf-8",
    as_json: o.Json = False,
) -> None:
    """Train a head on the frozen encoder, and fit its fusion with the graph by cross-validation.

    \b
    Example:
      causegraph train copa train.jsonl --exclude val.jsonl -o my-model
    """
    with causegraph.connect() as kb:
        model = kb.train_copa(
            files,
            out,
            encoder=encoder,
            layers=layer,
            exclude=exclude or [],
            limit=limit,
            seed=seed,
            label_base=label_base,
            encoding=encoding,
        )
    _show(model, out, as_json)


@train.command()
def fusion(
    files: Files,
    out: o.Out,
    model: o.Model = None,
    label_base: o.LabelBase = None,
    encoding: o.Encoding = "utf-8",
    as_json: o.Json = False,
) -> None:
    """Fit how far to trust your graph against the model, on questions that the model was not trained on.

    \b
    Example:
      causegraph train fusion my-questions.csv -o my-model
    """
    with causegraph.connect() as kb:
        _show(kb.train_fusion(files, out, model=model, label_base=label_base, encoding=encoding), out, as_json)
