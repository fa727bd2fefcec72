// Add this to one of the first paper's configs for its "Ours + BERT". The paper says only that BERT
// gives the word embeddings, so BERT is frozen here and all else stays.
{
  local config = self,
  transformer:: 'google-bert/bert-base-cased',
  words: {
    indexer: { type: 'windowed_transformer', model_name: config.transformer },
    embedder: { type: 'windowed_transformer', pretrained_file: config.transformer, frozen_layers: 12 },
  },
  include_in_archive: ['encoder'],
}
