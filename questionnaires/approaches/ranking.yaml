approaches:
- id: ranking
  paradigm: supervised
  title: learn to order a list
  about: >-
    The model learns which items belong above which within one list, such as the results of a
    search. Scores need not be comparable between lists.
  task: Order the items of a new list, best first.
  experience: Past lists, with how relevant each item was.
  measure: >-
    How near the top the best items come (NDCG) in new lists, against scoring each row alone.
  data_needed: Hundreds of lists at least; it is the lists that count, not the rows.
  predicts: true

questions:
- id: query
  stage: data
  type: column
  prompt: Which column says which list a row belongs to?
  ask_if: {approach: [ranking]}
  sets: query
  stand_in: the query

risks:
- id: position_bias
  when: &this {approach: [ranking]}
  title: Clicks follow position
  text: >-
    People click what was shown first, so a model trained on clicks relearns the old order.
  weight: 6

checklist:
- id: whole-lists
  list: evaluation
  when: *this
  title: Keep each list whole
  do: >-
    Put all rows of one {query} on one side of the split, and find out how the listed items were
    picked.
  prevents: Testing on lists that the model has half seen.
