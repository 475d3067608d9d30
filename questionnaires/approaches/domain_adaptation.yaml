approaches:
- id: domain_adaptation
  paradigm: transfer
  title: make a model work somewhere new
  about: >-
    The model is trained in one place and used in another. Reweighting or recalibrating can close
    part of the gap, but only labels from the new place can prove it.
  task: Predict {target} in a population unlike the training one.
  experience: Labelled examples from home, and whatever can be had from the new place.
  measure: The score on labels from the new place or, without those, at each site held out in turn.
  data_needed: Several source sites, and about a hundred labelled cases from the new one.
  settings: The data file, the `destination` file, the `methods` to try
  predicts: true
  wraps_task: true

starters:
- when: &this {approach: [domain_adaptation]}
  id: domain_adaptation
  module: supervision.domain_adaptation.method
  skeleton: [domain_adaptation]
  wraps: true
  example: {labels: all, output: category, new_population: yes}
  needs: [target]
  proof: beats-baseline
  edit:
    "{package}/train.py": Importance weighting, alignment, recalibration and pooling, and how they are validated.

questions:
- id: destination
  stage: data
  type: path
  prompt: Where is a file of rows from the new place?
  help: It needs the same columns. Labels may be absent; with 20 or more, the score comes from there.
  ask_if: *this
  sets: destination

plans:
- when: {approach: [domain_adaptation], destination: [given]}
  says: Adapted models run beside the plain one, and ship only if they clearly beat it.
- when: {approach: [domain_adaptation], destination: [unsure]}
  says: >-
    The plain model ships until there are rows from the new place to adapt to. A site of the data
    that has no labels counts as that place; for a file, run `advisor update --set destination=FILE`.
- when: {approach: [domain_adaptation], site: [unsure]}
  says: If the data has several sites, name their column as `site`, to see how the model travels.

risks:
- id: concept_shift
  when: *this
  title: The same inputs may mean something else there
  text: >-
    Reweighting fixes a different mix of cases. It cannot fix different units, devices or
    definitions.
  weight: 6

checklist:
- id: destination-test
  list: evaluation
  when: *this
  title: Test at the destination
  do: >-
    Confirm that each column is measured the same way there, and score labelled cases from it.
  prevents: A home score quoted for a place where it does not hold.
- id: destination-evidence
  list: evaluation
  when: {starter: [domain_adaptation]}
  auto: true
  title: The score comes from the new place
  do: Label at least 20 random rows of the `destination` file, and about a hundred for a useful interval.
  prevents: Adapting blind to a place that has no rows like those at home.
