approaches:
- id: anomaly
  paradigm: unsupervised
  title: find the unusual examples
  about: >-
    The model learns what ordinary examples look like, and scores how far each new one is from that.
    Unusual is not the same as bad.
  task: Score how unusual each example is, and flag the top few.
  experience: Examples that are nearly all normal.
  measure: The share of alerts that prove worth raising, at a number that people can review.
  data_needed: >-
    Enough history to cover every normal season and mode, and a few known cases to test on.

risks:
- id: alert_fatigue
  when: &this {approach: [anomaly]}
  title: Most oddities are harmless
  text: >-
    People stop reading alerts that are usually false, and a problem that is common in the training
    data counts as normal.
  weight: 6

checklist:
- id: review-alerts
  list: deployment
  when: *this
  title: Record a verdict on every alert
  do: >-
    Agree how many alerts a day can be reviewed, and keep the verdicts as labels.
  prevents: Never learning whether it works.
