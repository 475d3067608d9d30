approaches:
- id: not_feasible
  paradigm: no machine learning
  title: do not train a model yet
  about: >-
    A model needs a pattern, and experience that shows it. If either is absent it still gives
    confident output, which is worse than none.
  task: Get the evidence that is missing.
  experience: There is none yet from which this could be learned.
  measure: Changing the answer that stands in the way.
  trains: false
