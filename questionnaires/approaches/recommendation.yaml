approaches:
- id: recommendation
  paradigm: supervised
  title: suggest items to each person
  about: >-
    People who chose alike in the past tend to choose alike again. The model learns this from who
    chose what. An item that someone did not choose is unknown, not disliked.
  task: Pick the few items that each person is likeliest to want.
  experience: Who chose or rated which item, and when.
  measure: >-
    How many later choices are among its top picks from the whole catalogue, against the most
    popular items.
  data_needed: Several choices for most people and most items.

questions:
- id: user
  stage: data
  type: column
  prompt: Which column names the person?
  ask_if: {approach: [recommendation]}
  sets: user
  stand_in: the user
- id: item
  stage: data
  type: column
  prompt: Which column names the item?
  ask_if: {approach: [recommendation]}
  sets: item
  stand_in: the item

risks:
- id: popularity_loop
  when: &this {approach: [recommendation]}
  title: Suggestions make their own evidence
  text: >-
    People choose from what they were shown, so popular items grow and new ones never get a chance.
  weight: 6

checklist:
- id: cold-start
  list: deployment
  when: *this
  title: Plan for new people and new items
  do: >-
    Say what a new {user} is shown, and how a new {item} gets its first audience.
  prevents: Empty or stale suggestions for newcomers.
