neural:
- file: train.py
  to: networks
  imports: from dataclasses import replace
  add: 'Candidate("unaugmented", NeuralNetwork(lambda d: replace(design(d), augment=lambda x: x)))'
  name: unaugmented
  shows_in: baselines
- &metric
  file: evaluation.py
  to: METRICS
  add: Metric.from_sklearn("f1_weighted")
  name: f1_weighted
  shows_in: metrics
transfer:
- &bayes
  file: models.py
  to: candidates
  imports: from sklearn.naive_bayes import GaussianNB
  add: Candidate("bayes", GaussianNB())
  name: scratch_bayes
  shows_in: baselines
- file: pretrained.py
  to: pretrained
  add: Candidate("frozen_bayes", FrozenBackbone(head="bayes"))
  name: frozen_bayes
  shows_in: baselines
- *metric
consistency: &wrapped
- {<<: *bayes, name: bayes}
- *metric
self_supervised_predict: *wrapped
self_supervised:
- file: train.py
  to: probes
  imports: from sklearn.naive_bayes import GaussianNB
  add: Candidate("bayes", Probe(pretrainer, "embeddings", Candidate("nb", GaussianNB())))
  name: bayes
  shows_in: baselines
- {<<: *metric, file: train.py, to: BINARY}
