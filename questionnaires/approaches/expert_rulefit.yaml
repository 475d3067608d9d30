approaches:
- id: expert_rulefit
  paradigm: supervised
  title: weigh experts' rules with rules from the data
  about: >-
    Rules are drawn from boosted trees, joined with the experts' own, and thinned to a short
    weighted list. Expect about the same accuracy as without the experts, in terms that they
    recognise.
  task: Predict {target} with a short list of readable rules.
  experience: Labelled examples, and the experts' rules.
  measure: The score on {split}, the number of rules, and how many are the experts'.
  data_needed: Each rule needs enough examples on both of its sides.
  predicts: true
  wraps_task: true

risks:
- id: unstable_rules
  when: &this {approach: [expert_rulefit]}
  title: The chosen rules vary
  text: >-
    Another sample gives a different list that predicts as well, so one rule's presence proves
    little.
  weight: 6

checklist:
- id: contradicted-rules
  list: evaluation
  when: *this
  title: Take contradicted rules back to the experts
  do: >-
    For each rule that the data opposes, find out whether the rule or the data is at fault.
  prevents: Overruling real knowledge with an artefact of treatment or recording.
