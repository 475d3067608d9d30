approaches:
- id: semi_supervised
  paradigm: semi-supervised
  title: learn from a few labels and many unlabelled examples
  about: >-
    A model trained on the labelled examples guesses labels for the rest, and learns from its surest
    guesses. That can help or harm, so it must beat the labelled examples alone.
  task: Predict {target} for a new example.
  experience: Some labelled examples, and more without labels.
  measure: The score on true labels only, on {split}, against using the labelled rows alone.
  data_needed: Enough true labels to test on, whatever else is used.
  predicts: true
  wraps_task: true
  falls_back: true

needs:
- id: semi_supervised
  when: {approach: [semi_supervised], code: [yes]}
  met_by: []
  by_hand: >-
    There is no code yet that learns from unlabelled rows. The project trains on the labelled ones,
    which is the baseline that such a method must beat.

risks:
- id: self_confirmation
  when: &this {approach: [semi_supervised]}
  title: Guessed labels repeat the model's mistakes
  text: >-
    If the unlabelled examples differ from the labelled ones, learning from guesses makes the model
    surer and no better.
  weight: 6

checklist:
- id: why-unlabelled
  list: data
  when: *this
  title: Find out why labels are missing
  do: >-
    Compare rows with and without {target}, by place, date and inputs.
  prevents: A score that holds only for the kind of case that gets checked.
