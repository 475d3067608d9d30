tagging: &tagger
- file: models.py
  to: candidates
  imports: |-
    from sklearn.naive_bayes import MultinomialNB
    from advisor_runtime.tasks.sequence_tagging.tagger import WordClassifier
  add: Candidate("bayes", WordClassifier(MultinomialNB(), word_features))
  name: bayes
  shows_in: baselines
- file: evaluation.py
  to: SPAN_METRICS
  imports: from advisor_runtime.tasks.sequence_tagging.metrics import span_f_beta
  add: span_f_beta(2)
  name: f2
  shows_in: metrics
tagging_pretrained: *tagger

segmentation: &segmenter
- file: models.py
  to: candidates
  imports: |-
    from sklearn.naive_bayes import GaussianNB
    from advisor_runtime.tasks.segmentation.pixel_classifier import PixelClassifier
  add: Candidate("bayes", PixelClassifier(GaussianNB(), pixel_features))
  name: bayes
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  imports: from advisor_runtime.tasks.segmentation.metrics import overlap_metric
  add: 'overlap_metric("recall", lambda tp, fp, fn: tp / (tp + fn))'
  name: recall
  shows_in: metrics
segmentation_by_pixel: *segmenter

generative: &rows
- file: models.py
  to: candidates
  imports: |-
    from sklearn.mixture import GaussianMixture
    from advisor_runtime.tasks.generative.copula import MixtureCopula
  add: Candidate("mixture", MixtureCopula(GaussianMixture(2)))
  name: mixture
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  add: '"blanks": lambda rows: sum(rows.null_count().row(0)) / len(rows)'
  name: blanks
  shows_in: metrics
generative_vae: *rows

generative_pictures: &pictures
- file: models.py
  to: candidates
  add: 'Candidate("few", PrincipalComponents(), grid={"max_components": [2, 5]})'
  name: few
  shows_in: baselines
- file: evaluation.py
  to: METRICS
  add: '"brightness": lambda pictures: pictures["pixels"].to_numpy().mean()'
  name: brightness
  shows_in: metrics
generative_diffusion: *pictures
