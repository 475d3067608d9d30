weak_rules: &weak
- file: label_models.py
  to: label_models
  add: Candidate("cautious", DawidSkene(rules, prior_votes=50))
  name: model_of_cautious
  shows_in: baselines
- &bayes
  file: models.py
  to: candidates
  imports: from sklearn.naive_bayes import GaussianNB
  add: Candidate("bayes", GaussianNB())
  name: bayes
  shows_in: baselines
- &metric
  file: evaluation.py
  to: METRICS
  add: Metric.from_sklearn("f1_weighted")
  name: f1_weighted
  shows_in: metrics
weak_raters: *weak
active_learning: [*bayes, *metric]
expert_rulefit: [*bayes, *metric]
