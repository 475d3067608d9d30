q_learning: &online
- file: evaluation.py
  to: baselines
  add: '"idle": lambda states: [0] * len(states)'
  name: idle
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  add: 'EpisodeMetric("reward_per_step", "higher", lambda played: played.returns / played.lengths)'
  name: reward_per_step
  shows_in: metrics
deep_rl: *online

bandit:
- &neighbours
  file: models.py
  to: candidates
  imports: from sklearn.neighbors import KNeighborsRegressor
  add: 'Candidate("neighbours", KNeighborsRegressor(), grid={"n_neighbors": [5, 25]})'
  name: neighbours
  shows_in: baselines
- file: estimators.py
  to: ESTIMATORS
  add: 'Estimator("clipped", lambda c: self_normalised(c.reward, importance_weights(c).clip(max=9)))'
  name: clipped
  shows_in: metrics

offline_rl:
- *neighbours
- file: estimators.py
  to: ESTIMATORS
  add: |-
    Estimator("plain_is", lambda e: reweighted(
        (weights := importance_weights(e)[e.steps.last]) * e.steps.returns, weights
    ))
  name: plain_is
  shows_in: metrics

imitation:
- file: models.py
  to: candidates
  imports: from sklearn.naive_bayes import GaussianNB
  add: Candidate("bayes", GaussianNB())
  name: bayes
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  add: Metric.from_sklearn("f1_weighted")
  name: f1_weighted
  shows_in: metrics
