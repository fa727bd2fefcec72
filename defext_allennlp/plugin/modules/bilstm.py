import torch
from allennlp.modules import Seq2SeqEncoder


@Seq2SeqEncoder.register("padded_bilstm")
class PaddedBiLstm(Seq2SeqEncoder):
    """
    Computes what a one-layer bidirectional `lstm` does, without packing the batch. On a CPU, the
    backward pass over a packed batch takes time quadratic in its length.

    # Parameters

    input_size : `int`
    hidden_size : `int`
        For each direction.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightwards = torch.nn.LSTM(input_size, hidden_size, batch_first=True)
        self.leftwards = torch.nn.LSTM(input_size, hidden_size, batch_first=True)

    def get_input_dim(self) -> int:
        return self.rightwards.input_size

    def get_output_dim(self) -> int:
        return 2 * self.rightwards.hidden_size

    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        # Reverses each row's tokens and leaves its padding last, where it affects nothing.
        positions = torch.arange(mask.size(1), device=mask.device)
        mirror = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - positions, positions)

        def reverse(vectors: torch.Tensor) -> torch.Tensor:
            return vectors.gather(1, mirror.unsqueeze(2).expand_as(vectors))

        both = [self.rightwards(inputs)[0], reverse(self.leftwards(reverse(inputs))[0])]
        return torch.cat(both, dim=2) * mask.unsqueeze(2)
