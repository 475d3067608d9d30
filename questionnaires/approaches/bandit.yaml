approaches:
- id: bandit
  paradigm: reinforcement
  title: learn the best single action for each case
  about: >-
    You see the result only of the action that you took. A bandit mostly takes the best known action
    and sometimes tries others, and its logs let new policies be judged.
  task: Choose an action for each case.
  experience: Cases, the action taken, its chance of being taken, and the reward.
  measure: The estimated average reward, against the logged policy and the best fixed action.
  data_needed: Hundreds of rewards for each action, with every action sometimes tried.

risks:
- id: no_exploration
  when: &this {approach: [bandit]}
  title: What is never tried cannot be judged
  text: >-
    Without some randomness, and a log of each action's chance, the data only confirms the old
    policy.
  weight: 6

checklist:
- id: long-term-reward
  list: evaluation
  when: *this
  title: Check that {reward} is what you want
  do: >-
    Track a longer-term outcome beside it, in a group that the policy does not touch.
  prevents: Winning clicks and losing customers.
