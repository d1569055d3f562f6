"""The Python API. Each command of the command line is one call of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

from causegraph.errors import InputError
from causegraph.evaluation import accuracy
from causegraph.extraction.claims import Claim
from causegraph.graph import adaptations, export, user_query
from causegraph.graph.claims import claims
from causegraph.graph.connection import Connection, connection_to
from causegraph.graph.readiness import ready
from causegraph.graph.server import guide
from causegraph.graph.state import DEFAULT_ADAPTATION, Adaptation, Source
from causegraph.graph.stats import stats
from causegraph.graph.store import Store
from causegraph.keywords import (
    AdaptOptions,
    AnyAskOptions,
    AskOptions,
    ClickerExperimentOptions,
    ClickerOptions,
    CopaOptions,
    ExploreOptions,
    FilePath,
    OpenOptions,
    Questions,
    ScoringOptions,
    SourceNames,
    SourceOptions,
    TaggerOptions,
    Texts,
    only,
)
from causegraph.loaders.catalogue import STARTER
from causegraph.loaders.open_questions import open_questions
from causegraph.loaders.questions import questions_from
from causegraph.question import Question
from causegraph.reasoning import warming
from causegraph.reasoning.choosing import asking
from causegraph.reasoning.choosing.answer import Answer
from causegraph.reasoning.exploring.explorer import explore
from causegraph.reasoning.exploring.paths import CausalPath, paths
from causegraph.reasoning.exploring.related import Related, related
from causegraph.reasoning.exploring.why import Reason, why
from causegraph.reasoning.finding.results import OpenAnswer, Theme, Trace
from causegraph.results import Result, Results
from causegraph.text.language import language_code

if TYPE_CHECKING:
    import neo4j

    from causegraph.experiments.clicker.tables import Tables
    from causegraph.experiments.psg.experiment import Report
    from causegraph.extraction.tagger import Tagger
    from causegraph.graph.adaptations import Adapted
    from causegraph.graph.loaded import Loaded
    from causegraph.reasoning.choosing.model import Model


def _several(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    found = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not found:
        raise InputError("No file was named. Give at least one.")
    return found


class KnowledgeBase:
    """A causal graph and the scorers that read it. Make one with `connect`; threads may share it."""

    def __init__(self, connection: Connection) -> None:
        self._store = Store(connection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server goes on running, and a caller's driver stays open."""
        self._store.connection.close()

    def _reading(self) -> Store:
        return ready(self._store)

    # Answering

    @overload
    def ask(
        self, premise: str, choices: None = None, *, asks_for: str | None = None, **options: Unpack[OpenOptions]
    ) -> OpenAnswer: ...

    @overload
    def ask(
        self, premise: str, choices: Sequence[str], *, asks_for: str | None = None, **options: Unpack[AskOptions]
    ) -> Answer: ...

    def ask(
        self,
        premise: str,
        choices: Sequence[str] | None = None,
        *,
        asks_for: str | None = None,
        **options: Unpack[AnyAskOptions],
    ) -> Answer | OpenAnswer:
        """With no choices, the premise's "cause" or "effect" in the documents' words. "Why ..?" asks for a cause.

        With choices, the likeliest of them. Without `asks_for`, the premise is then any commonsense question.
        """
        if choices is None:
            return self.ask_open([premise], asks_for=asks_for, **only(OpenOptions, options, "with no choices"))[0]
        return self.ask_many([Question(premise, choices, asks_for)], **only(AskOptions, options, "with choices"))[0]

    def ask_open(
        self,
        questions: FilePath | Iterable[str | Mapping[str, Any]],
        *,
        asks_for: str | None = None,
        encoding: str = "utf-8",
        **options: Unpack[OpenOptions],
    ) -> Results[OpenAnswer]:
        """Answer a file of questions with no choices, or texts, or records with `premise` and `question`."""
        from causegraph.reasoning.finding.answering import ask_open

        return Results(
            [ask_open(self._reading(), *each, **options) for each in open_questions(questions, asks_for, encoding)]
        )

    def trace(
        self,
        text: str,
        *,
        effect: bool = False,
        asks_for: str | None = None,
        depth: int = 5,
        document: FilePath | None = None,
        source: SourceNames = None,
    ) -> Trace:
        """Follow claims from a symptom back to its root causes, or with `effect` forwards."""
        from causegraph.reasoning.finding.tracing import trace

        return trace(self._reading(), text, "effect" if effect else asks_for or "cause", depth, document, source)

    def themes(self, text: str | None = None, *, top: int = 10, source: SourceNames = None) -> Results[Theme]:
        """Causes that several documents name. With a text, those that are like it, or whose effects are."""
        from causegraph.reasoning.finding.themes import themes

        return themes(self._reading(), text, top, source)

    def ask_many(self, questions: Questions, **options: Unpack[AskOptions]) -> Results[Answer]:
        """Answer a file of questions, `Question`s or records such as a file has, with one query for all."""
        return Results(asking.answer(self._store, questions_from(questions), asking.Options.of(options)))

    def evaluate(
        self,
        path: FilePath,
        *,
        question_from: FilePath | None = None,
        asks_for: str | None = None,
        label_base: int | None = None,
        encoding: str = "utf-8",
        seed: int = 0,
        **options: Unpack[AskOptions],
    ) -> accuracy.Evaluation:
        """Accuracy on a labelled file. `question_from` is its English original, for the cause or effect field."""
        return accuracy.evaluate(
            self._store,
            path,
            asking.Options.of(options),
            question_from=question_from,
            asks_for=asks_for,
            label_base=label_base,
            encoding=encoding,
            seed=seed,
        )

    def warm_up(self, *, link: bool = False, **options: Unpack[ScoringOptions]) -> Self:
        """Start the server, compile the queries and load the models now, and not in a service's first request."""
        warming.warm_up(self._reading(), asking.Options.of({**options, "link": None}), link=link)
        return self

    # Exploring

    def effects(self, text: str, *, top: int = 10, **options: Unpack[ExploreOptions]) -> Results[Related]:
        """What follows from a word or a sentence."""
        return explore(self._reading(), partial(related, text=text, forward=True, top=top), **options)

    def causes(self, text: str, *, top: int = 10, **options: Unpack[ExploreOptions]) -> Results[Related]:
        """What leads to a word or a sentence."""
        return explore(self._reading(), partial(related, text=text, forward=False, top=top), **options)

    def paths(
        self, cause: str, effect: str, *, top: int = 5, hops: int = 3, **options: Unpack[ExploreOptions]
    ) -> Results[CausalPath]:
        """The strongest chains of up to `hops` edges, with each hop's evidence."""
        return explore(self._reading(), partial(paths, start=cause, end=effect, top=top, hops=hops), **options)

    def why(
        self,
        cause: str,
        effect: str,
        *,
        sentences: int | None = None,
        adaptation: str | None = None,
        lang: str | None = None,
        source: SourceNames = None,
        link_model: str | None = None,
    ) -> Results[Reason]:
        """Each pair's counts, sources and sentences; with `lang`, the native pairs that its adapted score came from."""
        read = partial(why, cause=cause, effect=effect, sentences=sentences)
        return explore(self._reading(), read, adaptation=adaptation, lang=lang, source=source, link_model=link_model)

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        /,
        *,
        write: bool = False,
        timeout: float | None = 60,
        **named: Any,
    ) -> list[dict[str, Any]]:
        """Run a query, read-only unless `write`. Parameters come by keyword or in a mapping."""
        return user_query.run(self._store, query, {**(parameters or {}), **named}, write=write, timeout=timeout)

    def browser_link(self, shown: Result | str | None = None) -> str:
        """Neo4j Browser's address, with a result's query or any other in its editor."""
        connection = self._reading().connection
        return guide.browser_link(
            connection.browser, connection.uri, shown.cypher if isinstance(shown, Result) else shown
        )

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`."""
        return user_query.py2neo_graph(self._reading().connection)

    # Sources

    def load(
        self,
        files: FilePath | Iterable[FilePath],
        *,
        format: str | None = None,
        cause_column: str | int | None = None,
        effect_column: str | int | None = None,
        count_column: str | int | None = None,
        encoding: str = "utf-8",
        skip_bad_lines: bool = False,
        accept_licence: bool = False,
        **target: Unpack[SourceOptions],
    ) -> Loaded:
        """Add files or public sources as one source."""
        from causegraph.graph.loading import Target
        from causegraph.graph.statements import load

        reading = {"skip_bad_lines": skip_bad_lines, "accept_licence": accept_licence}
        wanted = Target(**target)
        columns = {"cause": cause_column, "effect": effect_column, "count": count_column}
        return load(
            self._store, _several(files), wanted, given_format=format, encoding=encoding, columns=columns, **reading
        )

    def mine(
        self,
        texts: Texts,
        *,
        column: str | None = None,
        id_column: str | None = None,
        narrative: bool = False,
        cues: Sequence[str] = (),
        phrases: Sequence[str] = (),
        aliases: Mapping[str, str] | None = None,
        wording: FilePath | None = None,
        scheduler: str | None = None,
        encoding: str = "utf-8",
        skip_bad_lines: bool = False,
        update: bool = False,
        exclude: Sequence[str] = (),
        lang: str | None = None,
        extractor: str | None = None,
        tagger: FilePath | None = None,
        **target: Unpack[SourceOptions],
    ) -> Loaded:
        """Add the causal claims of a file, a folder, or an iterable of texts, `Path`s, (id, text) pairs or records."""
        from causegraph.graph.mining import mine
        from causegraph.graph.mining_settings import MiningSettings
        from causegraph.loaders.wording import rules_from

        rules = rules_from(cues, phrases, aliases or {}, wording, narrative=narrative)
        globs, folder = (exclude,) if isinstance(exclude, str) else tuple(exclude), str(tagger) if tagger else None
        settings = MiningSettings(column, id_column, encoding, skip_bad_lines, globs, lang, extractor, folder)
        return mine(self._store, texts, rules, settings, target, scheduler, update=update)

    def claims(self, *, document: FilePath | None = None, source: SourceNames = None) -> Results[Claim]:
        """The stored claims, in the order of their text. `document` is a name, or the end of a path."""
        return claims(self._reading(), document, source)

    def embed(self, source: SourceNames = None) -> list[Source]:
        """Make events and vectors for sources that lack them, from their stored sentences. Counts stay as they are."""
        from causegraph.graph.backfill import backfill

        return backfill(self._store, source)

    def sources(self) -> list[Source]:
        return list(self._reading().refresh().sources)

    def remove(self, name: str) -> Source:
        """Leave the graph as it would be without this source."""
        from causegraph.graph.sources import remove

        return remove(self._store, name)

    def stats(self) -> dict[str, Any]:
        """`edges` counts a pair once for each source that has it."""
        return stats(self._reading())

    def export(
        self,
        path: FilePath,
        *,
        format: str | None = None,
        source: str | Sequence[str] | None = None,
        lang: str | None = None,
        adaptation: str | None = None,
    ) -> int:
        """Write the pairs, or with `lang` the adapted graph or its "alignments", and return the number of rows."""
        return export.export(
            self._reading(), Path(path), format, source, language_code(lang) if lang else None, adaptation
        )

    # Adapting and training

    def adapt(self, lang: str, **options: Unpack[AdaptOptions]) -> Adapted:
        """Make a machine-English CausalNet for a language (PSG)."""
        from causegraph.training.psg.adapt import adapt
        from causegraph.training.psg.adapt_settings import AdaptSettings

        wanted = AdaptSettings(lang, **options)
        return adapt(self._reading(), wanted)

    def export_spans(self, path: FilePath, **options: Unpack[AdaptOptions]) -> int:
        """Write the spans of `corpus`, or the graph's own, for a translator outside. Returns the number of pairs."""
        from causegraph.training.psg.adapt import export_spans
        from causegraph.training.psg.adapt_settings import AdaptSettings

        options.setdefault("translator", "outside")
        return export_spans(self._reading(), Path(path), AdaptSettings("en", **options))

    def adaptations(self) -> list[Adaptation]:
        return list(self._reading().refresh().adaptations)

    def adaptation(self, lang: str) -> Adaptation | None:
        """The adaptation that a language uses by default."""
        return self._reading().refresh().adaptation(language_code(lang))

    def remove_adaptation(self, lang: str, name: str = DEFAULT_ADAPTATION) -> None:
        adaptations.remove(self._store, language_code(lang), name)

    def train_copa(self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Unpack[CopaOptions]) -> Model:
        """Train an adapter, and its fusion with this graph."""
        from causegraph.training.copa.train import train_copa

        return train_copa(self._reading(), Path(out), files=_several(files), **options)

    def train_clicker(
        self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Unpack[ClickerOptions]
    ) -> Model:
        """CLICKER's three steps. `files` may be empty beside `parallel`."""
        from causegraph.training.clicker.train import train_clicker

        return train_clicker(self._reading, Path(out), files=_several(files) if files else [], **options)

    def train_tagger(
        self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Unpack[TaggerOptions]
    ) -> Tagger:
        """Train the model that finds claims, on labelled sentences. It needs no server."""
        from causegraph.training.tagger.train import train_tagger

        return train_tagger(_several(files), Path(out), **options)

    def train_fusion(
        self,
        files: FilePath | Iterable[FilePath],
        out: FilePath,
        *,
        model: FilePath | None = None,
        encoding: str = "utf-8",
        label_base: int | None = None,
    ) -> Model:
        """Fit the fusion of `model` with this graph again, on questions that the model has not seen."""
        from causegraph.training.fusion import train_fusion

        return train_fusion(
            self._reading(), _several(files), Path(out), model=model, encoding=encoding, label_base=label_base
        )

    def export_probes(self, path: FilePath, *, count: int = 300, seed: int = 0) -> int:
        """Write probes of the Mickey corpus's kind from this graph, and return their number."""
        from causegraph.training.clicker.probes import graph_probes, write_probes

        write_probes(probes := graph_probes(self._reading(), count, seed), Path(path))
        return len(probes)

    def clicker_experiment(self, out: FilePath, **options: Unpack[ClickerExperimentOptions]) -> Tables:
        """CLICKER's Tables 1 and 2, written to a folder."""
        from causegraph.experiments.clicker.experiment import run

        return run(self._reading, Path(out), **options)

    def psg_experiment(
        self,
        out: FilePath,
        *,
        langs: Sequence[str] | None = None,
        plan: FilePath | None = None,
        source: Sequence[str] = (STARTER,),
        limit: int = 1000,
        link_model: str | None = None,
    ) -> Report:
        """PSG's Table 1 and Figures 3 to 6, written to a folder."""
        from causegraph.experiments.psg.experiment import run

        return run(self._reading(), Path(out), langs, plan, source, limit, link_model)


def connect(
    uri: str | None = None,
    auth: Any = None,
    *,
    database: str | None = None,
    driver: neo4j.Driver | None = None,
    home: FilePath | None = None,
    managed: bool = True,
) -> KnowledgeBase:
    """Connect through `driver`, to `uri`, to the server of `home`, to NEO4J_URI, or else to the default home's.

    A home's server starts at the first query, unless `managed` is False.
    """
    connection = connection_to(uri, auth, database, driver, home, managed)
    knowledge = KnowledgeBase(connection)
    if not (connection.server and managed):
        try:
            knowledge._store.refresh()
        except BaseException:
            knowledge.close()
            raise
    return knowledge
