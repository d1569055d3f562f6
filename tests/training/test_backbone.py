"""The encoder in training gives the states and gradients of transformers' own."""

import pytest
import torch

from causegraph.models import pretrained
from causegraph.training import backbone, int8
from causegraph.training.recipe import recipe

TEXTS = [(0, 9, 8, 7, 6, 5, 2), (0, 5, 2), (0, 7, 7, 9, 2), (0, 5, 2)]


def relative(found, wanted):
    return float((found - wanted).norm() / wanted.norm())


@pytest.mark.parametrize("at_once", [3, 600])
def test_a_text_has_its_own_states_among_texts_of_other_lengths(tiny_encoder, monkeypatch, at_once):
    monkeypatch.setattr(backbone, "_CPU_TOKENS", at_once)
    plan = recipe("clicker", encoder=tiny_encoder, method="full")
    plain = pretrained.load_weights(plan.encoder, "AutoModel", add_pooling_layer=False)
    with torch.no_grad():
        states, mask = backbone.Backbone(plan).eval()(TEXTS)
        for own, real, ids in zip(states, mask, TEXTS, strict=True):
            assert relative(own[real], plain(torch.tensor([ids])).last_hidden_state[0]) < 1e-5
            assert not own[~real].any()


@pytest.mark.skipif(not int8.is_faster(), reason="needs a CPU with VNNI")
def test_int8_products_and_gradients_survive_outlier_channels():
    import peft

    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(64, 128), torch.nn.Linear(128, 32))
    peft.inject_adapter_in_model(
        peft.LoraConfig(r=4, lora_alpha=8, target_modules=["0"], init_lora_weights=False), layers
    )
    values, wanted = torch.randn(3, 5, 64), torch.randn(3, 5, 32)
    values[..., 7] *= 100
    values[0, 0] = wanted[1, 1] = 0
    learnt = [values.requires_grad_(), *(each for each in layers.parameters() if each.requires_grad)]

    def run():
        product = layers(values)
        return product.detach(), *torch.autograd.grad((product * wanted).sum(), learnt)

    exact = run()
    int8.speed_up(layers)
    errors = [relative(*pair) for pair in zip(run(), exact, strict=True)]
    assert len(errors) == 4 and all(0 < each < 0.02 for each in errors)
