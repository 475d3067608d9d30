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
  module: number
  example: {labels: all, output: number}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction`, with the interval `prediction_low` to `prediction_high`"
  edit:
    "{package}/inputs/": The features.
    "{package}/approaches/supervised/models.py": The models on the ladder, and their tuning.
    "{package}/approaches/number.py": The objective, the scores and what `predict` gives.
- when: {approach: [regression], output: [count]}
  module: count
  example: {labels: all, output: count}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction` (the expected count), with the interval `prediction_low` to `prediction_high`"
  edit:
    "{package}/inputs/": The features.
    "{package}/approaches/supervised/models.py": The models on the ladder, and their tuning.
    "{package}/approaches/count.py": The objective, the scores and what `predict` gives.
