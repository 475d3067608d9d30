approaches:
- id: active_learning
  paradigm: active
  title: let the model choose what gets labelled
  about: >-
    A person labels a batch, the model learns, and it asks next for the examples that it is least
    sure of. That often needs fewer labels than picking at random.
  task: Predict {target} with as few labels as possible.
  experience: Unlabelled examples, and a person who can label them.
  measure: The score on a random test set for each label spent, against picking at random.
  data_needed: A random test set of about 200 first, then batches of 20 to 100.
  settings: The data file, the `classes`, `test_size`, `batch_size`
  predicts: true
  wraps_task: true
  falls_back: true

starters:
- when: {approach: [active_learning], output: [category, number, count]}
  id: active_learning
  module: supervision.active_learning.method
  skeleton: [active_learning]
  wraps: true
  example: {labels: none, can_label: yes, output: category}
  proof: beats-baseline
  copy_files: {labels/.gitignore: labels_gitignore}
  commands:
    label: >-
      Start here. Saves the batch that you filled in, and writes the next to `labels/`.
    label FILE: Takes back a filled-in copy of any batch, as CSV or Excel, corrections included.
    label --export OUT.csv: Writes the data with every label so far.
  edit:
    "{package}/query_strategy.py": Which rows are asked for.

needs:
- id: active_learning
  when: {approach: [active_learning], starter: [ordered, multilabel]}
  met_by: []
  by_hand: >-
    `label` handles one category, a number or a count, so this project trains only on labels that
    the file holds. For a scale, output: category or output: number gives the loop.

plans:
- when: {starter: [active_learning]}
  set: {test_size: 200, batch_size: 25, split: {validation: cross_validation, folds: 5}}
  replaces: [folds, models]
  says: >-
    Run `label`, fill in the file that it names, and repeat. The first file holds 200 random rows,
    and cross-validation on those alone gives the score. Each later one holds 25 that a linear model
    picked. Commit `labels/saved/`.
- when: {starter: [active_learning], output: [category]}
  says: Before you start, list every class under `classes` in `spec.yaml`, so that a misspelt one is caught.
- when: {starter: [active_learning], data_kind: [table]}
  set: {models: [linear, trees], trees: shallow}
- when: {starter: [active_learning], data_kind: [table], explainable: [no]}
  says: A linear model ships, unless shallow boosted trees clearly beat it.

risks:
- id: biased_test
  when: &this {approach: [active_learning]}
  title: The picked examples are no test
  text: >-
    They are the hardest ones, so a score on them is wrong, and they may suit a later model less
    well.
  weight: 6

checklist:
- id: random-test-first
  list: evaluation
  when: *this
  title: Label a random test set first
  do: >-
    Draw it before the model picks anything, and write a guide for whoever labels.
  prevents: Having no honest way to tell when to stop.
- id: labels-backed-up
  list: data
  when: {starter: [active_learning]}
  title: Keep the labels safe
  do: Commit `labels/saved/` after each batch, and keep the data file that it belongs to.
  prevents: Paying for the same labels twice.
