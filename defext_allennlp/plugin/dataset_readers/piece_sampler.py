from collections.abc import Iterable

from allennlp.data import BatchSampler, Field, Instance
from allennlp.data.samplers import MaxTokensBatchSampler
from allennlp.data.samplers.bucket_batch_sampler import add_noise_to_value


@BatchSampler.register("word_piece_sampler")
class WordPieceSampler(MaxTokensBatchSampler):
    """
    A `max_tokens_sampler` that puts instances with a like number of word pieces together. Sorted
    by their words, a sixth of what a transformer reads of DEFT is padding.

    # Parameters

    max_tokens : `int`
        The most words in a batch, padding included.
    padding_noise : `float`, optional (default = `0.02`)
        Varies the batches from epoch to epoch.
    """

    def __init__(self, max_tokens: int, padding_noise: float = 0.02) -> None:
        super().__init__(max_tokens, padding_noise=padding_noise)

    def _argsort_by_padding(
        self, instances: Iterable[Instance]
    ) -> tuple[list[int], list[list[int]]]:
        fields = [instance["tokens"] for instance in instances]
        pieces = [add_noise_to_value(_count_pieces(field), self.padding_noise) for field in fields]
        order = sorted(range(len(fields)), key=pieces.__getitem__)
        return order, [[len(fields[index])] for index in order]


def _count_pieces(field: Field) -> int:
    """Another indexer's output may be longer, as the word pairs are, but costs little to pad."""
    lengths = field.get_padding_lengths().items()
    return max((size for key, size in lengths if key.endswith("piece_ids")), default=len(field))
