approaches:
- id: causal
  paradigm: causal inference
  title: measure what a change causes
  about: >-
    It compares what happened with what would have happened otherwise. That rests on how the
    treatment was assigned, which the data can refute but never prove.
  task: Estimate the effect of {treatment} on {target}.
  experience: Treated and untreated cases, and how each came to be so.
  measure: An effect with its interval, beside checks of the assumptions behind it.
  data_needed: >-
    About 16 / d² cases in each group, for an effect of d standard deviations: 400 for a small one.

questions:
- id: treatment
  stage: data
  type: column
  prompt: Which column says who got the treatment?
  ask_if: {approach: [causal]}
  sets: treatment
  stand_in: the treatment
- id: adjust_for
  stage: data
  type: columns
  prompt: Which columns, fixed before the treatment, may affect both it and the outcome?
  help: Nothing measured afterwards belongs here. It may be part of the effect, and adjusting would hide that.
  ask_if: {approach: [causal]}
  sets: adjust_for
  stand_in: the recorded reasons
- id: instrument
  stage: data
  type: column
  prompt: Which column holds the random nudge?
  ask_if: {approach: [causal], assignment: [instrument]}
  sets: instrument
  stand_in: the instrument
- id: running
  stage: data
  type: column
  prompt: Which column holds the score that was compared with the line?
  ask_if: {approach: [causal], assignment: [cutoff]}
  sets: running
  stand_in: the score
- id: cutoff
  stage: data
  type: number
  prompt: Where is the line?
  least: -1e15
  ask_if: {approach: [causal], assignment: [cutoff]}
  sets: cutoff
  stand_in: the cutoff

risks:
- id: unmeasured_confounding
  when: &this {approach: [causal]}
  title: The assumptions cannot be proved
  text: >-
    Anything unrecorded that drives both {treatment} and {target} passes for an effect.
  case: >-
    When sicker people get a treatment that helps by 2 points, the plain comparison can show harm.
  weight: 6

checklist:
- id: pre-treatment-only
  list: data
  when: *this
  title: Adjust only for what came before
  do: >-
    Confirm that {adjust_for} were fixed before {treatment}, and sketch what causes what.
  prevents: Adjusting away the effect, or creating one.
- id: negative-control
  list: evaluation
  when: *this
  title: Test an outcome that cannot be affected
  do: >-
    Run the same analysis on one, such as last year's value. It should show nothing.
  prevents: Reporting confounding as an effect.
