approaches:
- id: generative
  paradigm: generative
  title: make realistic new examples
  about: >-
    The model learns how the real examples vary, and draws new ones. Made-up data is not anonymous
    by default, since a model can copy what it saw.
  task: Draw new examples that could pass for real.
  experience: Real examples.
  measure: >-
    Likeness to held-out real data, usefulness for training, and no copies of training examples.
  data_needed: Thousands of examples; rare kinds are lost or copied.

risks:
- id: memorisation
  when: &this {approach: [generative]}
  title: It may copy real records
  text: >-
    Unusual people are the likeliest to be reproduced, and the easiest to recognise.
  weight: 6

checklist:
- id: no-copies
  list: evaluation
  when: *this
  title: Look for copies before sharing
  do: >-
    Made-up examples must be no closer to training examples than held-out real ones are.
  prevents: Publishing real people as made-up ones.
