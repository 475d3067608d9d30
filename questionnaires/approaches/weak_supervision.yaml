approaches:
- id: weak_supervision
  paradigm: weakly supervised
  title: learn from rough or conflicting labels
  about: >-
    Rules of thumb or several raters each vote. Their agreement shows how far to trust each, and a
    model trained on the combined vote can go beyond them.
  task: Predict {target} for a new example.
  experience: Examples with votes from rules or raters.
  measure: The score on a small, carefully checked set, against a plain majority vote.
  data_needed: Three or more independent sources, and about 200 checked examples to test on.
  predicts: true
  wraps_task: true

questions:
- id: rater
  stage: data
  type: column
  prompt: Which column names the rater?
  ask_if: {labels: [raters]}
  sets: rater
  stand_in: the rater

risks:
- id: copied_sources
  when: &this {approach: [weak_supervision]}
  title: Sources may share a mistake
  text: >-
    Rules that copy each other, or raters trained together, agree without being right.
  weight: 6

checklist:
- id: checked-set
  list: evaluation
  when: *this
  title: Keep a checked test set
  do: >-
    Draw it at random, disputed cases included, and do not write rules while looking at it.
  prevents: Measuring agreement with your own rules.
