from allennlp.data import Instance
from allennlp.predictors import Predictor

from defext_allennlp.core.batching import map_in_batches
from defext_allennlp.core.pairs import Pair, with_pairs
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.pointer_inputs import WordWindow
from defext_allennlp.plugin.predictors.definition_extractor import DefinitionExtractorPredictor

_PIECES_PER_BATCH = 1000


@Predictor.register("definition_pointer")
class DefinitionPointerPredictor(PairFinder, DefinitionExtractorPredictor):
    """Takes the same lines as `definition_extractor`, and gives the same records."""

    def read_windows(self, windows: list[WordWindow]) -> list[list[Pair]]:
        outputs = map_in_batches(
            self._model.forward_on_instances,
            list(map(self._dataset_reader.text_to_instance, windows)),
            length=lambda instance: len(instance["piece_ids"]),
            budget=_PIECES_PER_BATCH,
        )
        return [output["pairs"] for output in outputs]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Record]:
        windows = [instance["window"].metadata for instance in instances]
        return [
            to_record(with_pairs(w.document, pairs, self.threshold).select(w.reach).cropped())
            for w, pairs in zip(windows, self.read_windows(windows), strict=True)
        ]
