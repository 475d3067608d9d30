approaches:
- id: imitation
  paradigm: imitation
  title: learn to copy an expert
  about: >-
    The model learns which action the expert took in each situation. It needs no reward, and can be
    no better than the expert.
  task: Choose the action that the expert would.
  experience: Recorded situations, with the expert's actions.
  measure: Agreement with the expert in held-out episodes, and then a supervised trial.
  data_needed: Many episodes, including recoveries from mistakes.

risks:
- id: compounding_errors
  when: &this {approach: [imitation]}
  title: Small errors compound
  text: >-
    One slip leads to a situation that the expert never met, where the model errs more. Agreement
    step by step overstates how a whole episode will go.
  weight: 6

checklist:
- id: expert-sees-more
  list: data
  when: *this
  title: Record all that the expert saw
  do: >-
    List what they use to choose {action}, and confirm that each is an input.
  prevents: A model that only repeats the previous action.
