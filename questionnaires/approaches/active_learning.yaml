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
  predicts: true
  wraps_task: true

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
