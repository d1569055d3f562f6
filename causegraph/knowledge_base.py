"""The Python API. Each command of the command line is one call of it."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from causegraph.errors import InputError
from causegraph.graph import adaptations, export, user_query
from causegraph.graph.connection import Connection
from causegraph.graph.server import guide
from causegraph.graph.server.managed import ManagedServer
from causegraph.graph.state import DEFAULT_ADAPTATION, Adaptation, Source, State
from causegraph.graph.store import FORMAT, Store
from causegraph.loaders.catalogue import STARTER
from causegraph.loaders.questions import Question, question_from, read_questions
from causegraph.progress import log
from causegraph.reasoning import asking, evaluation
from causegraph.reasoning.answer import Answer
from causegraph.reasoning.explorer import Explorer
from causegraph.reasoning.links import linker
from causegraph.reasoning.paths import CausalPath, paths
from causegraph.reasoning.related import Related, related
from causegraph.reasoning.results import Result, Results, extra
from causegraph.reasoning.why import Reason, why
from causegraph.settings import settings
from causegraph.text.language import language_code, language_of_file, warn_if_unseen

if TYPE_CHECKING:
    import neo4j

    from causegraph.graph.loading import Loaded
    from causegraph.loaders.documents import Texts
    from causegraph.reasoning.model import Model
    from causegraph.training.clicker.tables import Tables
    from causegraph.training.psg.adapt import Adapted
    from causegraph.training.psg.experiment import Report

FilePath = str | PathLike[str]
T = TypeVar("T")


def _several(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    found = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not found:
        raise InputError("No file was named. Give at least one.")
    return found


class KnowledgeBase:
    """A causal graph and the scorers that read it. Make one with `connect`; threads may share it."""

    def __init__(self, connection: Connection) -> None:
        self._store = Store(connection)
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server goes on running, and a caller's driver stays open."""
        self._store.connection.close()

    def _reading(self) -> Store:
        """The store, after giving a managed home that has never been written to its starter graph."""
        store, connection = self._store, self._store.connection
        if connection.server and connection.may_start:
            with self._starting:
                if not connection.server.store or not (store.state.revision or store.refresh().revision):
                    log.info("Loading the starter graph (once)")
                    self.load(STARTER)
                elif not store.state.indexed:  # an import was interrupted at its last step
                    store.create_schema()
        return store

    # Answering

    def ask(self, premise: str, choices: Sequence[str], *, asks_for: str | None = None, **options: Any) -> Answer:
        """Which choice is the likelier "cause", or "effect", of the premise? The options are `asking.Options`.

        Without `asks_for`, the premise is any commonsense question.
        """
        return self.ask_many([Question(premise, choices, asks_for)], **options)[0]

    def ask_many(self, questions: FilePath | Iterable[Question | Mapping[str, Any]], **options: Any) -> Results[Answer]:
        """Answer a file of questions, `Question`s or records such as a file has, with one query for all."""
        return self._answer(self._questions(questions), self._options(options))

    def _answer(self, questions: Sequence[Question], options: asking.Options) -> Results[Answer]:
        store = self._reading() if asking.reads_graph(questions, options) else self._store
        return Results(asking.answer(store, questions, options))

    @staticmethod
    def _questions(questions: FilePath | Iterable[Any]) -> list[Question]:
        if isinstance(questions, str | PathLike):
            return read_questions(questions)
        found = [question_from(each) if isinstance(each, Mapping) else each for each in questions]
        return [each if isinstance(each, Question) else Question(*each) for each in found]

    def _options(self, options: dict[str, Any]) -> asking.Options:
        if options.get("translations") is not None:
            options = options | {"translations": self._questions(options["translations"])}
        return asking.Options(**options)

    def evaluate(
        self,
        path: FilePath,
        *,
        question_from: FilePath | None = None,
        asks_for: str | None = None,
        label_base: int | None = None,
        encoding: str = "utf-8",
        seed: int = 0,
        **options: Any,
    ) -> evaluation.Evaluation:
        """Accuracy on a labelled file. `question_from` is its English original, for the cause or effect field."""
        questions = read_questions(path, labelled=True, asks_for=asks_for, label_base=label_base, encoding=encoding)
        english = read_questions(question_from, labelled=True, encoding=encoding) if question_from else None
        questions = evaluation.with_directions(str(path), questions, english) if english or not asks_for else questions
        chosen = self._options(options | {"link": False})
        if chosen.scorer != "graph" and not (chosen.lang or chosen.translated):
            warn_if_unseen(language_of_file(str(path)))
        answers = self._answer(questions, chosen)
        state = self._store.state if asking.reads_graph(questions, chosen) else None
        return evaluation.evaluation(str(path), answers, evaluation.signature(state, chosen, questions, seed), seed)

    def warm_up(self, *, link: bool = False, **options: Any) -> Self:
        """Start the server, compile the queries and load the models now, and not in a service's first request."""
        self.ask("It rained.", ["The street was wet.", "The sun shone."], asks_for="effect", **options)
        store = self._reading()
        for name in store.connection.read("read/common_terms", limit=1)[0]["names"]:
            self.effects(name), self.causes(name), self.paths(name, name)
            if link:
                linker(store, store.state, options.get("link_model"))
        return self

    # Exploring

    def _explore(
        self,
        explore: Callable[[Explorer], T],
        adaptation: str | None = "none",
        *,
        lang: str | None = None,
        source: str | Sequence[str] | None = None,
        link_model: str | None = None,
    ) -> T:
        store, code = self._reading(), language_code(lang) if lang else None
        return store.consistent(
            lambda state: explore(
                Explorer(store, state.narrowed(source), code, link_model, state.adaptation(code, adaptation))
            )
        )

    def effects(self, text: str, *, top: int = 10, **options: Any) -> Results[Related]:
        """What follows from a word or a sentence. The options are `lang`, `source` and `link_model`."""
        return self._explore(lambda explorer: related(explorer, text, forward=True, top=top), **options)

    def causes(self, text: str, *, top: int = 10, **options: Any) -> Results[Related]:
        """What leads to a word or a sentence. The options are those of `effects`."""
        return self._explore(lambda explorer: related(explorer, text, forward=False, top=top), **options)

    def paths(self, cause: str, effect: str, *, top: int = 5, hops: int = 3, **options: Any) -> Results[CausalPath]:
        """The strongest chains of up to `hops` edges, with each hop's evidence."""
        return self._explore(lambda explorer: paths(explorer, cause, effect, top=top, hops=hops), **options)

    def why(
        self, cause: str, effect: str, *, sentences: int | None = None, adaptation: str | None = None, **options: Any
    ) -> Results[Reason]:
        """Each pair's counts, sources and sentences; with `lang`, the native pairs that its adapted score came from."""
        return self._explore(lambda explorer: why(explorer, cause, effect, sentences=sentences), adaptation, **options)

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
        store = self._store if write else self._reading()
        if write:  # or what the user writes under our labels would look like someone else's database
            store.create_schema()
        return user_query.run(store.connection, query, {**(parameters or {}), **named}, write=write, timeout=timeout)

    def browser_link(self, shown: Result | str | None = None) -> str:
        """Neo4j Browser's address, with a result's query or any other in its editor."""
        connection = self._reading().connection
        return guide.browser_link(
            connection.browser, connection.uri, shown.cypher if isinstance(shown, Result) else shown
        )

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`."""
        connection = self._reading().connection
        if not connection.uri:
            raise InputError("py2neo cannot share a driver. Connect with a URI and auth instead.")
        return extra("py2neo", "py2neo").Graph(connection.uri, auth=connection.auth, name=connection.database)

    # Sources

    def load(
        self,
        files: FilePath | Iterable[FilePath],
        *,
        format: str | None = None,
        encoding: str = "utf-8",
        skip_bad_lines: bool = False,
        accept_licence: bool = False,
        **target: Any,
    ) -> Loaded:
        """Add files or public sources as one source. Also takes `name`, `weight`, `replace`, `licence`, `importer`."""
        from causegraph.graph import loading

        reading = {"skip_bad_lines": skip_bad_lines, "accept_licence": accept_licence}
        wanted = loading.Target(**target)
        return loading.load(self._store, _several(files), wanted, given_format=format, encoding=encoding, **reading)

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
        **target: Any,
    ) -> Loaded:
        """Add the causal claims of a file, a folder, or an iterable of texts, `Path`s, (id, text) pairs or records."""
        from causegraph.graph import loading
        from causegraph.loaders.documents import Corpus
        from causegraph.loaders.wording import rules_from

        corpus = Corpus(texts, column, id_column, encoding, skip_bad_lines)
        rules = rules_from(cues, phrases, aliases or {}, wording, narrative=narrative)
        return loading.mine(self._store, corpus, rules, loading.Target(**target), scheduler)

    def sources(self) -> list[Source]:
        return list(self._reading().refresh().sources)

    def remove(self, name: str) -> Source:
        """Leave the graph as it would be without this source."""
        from causegraph.graph.sources import remove

        return remove(self._store, name)

    def stats(self) -> dict[str, Any]:
        """`edges` counts a pair once for each source that has it."""
        store = self._reading()

        def read(state: State) -> dict[str, Any]:
            return {
                "format": FORMAT,
                "terms": store.connection.read("read/count_terms")[0]["terms"],
                "edges": sum(source.edges for source in state.sources),
                "evidence": sum(source.evidence for source in state.sources),
                "sources": [source.name for source in state.sources],
                "adaptations": [f"{each.lang}/{each.name}" for each in state.adaptations],
            }

        return store.consistent(read)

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

    def adapt(self, lang: str, **request: Any) -> Adapted:
        """Make a machine-English CausalNet for a language (PSG). The arguments are those of `psg.adapt.Request`."""
        from causegraph.training.psg.adapt import Request, adapt

        wanted = Request(lang, **request)
        return adapt(self._reading(), wanted)

    def export_spans(self, path: FilePath, *, corpus: Texts, **request: Any) -> int:
        """Write a corpus's causal spans by id, for a translator outside. Returns the number of span pairs."""
        from causegraph.training.psg.adapt import Request, chosen_spans
        from causegraph.training.psg.corpus import export_spans

        pairs = chosen_spans(self._reading().refresh(), Request("en", corpus=corpus, **request), Counter())
        export_spans(pairs, Path(path))
        return len(pairs)

    def adaptations(self) -> list[Adaptation]:
        return list(self._reading().refresh().adaptations)

    def adaptation(self, lang: str) -> Adaptation | None:
        """The adaptation that a language uses by default."""
        return self._reading().refresh().adaptation(language_code(lang))

    def remove_adaptation(self, lang: str, name: str = DEFAULT_ADAPTATION) -> None:
        adaptations.remove(self._store, language_code(lang), name)

    def train_copa(self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Any) -> Model:
        """Train an adapter, and its fusion with this graph. The options are the command's (`copa.train.Request`)."""
        from causegraph.training.copa.train import train_copa

        return train_copa(self._reading(), Path(out), files=_several(files), **options)

    def train_clicker(self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Any) -> Model:
        """CLICKER's three steps. `files` may be empty beside `parallel`; the options are the command's (`Syllabus`)."""
        from causegraph.training.clicker.train import train_clicker

        return train_clicker(self._reading, Path(out), files=_several(files) if files else [], **options)

    def train_fusion(self, files: FilePath | Iterable[FilePath], out: FilePath, **options: Any) -> Model:
        """Fit the fusion of `model` with this graph again, on questions that the model has not seen."""
        from causegraph.training.fusion import train_fusion

        return train_fusion(self._reading(), _several(files), Path(out), **options)

    def export_probes(self, path: FilePath, *, count: int = 300, seed: int = 0) -> int:
        """Write probes of the Mickey corpus's kind from this graph, and return their number."""
        from causegraph.training.clicker.probes import graph_probes, write_probes

        write_probes(probes := graph_probes(self._reading(), count, seed), Path(path))
        return len(probes)

    def clicker_experiment(self, out: FilePath, **options: Any) -> Tables:
        """CLICKER's Tables 1 and 2, written to a folder. The options are those of `clicker.experiment.Plan`."""
        from causegraph.training.clicker.experiment import run

        return run(self._reading, Path(out), **options)

    def psg_experiment(self, out: FilePath, **options: Any) -> Report:
        """PSG's Table 1 and Figures 3 to 6, written to a folder."""
        from causegraph.training.psg.experiment import run

        return run(self._reading(), Path(out), **options)


def connection_to(
    uri: str | None = None,
    auth: Any = None,
    database: str | None = None,
    driver: neo4j.Driver | None = None,
    home: FilePath | None = None,
    managed: bool = True,
) -> Connection:
    if (uri is not None) + (driver is not None) + (home is not None) > 1:
        raise InputError("Give only one of uri, driver and home.")
    config = settings()
    if driver is None and home is None:
        uri = uri or config.uri
    if not (uri or driver):
        return Connection(server=ManagedServer(home), may_start=managed)
    auth = auth or (config.password and (config.username, config.password))
    return Connection(uri=uri, auth=auth, driver=driver, database=database or config.database)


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
