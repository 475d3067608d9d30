approaches:
- id: tagging
  paradigm: supervised
  title: label each word of a text
  about: >-
    The model gives every word a label, using the words around it, so that names, amounts or
    attributes can be pulled out.
  task: Mark the spans of a new text that are of each type.
  experience: Texts in which the spans are marked.
  measure: The share of whole spans that are exactly right (F1), in new documents.
  data_needed: A few hundred marked examples of each type.
  predicts: true

risks:
- id: span_boundaries
  when: &this {approach: [tagging]}
  title: People disagree on where a span ends
  text: >-
    Without a written guide, the same phrase is marked in different ways, and that caps any score.
  weight: 6

checklist:
- id: score-spans
  list: evaluation
  when: *this
  title: Score whole spans, split by document
  do: >-
    Report new names apart from those seen in training.
  prevents: A high accuracy earned on words that have no tag.
