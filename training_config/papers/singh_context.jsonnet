// The paper's second idea for future work: the previous sentence as context.
(import 'singh_bert.jsonnet') {
  previous_sentence: true,
}
