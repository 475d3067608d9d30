approaches:
- id: domain_adaptation
  paradigm: transfer
  title: make a model work somewhere new
  about: >-
    The model is trained in one place and used in another. Reweighting or recalibrating can close
    part of the gap, but only labels from the new place can prove it.
  task: Predict {target} in a population unlike the training one.
  experience: Labelled examples from home, and whatever can be had from the new place.
  measure: The score at a site that was held out whole.
  data_needed: Several source sites, and about a hundred labelled cases from the new one.
  predicts: true
  wraps_task: true
  falls_back: true

needs:
- id: domain_adaptation
  when: {approach: [domain_adaptation], code: [yes]}
  met_by: []
  by_hand: >-
    There is no code yet that adapts the model. The project trains the plain one; name a site column
    to measure how it travels, and recalibrate on cases from the new place.

risks:
- id: concept_shift
  when: &this {approach: [domain_adaptation]}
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
