approaches:
- id: other_tool
  paradigm: no machine learning
  title: use a tool made for the job
  about: >-
    Rules, solvers and record linkage give exact, explainable answers with no training data. Where
    one fits, a model would be costlier and worse.
  task: Compute the answer directly.
  experience: >-
    None is needed: the knowledge is already written down.
  measure: Right answers on test cases that you write.
  trains: false
