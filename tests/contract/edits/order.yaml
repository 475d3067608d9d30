survival:
- file: models.py
  to: candidates
  imports: |-
    from sklearn.ensemble import ExtraTreesRegressor
    class Forest(ExtraTreesRegressor):
        def fit(self, x, y):
            return super().fit(x, y["event"] / (y["time"] + y["time"].mean()))
  add: Candidate("forest", Forest(10, min_samples_leaf=10))
  name: forest
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  imports: |-
    from sklearn.metrics import roc_auc_score
    def event_auc(y, risk):
        return roc_auc_score(y["event"], risk)
  add: Metric.from_sklearn(event_auc, greater_is_better=True)
  name: event_auc
  shows_in: metrics

ranking:
- file: models.py
  to: candidates
  imports: from sklearn.neighbors import KNeighborsRegressor
  add: 'Candidate("neighbours", KNeighborsRegressor(), grid={"n_neighbors": [5, 25]})'
  name: neighbours
  shows_in: baselines
- file: evaluation.py
  to: metrics
  add: ndcg_at(3)
  name: ndcg_at_3
  shows_in: metrics

recommendation:
- file: models.py
  to: candidates
  imports: |-
    from sklearn.decomposition import TruncatedSVD
    from advisor_runtime.tasks.recommendation.models import Reconstruction
  add: 'Candidate("svd", Reconstruction(TruncatedSVD()), grid={"decomposition__n_components": [2, 5]})'
  name: svd
  shows_in: baselines
- file: evaluation.py
  to: metrics
  imports: from advisor_runtime.tasks.recommendation.metrics import TopK
  add: 'TopK.of("precision", 20, lambda hits, wanted: hits.mean(axis=1))'
  name: precision
  shows_in: metrics
