import json
import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.domains import domain
from causegraph import CauseGraphWarning, InputError, ModelError, Question
from causegraph.reasoning.choosing.model import load_model
from causegraph.training import loop
from causegraph.training.copa.adapter import CausalScorer
from causegraph.training.questions import without
from causegraph.training.softmax import fit_choices
from tests.conftest import error, in_process, item, json_lines


def questions(size, seed):
    """The right choice says "good", which a head can learn and the graph cannot."""
    rng, found = random.Random(seed), []
    for number in range(size):
        label, filler = rng.randrange(2), f"{seed}{number} {rng.choice(['it', 'the', 'was'])}"
        choices = [f"{filler} good good", f"{filler} bad bad"][:: 1 - 2 * label]
        found.append(item(f"It was {seed}{number}.", *choices, rng.choice(["cause", "effect"]), label))
    return found


@pytest.fixture
def train(weather, write, tiny_encoder, tmp_path):
    def trained(name="model", **options):
        path = write("train.jsonl", json_lines(questions(80, 1)))
        return weather.train_copa(path, tmp_path / name, encoder=tiny_encoder, **options)

    return trained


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


@pytest.mark.parametrize("method", ["frozen", "lora", pytest.param("full", marks=pytest.mark.long)])
def test_a_trained_model_answers_new_questions_from_wherever_its_folder_goes(train, write, tmp_path, method):
    model = train(method=method, batch=16, epochs=2)
    assert model.training["files"][0]["cross_validation"] > 0.9 and (model.adapter is not None) == (method == "lora")
    moved, held_out = (tmp_path / "model").rename(tmp_path / "moved"), write("dev.jsonl", json_lines(questions(20, 2)))
    [result] = in_process("eval", held_out, "--scorer", "xlmr", "--model", moved, "--json")
    assert result["accuracy"] > 0.9 and f"model:{model.checksum}" in result["signature"]


def test_the_merged_adapter_scores_as_in_training_and_as_peft_loads_it(train, tiny_encoder, tmp_path, monkeypatch):
    import peft
    import torch
    from transformers import AutoModel

    from causegraph.models.subwords import subwords
    from causegraph.reasoning.choosing.inputs import causal_inputs

    monkeypatch.setenv("CAUSEGRAPH_PRECISION", "float32")
    model, question = train(rate=0.02, layers=[2, 3], first_layer=2), Question("rain", ["good", "it was bad"], "cause")
    adapted = peft.PeftModel.from_pretrained(AutoModel.from_pretrained(tiny_encoder), tmp_path / "model")
    expected = []
    for ids in causal_inputs(subwords(tiny_encoder), question):
        states = adapted(torch.tensor([ids]), output_hidden_states=True).hidden_states
        expected.append(model.sharpness * torch.cat(states[2:], -1)[0].mean(0).detach().numpy() @ model.head["weight"])
    assert model.scores([question])[0] == pytest.approx(expected, rel=1e-3, abs=1e-3)
    assert replace(model, adapter=None).scores([question])[0] != pytest.approx(expected, rel=1e-3, abs=1e-3)


@pytest.mark.long
def test_an_interrupted_run_ends_with_the_weights_of_a_whole_one(train, tmp_path, monkeypatch):
    whole, calls, losses = train("whole", rate=0.01), [], CausalScorer.losses

    def counted(self, batch):
        calls.append(batch)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return losses(self, batch)

    monkeypatch.setattr(CausalScorer, "losses", counted)
    monkeypatch.setattr(loop.Trainer, "_is_time_to_save", lambda _: True)
    with pytest.raises(KeyboardInterrupt):
        train(rate=0.01)
    assert (tmp_path / "model" / loop.RESUME).exists()
    assert train(rate=0.01).checksum == whole.checksum and len(calls) == whole.training["steps"] + 1
    assert (tmp_path / "model/curves.csv").read_text() == (tmp_path / "whole/curves.csv").read_text()
    assert not (tmp_path / "model" / loop.RESUME).exists()


@pytest.mark.long
def test_a_teacher_translations_and_a_first_stage(train, write, tmp_path):
    train("teacher", method="frozen")
    before = write("first.jsonl", json_lines(questions(16, 3)))
    shout = lambda texts, *_: [text.upper() for text in texts]  # noqa: E731
    model = train(teacher=tmp_path / "teacher", before=[before], translate=["de"], translator=shout, epochs=1)
    assert model.training["steps"] == 1 + -(-2 * 68 // 16)
    assert (tmp_path / "model/curves.csv").read_text().splitlines()[0].endswith("cross-entropy,teacher")


def test_a_run_at_chance_says_so(weather, write, tiny_encoder, tmp_path):
    rng = random.Random(0)
    noise = write("noise.jsonl", json_lines([each | {"label": rng.randrange(2)} for each in questions(200, 1)]))
    with pytest.warns(CauseGraphWarning, match="stayed at chance"):
        assert weather.train_copa(noise, tmp_path / "model", encoder=tiny_encoder, epochs=1).training["at_chance"]


def test_the_answer_says_when_the_model_overrules_the_graph(weather, train, tmp_path):
    trained = train(method="frozen")

    def ask(graph_weight, **options):
        replace(trained, fusion={"model": 1, "graph": graph_weight}).save(tmp_path / str(graph_weight))
        choices = ["wet bad bad", "dry good good", "bad bad"]
        return weather.ask("rain", choices, asks_for="effect", model=tmp_path / str(graph_weight), **options)

    weak, strong = ask(0.001), ask(100)
    assert (weak.choice, weak.graph_choice, weak.overruled) == (1, 0, True) and "overrules the graph" in str(weak)
    assert (strong.choice, strong.model_choice, strong.overruled) == (0, 1, False)


@pytest.mark.long
def test_fusion_learns_to_distrust_a_source_that_is_wrong(weather, train, write, tmp_path):
    trained = train(method="frozen")
    path = write("own.jsonl", json_lines([item(f"rain {n}", "wet bad", "dry good", label=1) for n in range(40)]))
    before = weather.evaluate(path, model=tmp_path / "model", asks_for="effect").accuracy
    fitted = weather.train_fusion(path, tmp_path / "fused", model=tmp_path / "model")
    assert fitted.fusion["own"] < trained.fusion["own"]
    assert (before, weather.evaluate(path, model=tmp_path / "fused", asks_for="effect").accuracy) == (0, 1)


@pytest.mark.long
@pytest.mark.parametrize("kind", ["coined", "everyday"])
def test_a_users_own_facts_outvote_the_shipped_model(kb, kind):
    texts, kinds = domain(kind, 16, seed=7)
    asked = kinds["same words"]
    kb.mine(texts, name="plant")
    answers = kb.ask_many(asked)
    assert sum(answer.choice == answer.question.label for answer in answers) >= 0.9 * len(asked)
    assert any(answer.model_choice != answer.choice for answer in answers) and answers[0].own_source == "plant"


def test_one_pair_of_words_in_a_long_question_is_not_trusted(weather, train, tmp_path):
    train(method="frozen")
    long = "Rain fell on the old farm house all night.", ["The wet farmer sold his horse and cart.", "He slept."]
    for question, source in (long, None), (("It rained.", ["It was wet.", "He slept."]), "weather"):
        assert weather.ask(*question, asks_for="effect", model=tmp_path / "model").own_source == source


def test_text_too_long_for_the_model_is_refused(weather, train, tmp_path):
    train(method="frozen")
    with pytest.raises(InputError, match="the model takes 128"):
        weather.ask("rain " * 200, ["a", "b"], asks_for="effect", model=tmp_path / "model")


def test_test_sets_are_refused(kb, write, tiny_encoder, tmp_path):
    with pytest.raises(InputError, match="test set"):
        kb.train_copa(write("copa-test.jsonl", json_lines(questions(9, 0))), tmp_path / "model", encoder=tiny_encoder)


def test_a_model_that_cannot_be_downloaded_or_is_newer(weather, tmp_path):
    replace(load_model(), encoder="nobody/nothing").save(tmp_path)
    said = error("ask", "a", "-c", "b", "-c", "c", "--cause", "--model", tmp_path, HF_HUB_OFFLINE=1)
    assert "nobody/nothing" in said and "cannot be downloaded" in said and "--scorer graph" in said
    (tmp_path / "causegraph.json").write_text(json.dumps({"format": 2, "kind": "copa"}))
    with pytest.raises(ModelError, match="Upgrade"):
        load_model(tmp_path)


def test_a_model_is_trained_on_from_its_own_weights(train, weather, write, tmp_path):
    first, path = train(rate=0.02, rank=4), write("more.jsonl", json_lines(questions(40, 4)))
    same = weather.train_copa(path, tmp_path / "next", model=tmp_path / "model", rate=1e-9, epochs=1)
    assert same.layers == first.layers and same.training["model"] == "model"
    for name, matrix in first.adapter.matrices.items():
        assert matrix.any() and same.adapter.matrices[name] == pytest.approx(matrix, abs=1e-6)
    assert np.corrcoef(same.head["weight"], first.head["weight"])[0, 1] > 0.999
    for name, value in {"layers": [1], "rank": 2}.items():
        with pytest.raises(InputError, match=f"has its own `{name}=`"):
            weather.train_copa(path, tmp_path / "next", model=tmp_path / "model", **{name: value})


def test_disagreement_is_the_divergence_both_ways():
    import torch

    from causegraph.training.copa.adapter import disagreement

    rows = torch.tensor([[0.5, 0.5], [0.8, 0.2], [0.5, 0.5]]).log()
    assert disagreement(rows[:2]) == pytest.approx(0.3 * np.log(4)) == 2 * disagreement(rows).item()
    assert disagreement(rows[:1]) == 0


@pytest.mark.long
def test_consistency_keeps_a_question_and_its_translation_in_one_step(train, tmp_path):
    model = train(translate=["de"], translator=lambda texts, *_: [*map(str.upper, texts)], consistency=1.0, epochs=1)
    assert model.training["steps"] == -(-68 // 16) and "consistency" in (tmp_path / "model/curves.csv").read_text()
    with pytest.raises(InputError, match="`translate=` beside it"):
        train(consistency=1.0)
