"""The shortcuts in the shared layers give what the plain forms give."""

import pytest
import torch
import torch.nn.functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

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
