approaches:
- id: online_rl
  paradigm: reinforcement
  title: learn by trial and error
  about: >-
    An agent tries actions in a simulator, and shifts towards those that lead to more reward in the
    end. It learns exactly what is rewarded, whatever you meant.
  task: Choose the next action in each situation.
  experience: Its own trials, and the rewards that follow.
  measure: The average total reward in fresh trials, against acting at random and a simple rule.
  data_needed: No file, but thousands to millions of simulated episodes.

risks:
- id: reward_gaming
  when: &this {approach: [online_rl]}
  title: It will game the reward
  text: >-
    The agent finds whatever scores well, including flaws in the simulator.
  case: >-
    A scheduler that is paid for using few visits books nobody.
  weight: 6

checklist:
- id: simulator-fidelity
  list: evaluation
  when: *this
  title: Check the simulator against reality
  do: >-
    Replay real episodes in it, and test the policy with its settings changed.
  prevents: A policy that works only in the simulator.
