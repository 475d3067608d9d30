binary: &classifier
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
multiclass: *classifier
multilabel: *classifier
ordered: *classifier
semi_supervised: *classifier

number: &regressor
- file: models.py
  to: candidates
  imports: from sklearn.neighbors import KNeighborsRegressor
  add: 'Candidate("neighbours", KNeighborsRegressor(), grid={"n_neighbors": [5, 25]})'
  name: neighbours
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  add: Metric.from_sklearn("neg_median_absolute_error")
  name: neg_median_absolute_error
  shows_in: metrics
count: *regressor
