approaches:
- id: positive_unlabeled
  paradigm: positive-unlabeled
  title: learn from confirmed cases and unknowns
  about: >-
    Some yeses are marked, and everything else is a mix of noes and unnoticed yeses. The model can
    rank cases from that; true chances also need the real share of yeses.
  task: Find the unmarked cases that are likeliest to be {positive}.
  experience: Confirmed cases, and many unknown ones.
  measure: >-
    How well it ranks held-out confirmed cases, corrected for the yeses hidden among the unknowns.
  data_needed: A hundred or more confirmed cases, and if possible a checked random sample.
  predicts: true
  wraps_task: true

risks:
- id: blank_as_no
  when: &this {approach: [positive_unlabeled]}
  title: Confirmed cases may be the obvious ones
  text: >-
    If severe or well-served cases are likelier to be marked, the model finds more of those and
    misses the rest.
  weight: 6

checklist:
- id: verified-sample
  list: evaluation
  when: *this
  title: Check a random sample of the unknowns
  do: >-
    Use it to measure the true share of yeses, and as the test. Until then, claim no sensitivity or
    specificity.
  prevents: Counting each newly found case as a false alarm.
