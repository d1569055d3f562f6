import json
import random
from dataclasses import replace

import numpy as np
import pytest

from causegraph import InputError, ModelError, Question
from causegraph.reasoning.model import load_model
from causegraph.training.copa import without
from causegraph.training.softmax import fit_choices
from tests.conftest import error, item, json_lines, output


def questions(size, seed):
    """The right choice says "good", which a head can learn and the graph cannot."""
    rng, found = random.Random(seed), []
    for number in range(size):
        label, filler = rng.randrange(2), f"{number} {rng.choice(['it', 'the', 'was'])}"
        choices = [f"{filler} good good", f"{filler} bad bad"][:: 1 - 2 * label]
        found.append(item(f"It was {seed}{number}.", *choices, rng.choice(["cause", "effect"]), label))
    return found


@pytest.fixture
def trained(weather, write, tiny_encoder, tmp_path):
    return weather.train_copa(
        write("train.jsonl", json_lines(questions(80, 1))), tmp_path / "model", encoder=tiny_encoder
    )


def test_fit_choices_finds_known_odds():
    features = [np.array([[1.0], [0.0], [0.0]])] * 8
    assert fit_choices(features, [0] * 6 + [1, 2], 0) == pytest.approx([np.log(6)], abs=1e-3)


def test_held_out_questions_go_with_their_mirrors():
    first, mirror, other = (
        Question("A.", ["x", "y"], "cause"),
        Question("B.", ["Y.", "X."], "cause"),
        Question("C.", ["x", "z"], "cause"),
    )
    assert without([first, mirror, other], [Question("a", ["y", "x"], "cause")]) == [other]


def test_a_trained_head_answers_new_questions(trained, write, tmp_path):
    assert trained.training["files"][0]["cross_validation"] > 0.9
    held_out = write("dev.jsonl", json_lines(questions(20, 2)))
    [result] = output("eval", held_out, "--scorer", "xlmr", "--model", tmp_path / "model", "--json")
    assert result["accuracy"] > 0.9 and f"model:{trained.checksum}" in result["signature"]


def test_the_answer_says_when_the_model_overrules_the_graph(weather, trained, tmp_path):
    def ask(graph_weight):
        replace(trained, fusion=(1, graph_weight)).save(tmp_path / "other")
        return weather.ask(
            "rain", ["wet bad bad", "dry good good", "bad bad"], asks_for="effect", model=tmp_path / "other"
        )

    weak, strong = ask(0.001), ask(100)
    assert (weak.choice, weak.graph_choice, weak.overruled) == (1, 0, True) and "overrules the graph" in str(weak)
    assert (strong.choice, strong.model_choice, strong.overruled) == (0, 1, False)


def test_fusion_learns_to_trust_a_graph_that_knows_better(weather, trained, write, tmp_path):
    known = [item(f"rain {n}", "wet bad", "dry good") for n in range(20)] + [
        item(f"sun {n}", "wet bad", "dry good", label=1) for n in range(20)
    ]
    path = write("own.jsonl", json_lines(known))
    fitted = weather.train_fusion(path, tmp_path / "fused", model=tmp_path / "model")
    assert fitted.fusion[1] > trained.fusion[1]
    assert weather.evaluate(path, model=tmp_path / "fused", asks_for="effect").accuracy == 1


def test_text_too_long_for_the_model_is_refused(weather, trained, tmp_path):
    with pytest.raises(InputError, match="the model takes 128"):
        weather.ask("rain " * 200, ["a", "b"], asks_for="effect", model=tmp_path / "model")


def test_test_sets_are_refused(kb, write, tmp_path):
    with pytest.raises(InputError, match="test set"):
        kb.train_copa(write("copa-test.jsonl", json_lines(questions(9, 0))), tmp_path / "model")


def test_a_model_that_cannot_be_downloaded_or_is_newer(weather, tmp_path):
    replace(load_model(), encoder="nobody/nothing").save(tmp_path)
    said = error("ask", "a", "-c", "b", "-c", "c", "--cause", "--model", tmp_path, HF_HUB_OFFLINE=1)
    assert "nobody/nothing" in said and "cannot be downloaded" in said and "--scorer graph" in said
    (tmp_path / "causegraph.json").write_text(json.dumps({"format": 2, "kind": "head"}))
    with pytest.raises(ModelError, match="Upgrade"):
        load_model(tmp_path)
