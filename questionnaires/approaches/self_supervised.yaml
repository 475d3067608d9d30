approaches:
- id: self_supervised
  paradigm: self-supervised
  title: learn reusable descriptions from unlabelled data
  about: >-
    The model hides part of each example and learns to fill it in. That needs no labels, and leaves
    a numeric description from which a small model can learn with few.
  task: Turn each example into a vector that later models can use.
  experience: Many unlabelled examples, and a few labelled ones to judge by.
  measure: How well a simple model does on the vectors, against the same on raw inputs.
  data_needed: Tens of thousands of examples or more. With fewer, use a pretrained model.

risks:
- id: pretraining_leak
  when: &this {approach: [self_supervised]}
  title: Pretraining can see the test
  text: >-
    Test subjects must be kept out of pretraining too, and the vectors may encode the device or site
    more than the content.
  weight: 6

checklist:
- id: probe
  list: evaluation
  when: *this
  title: Judge the vectors by a real task
  do: >-
    Compare with raw inputs and with a public pretrained model, on the same split.
  prevents: Weeks of computing for no gain.
