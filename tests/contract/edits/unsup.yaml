clustering:
- file: models.py
  to: candidates
  imports: from sklearn.cluster import AgglomerativeClustering
  add: Candidate("ward", AgglomerativeClustering(k))
  name: ward, 3 groups
  shows_in: baselines
- file: train.py
  to: METRICS
  imports: from sklearn.metrics import calinski_harabasz_score
  add: Metric.from_sklearn(calinski_harabasz_score)
  name: calinski_harabasz
  shows_in: metrics

reduction:
- file: models.py
  to: candidates
  imports: from sklearn.decomposition import FactorAnalysis
  add: Candidate("factors", FactorAnalysis(k))
  name: factors
  shows_in: baselines

# Their metrics need labels, which these projects lack; test_anomaly_detection.py adds one.
anomaly: &detector
- file: models.py
  to: candidates
  imports: from sklearn.neighbors import LocalOutlierFactor
  add: Candidate("lof", LocalOutlierFactor())
  name: lof
  shows_in: baselines
anomaly_autoencoder: *detector

forecasting:
- file: models.py
  to: candidates
  imports: |-
    from sklearn.tree import DecisionTreeRegressor
    from advisor_runtime.tasks.forecasting.lags import LagRegression
  add: Candidate("tree", LagRegression(DecisionTreeRegressor(max_depth=4), lags, cycles, horizon))
  name: tree
  shows_in: baselines
- file: train.py
  to: METRICS
  add: Metric.from_sklearn("neg_median_absolute_error")
  name: neg_median_absolute_error
  shows_in: metrics
