from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import causegraph
from causegraph.cli import options as o
from causegraph.cli.output import show
from causegraph.errors import InputError

app = Typer()


@app.command()
def ask(
    premise: Annotated[str | None, Argument(help="What happened.")] = None,
    choice: Annotated[list[str] | None, Option("--choice", "-c", help="A choice. Give two or more.")] = None,
    cause: o.Cause = False,
    effect: o.Effect = False,
    file: Annotated[Path | None, Option(help="Answer the questions in this file instead.")] = None,
    lang: o.Lang = None,
    scorer: o.Scorer = "fused",
    model: o.Model = None,
    graph_score: o.GraphScore = "tuned",
    antonyms: o.Antonyms = None,
    source: o.Sources = None,
    translator: o.Translator = None,
    translations: Annotated[Path | None, Option(help="A file with the same questions in English.")] = None,
    translated: o.Translated = False,
    adaptation: o.Adaptation = None,
    link: Annotated[
        bool | None,
        Option(help="Link foreign words to terms, as evidence. On with the fused scorer.", show_default=False),
    ] = None,
    link_model: o.LinkModel = None,
    html: Annotated[Path | None, Option(help="Write a picture of the evidence to this file.")] = None,
    draw: o.Draw = False,
    encoding: o.Encoding = "utf-8",
    as_json: o.Json = False,
) -> None:
    """Choose the likeliest cause or effect, and show the evidence.

    \b
    Example:
      causegraph ask "It rained." -c "The road was wet." -c "The phone rang." --effect
    """
    from causegraph.reasoning.answer import html_page
    from causegraph.reasoning.results import plain

    asks_for = o.direction(cause, effect)
    if (premise is None) == (file is None) or (file and choice):
        raise InputError("Give a premise with its choices (-c A -c B), or else --file.")
    if file:
        questions = causegraph.read_questions(file, asks_for=asks_for, encoding=encoding)
    else:
        questions = [causegraph.Question(premise or "", choice or [], asks_for or "cause")]
        if not asks_for:
            raise InputError("Say what the choices are: --cause or --effect.")
    with causegraph.connect() as kb:
        answers = kb.ask_many(
            questions,
            scorer=scorer,
            model=model,
            lang=lang,
            graph_score=graph_score,
            antonyms=antonyms,
            source=source,
            translator=translator,
            translations=translations and causegraph.read_questions(translations, asks_for="cause", encoding=encoding),
            translated=translated,
            adaptation=adaptation,
            link=link,
            link_model=link_model,
        )
        for answer in answers:
            drawing = {"cypher": answer.cypher, "browser": kb.browser_link(answer)} if draw else {}
            show(plain(answer) | drawing, as_json, "\n\n".join([str(answer), *drawing.values()]) + "\n" * bool(file))
    if html:
        html.write_text(html_page(answers), encoding="utf-8")
