"""Open answers, traces and themes as they print."""

import textwrap
from collections.abc import Iterator, Sequence

from causegraph.extraction.claims import LOADED, Claim
from causegraph.reasoning.finding.results import Nearest, OpenAnswer, Step, Theme, Trace

_WIDTH = 110
_EVIDENCE = 3  # claims for each answer


def place(claim: Claim) -> str:
    return (
        f"{claim.document}:{claim.location}"
        if claim.unit == "line"
        else f"{claim.document}, {claim.unit} {claim.location}"
    )


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def _evidence(claims: Sequence[Claim], indent: str) -> Iterator[str]:
    distinct = list({(place(claim), claim.sentence): claim for claim in claims}.values())
    for claim in distinct[:_EVIDENCE]:
        yield from _wrapped(claim.sentence if claim.extractor == LOADED else f'"{claim.sentence}"', indent)
        yield f"{indent}{place(claim)}"
    if rest := distinct[_EVIDENCE:]:
        yield f"{indent}and {len(rest)} more in: {', '.join(dict.fromkeys(each.document for each in rest))}"


def silence(asks_for: str) -> str:
    return f"Nothing in the graph says what {'caused this' if asks_for == 'cause' else 'follows from this'}."


def _unanswered(asks_for: str, nearest: Sequence[Nearest]) -> str:
    lines = [f"  {each.document}  {textwrap.shorten(each.text, 80, placeholder=' ..')}" for each in nearest]
    return "\n".join([silence(asks_for) + " The nearest documents:" * bool(nearest), *lines])


def open_answer(answer: OpenAnswer) -> str:
    lines = [answer.question]
    for at, each in enumerate(answer.answers, 1):
        lines += [f"{at}. {each.text}  (score {each.score:.2f})", *_evidence(each.evidence, " " * 5)]
    return "\n".join(lines if answer.answers else [*lines, _unanswered(answer.asks_for, answer.nearest)])


def joined(step: Step) -> str:
    return f'joined: takes "{step.same_as}" for the step above (similarity {step.similarity:.2f})'


def _steps(steps: Sequence[Step], arrow: str, indent: str) -> Iterator[str]:
    for at, step in enumerate(steps, 1):
        below = indent + ("   " if at == len(steps) else "│  ")
        yield f"{indent}{'└' if at == len(steps) else '├'}─ {arrow} {step.text}{'  (see above)' * step.repeated}"
        if step.same_as:
            yield f"{below}  {joined(step)}"
        yield from _evidence(step.evidence, below + "  ")
        yield from _steps(step.steps, arrow, below)


def trace(found: Trace) -> str:
    if found.text is None:
        return _unanswered(found.asks_for, found.nearest)
    return "\n".join([found.text, *_steps(found.steps, "because:" if found.asks_for == "cause" else "so:", "")])


def theme(found: Theme) -> str:
    firsts = {claim.document: claim for claim in reversed(found.evidence)}
    lines = (f"  {place(firsts[name])}  {firsts[name].cause}" for name in found.documents)
    return "\n".join([f"{found.text}  ({len(found.documents)} documents)", *lines])
