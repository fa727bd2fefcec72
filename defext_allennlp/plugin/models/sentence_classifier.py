from dataclasses import replace
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2VecEncoder, TokenEmbedder

from defext_allennlp.core.document import Document
from defext_allennlp.inference.windows import Window
from defext_allennlp.plugin.metrics.f1_measures import SentenceF1
from defext_allennlp.plugin.models.seen_labels import SeenLabels
from defext_allennlp.plugin.modules.layers import two_layers


@Model.register("definition_sentence_classifier")
class DefinitionSentenceClassifier(Model):
    """
    Does a sentence hold a definition? The systems of "Boosting BERT with Dependencies for
    Definition Extraction" (Singh et al. 2020). It goes with the `definition_sentences` reader.

    # Parameters

    transformer : `TokenEmbedder`
        A `windowed_transformer`, which reads the indexer named `transformer`.
    word_embedder : `TokenEmbedder`, optional
    graph_encoder : `Seq2VecEncoder`, optional
        Both or neither. They read the indexer named `words`, and their result is joined to CLS.
    hidden_dim : `int`, optional
        With it there are two linear layers before the logits, and without it one.
    dropout : `float`, optional (default = `0.1`)
    threshold : `float`, optional (default = `0.5`)
        The probability from which a sentence holds a definition.
    """

    default_predictor = "definition_extractor"

    def __init__(
        self,
        vocab: Vocabulary,
        transformer: TokenEmbedder,
        word_embedder: Optional[TokenEmbedder] = None,
        graph_encoder: Optional[Lazy[Seq2VecEncoder]] = None,
        hidden_dim: Optional[int] = None,
        dropout: float = 0.1,
        threshold: float = 0.5,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if (word_embedder is None) != (graph_encoder is None):
            raise ConfigurationError("Give both 'word_embedder' and 'graph_encoder', or neither.")
        self.threshold = threshold
        self.transformer = transformer
        self.word_embedder, self.graph_encoder = word_embedder, None
        if word_embedder and graph_encoder:
            word_dim = word_embedder.get_output_dim()
            self.graph_encoder = graph_encoder.construct(vocab=vocab, input_dim=word_dim)
        size = sum(part.get_output_dim() for part in (transformer, self.graph_encoder) if part)
        self.dropout = torch.nn.Dropout(dropout)
        self.head = two_layers(size, hidden_dim, 2) if hidden_dim else torch.nn.Linear(size, 2)
        self.seen_labels = SeenLabels()
        self._f1 = SentenceF1()

    def forward(
        self,
        tokens: TextFieldTensors,
        is_number: list[bool],
        window: list[Window],
        sentence_labels: Optional[torch.Tensor] = None,
    ) -> dict[str, Any]:
        """
        `sentence_labels` is (batch_size, 1), with -1 where nobody gave one. Returns `loss` and,
        outside training, `prediction`: each sentence as a `Document` with no spans.
        """
        pieces = tokens["transformer"]
        features = [self.transformer.summarize(pieces["piece_ids"], pieces["segment_lengths"])]
        if self.word_embedder and self.graph_encoder:
            words = dict(tokens["words"])
            pairs = words.pop("pairs")
            vectors = self.word_embedder(**words)
            features.append(self.graph_encoder(vectors, pieces["mask"], words["tokens"], pairs))
        # Shape: (batch_size, 2)
        logits = self.head(self.dropout(torch.cat(features, dim=1)))

        output: dict[str, Any] = {}
        if sentence_labels is not None and (self.training or (sentence_labels >= 0).any()):
            labels = sentence_labels[:, 0]
            loss = torch.nn.functional.cross_entropy(
                logits, labels, ignore_index=-1, reduction="sum"
            )
            output["loss"] = loss / len(labels)
        passages = [own.passage for own in window]
        if self.training:
            self.seen_labels(passages)
        else:
            rows = zip(passages, logits.softmax(dim=1)[:, 1].tolist(), is_number, strict=True)
            # A line number defines nothing, and training has seen none alone.
            output["prediction"] = [
                self._label(passage, 0.0 if number else chance) for passage, chance, number in rows
            ]
            if "loss" in output:
                self._f1(output["prediction"], passages)
        return output

    def _label(self, passage: Document, probability: float) -> Document:
        sentence = replace(
            passage.sentences[0],
            is_definition=probability >= self.threshold,
            probability=probability,
        )
        return replace(passage, sentences=(sentence,), spans=None, relations=None)

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        return {"prediction": output_dict["prediction"]}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training and reset:
            self.seen_labels.check_enough(has_tagger=False, has_classifier=True)
        return {} if self.training else self._f1.get_metric(reset)
