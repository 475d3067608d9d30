approaches:
- id: reduction
  paradigm: unsupervised
  title: summarise many columns in a few
  about: >-
    Columns that move together are replaced by a few scores that keep most of the variation. What
    varies most is not always what matters most.
  task: Describe each example with a few numbers.
  experience: Examples without labels.
  measure: How well held-out examples can be rebuilt from their scores.
  data_needed: Five to ten examples for each column.

risks:
- id: lost_signal
  when: &this {approach: [reduction]}
  title: The part that is dropped may be the part you need
  text: >-
    A rare or small signal adds little variation. Distances on a two-dimensional map can mislead as
    well.
  weight: 6

checklist:
- id: reduce-inside-folds
  list: evaluation
  when: *this
  title: Refit it inside any later split
  do: >-
    If the scores feed a model, learn them from that model's training rows only.
  prevents: Leakage through preprocessing.
