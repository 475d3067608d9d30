approaches:
- id: transfer
  paradigm: transfer
  title: start from a pretrained model
  about: >-
    A model trained on millions of pictures or texts already describes them well. A small model on
    top of that can learn your task from few labels.
  task: Predict {target} for a new example.
  experience: A pretrained model, and your few labelled examples.
  measure: The score on {split}, against training from scratch.
  data_needed: Ten to a hundred examples of each class to learn, and more to test.
  predicts: true
  wraps_task: true
  falls_back: true

risks:
- id: inherited_shortcuts
  when: &this {approach: [transfer]}
  title: It brings its own habits
  text: >-
    A pretrained model carries the gaps and shortcuts of its data, and may already have seen a
    public test set.
  weight: 6

checklist:
- id: pretrained-licence
  list: data
  when: *this
  title: Check the pretrained model's licence and data
  do: >-
    Confirm that your use is allowed, and test on examples that you did not fine-tune on.
  prevents: Mistaking local fine-tuning for validation.

needs:
- id: transfer
  when: {approach: [transfer], code: [yes]}
  met_by: []
  by_hand: >-
    There is no code yet that uses a pretrained model. The project trains on n-grams from scratch,
    which is the baseline to beat. Add a pretrained encoder's vectors as columns to compare.
