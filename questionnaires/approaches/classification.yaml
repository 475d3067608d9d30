approaches:
- id: classification
  paradigm: supervised
  title: learn categories from labelled examples
  about: >-
    The model sees past examples with their category, and learns to give the probability of each category
    for a new one. A threshold, set by what each error costs, turns a probability into an action.
  task: Give the probability of each value of {target} for a new example.
  experience: Past examples, each with its inputs and its true category.
  measure: How well it ranks and how true its probabilities are, on {split}, against a trivial guess.
  data_needed: >-
    To measure recall to within 5 points, the test rows need about 250 of the class that matters.
  predicts: true

starters:
- when: {approach: [classification], output: [category], outcomes: [two]}
  id: binary
  module: tasks.classification.binary
  skeleton: [features.py, supervised, classifiers, binary]
  example: {labels: all, output: category}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction`, `score` (the probability of {positive}) and `action` (`act`, `dont_act` or `review`)"
  edit: &edit
    "{package}/features.py": Your own features.
    "{package}/models.py": The candidate models, and their tuning.
    "{package}/evaluation.py": The metrics, and what the report shows.
- when: {approach: [classification], output: [category]}
  id: multiclass
  module: tasks.classification.multiclass
  skeleton: [features.py, supervised, classifiers, multiclass]
  example: {labels: all, output: category, outcomes: several}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction`, `score` (its probability), `p_CLASS` for each class and `action` (`act` or `review`)"
  edit: *edit
- when: {approach: [classification], output: [categories]}
  id: multilabel
  module: tasks.classification.multilabel
  skeleton: [features.py, supervised, classifiers, multilabel]
  example: {labels: all, output: categories}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction` (the labels, joined by semicolons) and `p_CLASS` for each"
  edit: *edit
- when: {approach: [classification], output: [ordered]}
  id: ordered
  module: tasks.classification.ordinal
  skeleton: [features.py, supervised, classifiers, ordinal]
  example: {labels: all, output: ordered}
  needs: [target]
  proof: beats-baseline
  adds: "`prediction` (the median step) and `p_CLASS` for each step"
  edit: *edit
