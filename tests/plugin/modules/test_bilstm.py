import torch
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder

from defext_allennlp.plugin.modules.bilstm import PaddedBiLstm


def test_it_computes_what_the_packed_lstm_does():
    padded, packed = PaddedBiLstm(3, 4), LstmSeq2SeqEncoder(3, 4, bidirectional=True)
    leftwards = {f"{name}_reverse": value for name, value in padded.leftwards.state_dict().items()}
    packed._module.load_state_dict(padded.rightwards.state_dict() | leftwards)
    inputs, mask = torch.randn(3, 5, 3), torch.arange(5) < torch.tensor([[2], [5], [1]])
    torch.testing.assert_close(padded(inputs, mask), packed(inputs, mask))
