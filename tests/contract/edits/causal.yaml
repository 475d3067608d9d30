causal_reasons:
- file: study.py
  to: propensity_models
  imports: from sklearn.naive_bayes import GaussianNB
  add: Candidate("bayes", GaussianNB())
  name: propensity/bayes
  shows_in: baselines
- &outcome
  file: study.py
  to: outcome_models
  imports: from sklearn.neighbors import KNeighborsRegressor
  add: 'Candidate("neighbours", KNeighborsRegressor(), grid={"n_neighbors": [5, 25]})'
  name: outcome_treated/neighbours
  shows_in: baselines

causal_who_benefits:
- *outcome
- file: study.py
  to: effect_models
  imports: from sklearn.tree import DecisionTreeRegressor
  add: Candidate("tree", DecisionTreeRegressor(max_depth=2))
  name: effect/tree
  shows_in: baselines
- file: study.py
  to: METRICS
  add: Metric.from_sklearn("neg_mean_squared_error")
  name: neg_mean_squared_error
  shows_in: metrics

# These four compute an estimate in closed form, and compare no candidates.
causal_random: []
causal_instrument: []
causal_before_after: []
causal_cutoff: []
