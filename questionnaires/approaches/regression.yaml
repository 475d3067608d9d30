approaches:
- id: regression
  paradigm: supervised
  title: learn a number from labelled examples
  about: >-
    The model sees past examples with their number, and learns to estimate it for a new one, with a
    range around the estimate. Counts get a model that cannot go below zero.
  task: Estimate {target} for a new example, with an interval.
  experience: Past examples, each with its inputs and its true value.
  measure: The size of its errors on {split}, against always guessing the average.
  data_needed: >-
    The examples must span the range that you will meet, since models guess badly beyond it.
  predicts: true

starters:
- when: {approach: [regression], output: [number]}
  id: number
  module: tasks.regression.continuous
  skeleton: [features.py, supervised, regression]
  example: {labels: all, output: number}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction`, with the interval `prediction_low` to `prediction_high`"
  edit: &edit
    "{package}/features.py": Your own features.
    "{package}/models.py": The candidate models, and their tuning.
    "{package}/evaluation.py": The metrics, and what the report shows.
- when: {approach: [regression], output: [count]}
  id: count
  module: tasks.regression.count
  skeleton: [features.py, supervised, count]
  example: {labels: all, output: count}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction` (the expected count), with the interval `prediction_low` to `prediction_high`"
  edit: *edit
