approaches:
- id: offline_rl
  paradigm: reinforcement
  title: learn a policy from logged episodes
  about: >-
    The policy is learned from records of past decisions and outcomes, with no new trials. It can be
    judged only where the records hold similar actions in similar situations.
  task: Choose the next action, staying close to what the records support.
  experience: >-
    Logged episodes: situations, actions and rewards, in order.
  measure: >-
    The policy's estimated value on held-out episodes, against that of the logged behaviour.
  data_needed: Thousands of episodes, with varied actions in similar situations.

questions:
- id: action
  stage: data
  type: column
  prompt: Which column holds the action that was taken?
  ask_if: {approach: [offline_rl, bandit, imitation]}
  sets: action
  stand_in: the action
- id: reward
  stage: data
  type: column
  prompt: Which column holds the reward that followed?
  ask_if: {approach: [offline_rl, bandit]}
  sets: reward
  stand_in: the reward
- id: propensity
  stage: data
  type: column
  prompt: Which column holds the chance that this action had of being chosen?
  ask_if: {approach: [offline_rl, bandit]}
  sets: propensity
  stand_in: the propensity
- id: episode
  stage: data
  type: column
  prompt: Which column says which episode a step belongs to?
  ask_if: {approach: [offline_rl, imitation]}
  sets: episode
  stand_in: the episode

risks:
- id: confounded_logs
  when: &this {approach: [offline_rl]}
  title: The logs may hide why actions were taken
  text: >-
    If decision-makers saw things that were not recorded, strong treatments look harmful because the
    worst cases got them.
  weight: 6

checklist:
- id: safety-bounds
  list: deployment
  when: *this
  title: Set bounds, and hand over outside them
  do: >-
    Have experts fix the allowed values of {action}, and review the policy where it departs from
    practice.
  prevents: An action that nobody has ever tried.
