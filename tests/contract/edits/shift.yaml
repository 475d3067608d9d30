domain_adaptation: &classifier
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
positive_unlabeled: *classifier
