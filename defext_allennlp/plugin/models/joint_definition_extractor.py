from dataclasses import dataclass, replace
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator

from defext_allennlp.core.bio import labels_of
from defext_allennlp.core.document import Document
from defext_allennlp.evaluation.label_map import LabelMap
from defext_allennlp.inference.decoding import CrfDecoder, classify, label_passages
from defext_allennlp.inference.windows import Window
from defext_allennlp.plugin.dataset_readers.tag_field import TAG_NAMESPACE
from defext_allennlp.plugin.metrics.evaluation import Evaluation
from defext_allennlp.plugin.metrics.mean_losses import MeanLosses
from defext_allennlp.plugin.models.seen_labels import SeenLabels
from defext_allennlp.plugin.modules.auxiliary_loss import AuxiliaryLoss, LabelledSentences
from defext_allennlp.plugin.modules.bio_crf import BioCrf
from defext_allennlp.plugin.modules.layout import Layout
from defext_allennlp.plugin.modules.relation_scorer import RelationScorer
from defext_allennlp.plugin.modules.sentence_classifier import SentenceClassifier


@dataclass
class Scores:
    # Shape: (batch_size, num_tokens, dim)
    encoded: torch.Tensor
    # Shapes: (num_sentences, longest_sentence, dim)
    semantic: torch.Tensor
    syntactic: torch.Tensor
    # Shape: (num_sentences, longest_sentence, num_tags)
    emissions: torch.Tensor
    # Shape: (num_sentences, 2)
    sentence_logits: Optional[torch.Tensor]


@Model.register("joint_definition_extractor")
class JointDefinitionExtractor(Model):
    """
    Tags terms and definitions, and classifies sentences, as in "A Joint Model for Definition
    Extraction with Syntactic Connection and Semantic Consistency" (Veyseh et al. 2020).

    Every part but the embedder and the CRF is optional, and is told its input size by the model.
    A head that training gave no labels has no say in predictions: without spans the model only
    classifies sentences, and without relations each span is linked to the nearest.

    # Parameters

    text_field_embedder : `TextFieldEmbedder`
    encoder : `Seq2SeqEncoder`, optional
        Reads the whole window. The paper's is a BiLSTM.
    gcn : `Seq2SeqEncoder`, optional
        Reads each sentence with its dependency `heads`. Without it, the classifier and the path
        loss read the encoder's vectors.
    sentence_classifier : `SentenceClassifier`, optional
        Eq. 2.
    dependency_path, direct_consistency, indirect_consistency, global_consistency : `AuxiliaryLoss`
        Eq. 3 to 6, each optional.
    relation_scorer : `RelationScorer`, optional
        Learns which spans are linked. Without it, the predictor links each to the nearest.
    tagging_weight : `float`, optional (default = `1.0`)
        The weight of Eq. 1, the CRF's loss.
    dropout : `float`, optional (default = `0.0`)
        Applied to the output of the embedder and of each encoder.
    threshold : `float`, optional (default = `0.5`)
        The probability from which a sentence holds a definition.
    label_bonus : `dict[str, float]`, optional
        Added in decoding to the log odds of each span with that label. It raises a rare label's
        recall.
    joint_decoding : `bool`, optional (default = `True`)
        Make a sentence's spans agree with its label. In the paper, the two are decided apart.
    scored_labels : `list[str]`, optional (default = all)
        The labels that the span and token metrics cover.
    """

    default_predictor = "definition_extractor"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Optional[Lazy[Seq2SeqEncoder]] = None,
        gcn: Optional[Lazy[Seq2SeqEncoder]] = None,
        sentence_classifier: Optional[Lazy[SentenceClassifier]] = None,
        dependency_path: Optional[Lazy[AuxiliaryLoss]] = None,
        direct_consistency: Optional[Lazy[AuxiliaryLoss]] = None,
        indirect_consistency: Optional[Lazy[AuxiliaryLoss]] = None,
        global_consistency: Optional[Lazy[AuxiliaryLoss]] = None,
        relation_scorer: Optional[Lazy[RelationScorer]] = None,
        tagging_weight: float = 1.0,
        dropout: float = 0.0,
        threshold: float = 0.5,
        label_bonus: Optional[dict[str, float]] = None,
        joint_decoding: bool = True,
        scored_labels: Optional[list[str]] = None,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.tags = [
            vocab.get_token_from_index(index, TAG_NAMESPACE)
            for index in range(vocab.get_vocab_size(TAG_NAMESPACE))
        ]
        self.labels = labels_of(self.tags)
        self.scored_labels = scored_labels or self.labels
        self.threshold = threshold
        self.joint_decoding = joint_decoding
        self.label_bonus = label_bonus or {}
        if unknown := set(self.label_bonus) - set(self.labels):
            raise ConfigurationError(f"'label_bonus' names labels that the model lacks: {unknown}")
        self.dropout = torch.nn.Dropout(dropout)

        self.text_field_embedder = text_field_embedder
        size = text_field_embedder.get_output_dim()
        self.encoder = encoder and encoder.construct(input_size=size, input_dim=size)
        semantic_dim = self.encoder.get_output_dim() if self.encoder else size
        self.gcn = gcn and gcn.construct(input_dim=semantic_dim)
        syntactic_dim = self.gcn.get_output_dim() if self.gcn else semantic_dim

        feature_dim = semantic_dim + (syntactic_dim if self.gcn else 0)
        self.tag_projection = torch.nn.Linear(feature_dim, len(self.tags))
        self.crf = BioCrf(self.tags)
        self.sentence_classifier = sentence_classifier and sentence_classifier.construct(
            input_dim=syntactic_dim
        )
        self.relation_scorer = relation_scorer and relation_scorer.construct(
            input_dim=semantic_dim, labels=self.labels
        )
        losses = {
            "dependency_path": dependency_path,
            "direct_consistency": direct_consistency,
            "indirect_consistency": indirect_consistency,
            "global_consistency": global_consistency,
        }
        self.auxiliary_losses = torch.nn.ModuleDict(
            {
                name: loss.construct(semantic_dim=semantic_dim, syntactic_dim=syntactic_dim)
                for name, loss in losses.items()
                if loss
            }
        )

        parts = {
            "sentence": self.sentence_classifier,
            "relation": self.relation_scorer,
            **self.auxiliary_losses,
        }
        self._weights = {"tagging": tagging_weight} | {n: p.weight for n, p in parts.items() if p}
        self.seen_labels = SeenLabels()
        self._mean_losses = MeanLosses(self._weights)
        self._evaluation = Evaluation(self.scored_labels, with_relations=bool(self.relation_scorer))
        if initializer:
            initializer(self)

    def forward(
        self,
        tokens: TextFieldTensors,
        sentence_lengths: torch.Tensor,
        window: list[Window],
        heads: Optional[torch.Tensor] = None,
        label_map: Optional[list[LabelMap]] = None,
        **gold: torch.Tensor,
    ) -> dict[str, Any]:
        """
        # Parameters

        tokens, heads : (batch_size, num_tokens)
            Over all sentences of a window. A head indexes the tokens of its own sentence.
        sentence_lengths : (batch_size, most_sentences)
        label_map : optional
            The reader's, once for each window. The metrics apply it to the predictions.
        gold : optional
            The labels, as `_loss` names them.

        -1 marks padding, and a sentence label that nobody gave.

        # Returns

        `loss`, where there are labels. Outside training, `prediction`: each window's passage as a
        labelled `Document`; and `linked`: each with its own spans and the model's relations.
        """
        layout = Layout(sentence_lengths)
        scores = self.score(tokens, layout, heads)
        passages = [own.passage for own in window]
        output: dict[str, Any] = {}

        is_labelled = gold and (gold["has_tags"].eq(1).any() or gold["sentence_labels"].ge(0).any())
        if self.training or is_labelled:
            output["loss"] = self._loss(scores, layout, passages, **gold)
        if self.training:
            self.seen_labels(passages)
        else:
            output["prediction"] = self._link(scores, self.decode(scores, layout, passages))
            output["linked"] = self._link(scores, passages)
            if is_labelled:
                self._evaluation.use_label_map(label_map[0] if label_map else {})
                self._evaluation.judge_predictions(window, output["prediction"])
                self._evaluation.judge_links(window, output["linked"])
        return output

    def _loss(
        self,
        scores: Scores,
        layout: Layout,
        passages: list[Document],
        tags: torch.Tensor,
        has_tags: torch.Tensor,
        sentence_labels: torch.Tensor,
        pairs: torch.Tensor,
        on_path: Optional[torch.Tensor] = None,
    ) -> torch.Tensor:
        """
        # Parameters

        tags, on_path : (batch_size, num_tokens)
        has_tags, sentence_labels : (batch_size, most_sentences)
        pairs : (batch_size, most_sentences, most_pairs, 4)
            The bounds of a term and of its definition, in the tokens of their sentence.
        """
        is_tagged, labels = layout.rows(has_tags) == 1, layout.rows(sentence_labels)
        tagged = LabelledSentences(
            semantic=scores.semantic[is_tagged],
            syntactic=scores.syntactic[is_tagged],
            mask=layout.mask[is_tagged],
            pair_bounds=layout.rows(pairs)[is_tagged],
            on_path=None if on_path is None else layout.split(on_path)[is_tagged],
        )
        losses = {name: loss(tagged) for name, loss in self.auxiliary_losses.items()}
        # Eq. 1
        log_likelihood = self.crf(
            scores.emissions[is_tagged], layout.split(tags)[is_tagged], tagged.mask
        )
        losses["tagging"] = -log_likelihood
        if self.sentence_classifier:
            losses["sentence"] = self.sentence_classifier.loss(scores.sentence_logits, labels)
        if self.relation_scorer:
            losses["relation"] = self.relation_scorer.loss(scores.encoded, passages)
        self._mean_losses(losses, len(labels))
        weighted = [self._weights[name] * loss for name, loss in losses.items()]
        return torch.stack(weighted).sum() / len(labels)

    def score(
        self, tokens: TextFieldTensors, layout: Layout, heads: Optional[torch.Tensor]
    ) -> Scores:
        """Tensors in and scores out, with no loss and no decoding."""
        # Shape: (batch_size, num_tokens, dim)
        encoded = self.dropout(self.text_field_embedder(tokens))
        if self.encoder:
            encoded = self.dropout(self.encoder(encoded, layout.sequence_mask))

        semantic = syntactic = features = layout.split(encoded)
        if self.gcn:
            if heads is None:
                raise ConfigurationError("The GCN needs a 'parser' in the dataset reader.")
            syntactic = self.dropout(self.gcn(semantic, layout.mask, layout.split(heads)))
            features = torch.cat([semantic, syntactic], dim=2)
        logits = self.sentence_classifier and self.sentence_classifier(syntactic, layout.mask)
        return Scores(encoded, semantic, syntactic, self.tag_projection(features), logits)

    def decode(self, scores: Scores, layout: Layout, passages: list[Document]) -> list[Document]:
        logits = scores.sentence_logits
        probabilities = None if logits is None else logits.softmax(dim=1)[:, 1].numpy(force=True)
        if self.seen_labels.lacks_spans and probabilities is not None:
            return classify(passages, probabilities, self.threshold)
        decoder = CrfDecoder(
            self.tags,
            **self.crf.weights(),
            threshold=self.threshold,
            label_bonus=self.label_bonus,
            joint=self.joint_decoding,
        )
        decoded = decoder.decode(
            scores.emissions.numpy(force=True), layout.lengths.numpy(force=True), probabilities
        )
        return label_passages(passages, decoded)

    def _link(self, scores: Scores, passages: list[Document]) -> list[Document]:
        if self.relation_scorer and not self.seen_labels.lacks_relations:
            return self.relation_scorer.link(scores.encoded, passages)
        return [replace(passage, relations=None) for passage in passages]

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        """The loss is the whole batch's, and belongs to no one instance."""
        return {name: value for name, value in output_dict.items() if name != "loss"}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Nothing is decoded in training, so only the losses are reported there."""
        if self.training and reset:
            self.seen_labels.check_enough(
                has_tagger=True, has_classifier=bool(self.sentence_classifier)
            )
        figures = {} if self.training else self._evaluation.get_metrics(reset)
        return figures | self._mean_losses.get_metric(reset)
