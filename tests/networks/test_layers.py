"""The shortcuts in the shared layers give what the plain forms give."""

import pytest
import torch
import torch.nn.functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from gistful.networks import layers
from gistful.networks.batches import PAD
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import AdditiveAttention, Dropout, RecurrentEncoder


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_the_output_layer_has_the_gradients_of_cross_entropy():
    generator, target = Generator(11), torch.randint(11, (3, 4))
    inputs = torch.randn(3, 4, 5).requires_grad_(), torch.randn(11, 5).requires_grad_()
    features, table = inputs
    weights = torch.randn(3, 4)
    ours = generator.log_likelihood(Output(features), table, target, target)
    plain = -F.cross_entropy(F.linear(*inputs, generator.bias).mT, target, reduction="none")
    torch.testing.assert_close(ours, plain)
    gradients = [
        torch.autograd.grad(each, (*inputs, generator.bias), weights) for each in (ours, plain)
    ]
    torch.testing.assert_close(*gradients)


def test_skipping_padding_changes_no_score_and_no_gradient():
    generator, full = Generator(11), torch.randint(11, (8, 12))
    present = torch.arange(12) < torch.randint(1, 9, (8, 1))
    inputs = torch.randn(8, 12, 5).requires_grad_(), torch.randn(11, 5).requires_grad_()
    features, table = inputs
    results = []
    for target in full, full.masked_fill(~present, PAD):
        scores = generator.log_likelihood(Output(features), table, full, target)[present]
        results.append((scores, *torch.autograd.grad(scores.sum(), inputs)))
    torch.testing.assert_close(*results)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_likeliest_of_many_tokens_are_those_of_topk_even_with_ties(dtype):
    features = torch.randn(6, 1, 8) * torch.tensor([0, 1, 1, 3, 30, 300])[:, None, None]
    features, table = features.to(dtype), torch.randn(1001, 8).to(dtype)
    generator, unused = Generator(1001, bias=False), torch.zeros(6, 1)
    log_probs, tokens = generator.likeliest(Output(features), table, unused, unused, 7)
    chances = F.linear(features[:, 0], table).softmax(-1).float()
    assert torch.equal(chances.gather(1, tokens), chances.topk(7).values)
    torch.testing.assert_close(log_probs.exp(), chances.topk(7).values)
    assert [len(set(row)) for row in tokens.tolist()] == [7] * 6


def test_additive_attention_is_the_same_a_few_prompts_at_a_time(monkeypatch):
    monkeypatch.setattr(layers, "_CACHE_BYTES", 1)
    attention = AdditiveAttention(4, 3, 8, coverage=True)
    given = torch.randn(6, 3), torch.randn(3, 5, 8), torch.randn(3, 5), torch.rand(6, 5)
    whole = attention(*given)
    with torch.no_grad():
        torch.testing.assert_close(attention(*given), whole)


def test_additive_attention_is_bahdanaus():
    attention, states, queries = AdditiveAttention(4, 3, 8), torch.randn(2, 5, 4), torch.randn(2, 3)
    ours = attention(queries, attention.keys(states), torch.zeros(2, 5))
    plain = (attention.key(states) + attention.query(queries)[:, None]).tanh() @ attention.score
    torch.testing.assert_close(ours.softmax(-1), plain.softmax(-1))


def test_the_recurrent_encoder_is_a_bidirectional_layer_over_packed_sequences():
    ours = RecurrentEncoder("lstm", 3, 8)
    plain = torch.nn.LSTM(3, 4, bidirectional=True, batch_first=True)
    back = {f"{name}_reverse": each for name, each in ours.backward.state_dict().items()}
    plain.load_state_dict(ours.onward.state_dict() | back)
    inputs, lengths = torch.randn(3, 6, 3), torch.tensor([6, 3, 1])
    mask = torch.arange(6) < lengths[:, None]
    states, final = ours(inputs, mask)
    packed, (last, _) = plain(pack_padded_sequence(inputs, lengths, batch_first=True))
    torch.testing.assert_close(states[mask], pad_packed_sequence(packed, batch_first=True)[0][mask])
    torch.testing.assert_close(final, torch.cat(list(last), -1))


def test_dropout_drops_its_share_everywhere_and_keeps_the_mean():
    dropout, ones = Dropout(0.25), torch.ones(20_000, 8)
    dropped = dropout(ones)
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.25] * 8, abs=0.015)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
    assert dropout.eval()(ones) is ones
