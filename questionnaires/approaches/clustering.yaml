approaches:
- id: clustering
  paradigm: unsupervised
  title: find groups of similar examples
  about: >-
    Examples are grouped by how alike they are. Any method returns groups, even from noise, so they
    must be shown to be stable and to mean something.
  task: Put similar examples in the same group.
  experience: Examples without labels.
  measure: Groups that are clearer than chance, and that an expert can name.
  data_needed: A few dozen examples for the smallest group that you hope to find.

questions:
- id: clusters
  stage: data
  type: number
  prompt: How many groups do you need, if that is fixed?
  whole: true
  least: 2
  most: 100
  interview: false
  ask_if: {approach: [clustering]}
  sets: clusters
  stand_in: some

starters:
- when: {approach: [clustering]}
  module: clustering
  example: {labels: none, structure: groups}
  proof: clusters-real
  adds: "`prediction`, the number of the row's group"
  edit:
    "{package}/inputs/": The features, and so what counts as similar.
    "{package}/approaches/clustering.py": The method and its evaluation.

risks:
- id: false_clusters
  when: &this {approach: [clustering]}
  title: Groups appear even in noise
  text: >-
    The columns that you include, and their scale, decide the groups. Treat them as a proposal until
    they hold on new data.
  weight: 6

checklist:
- id: name-clusters
  list: evaluation
  when: *this
  title: Have an expert name each group
  do: >-
    For each group, write down what it is and what would be done differently for it.
  prevents: Groups that differ only in something trivial.
- id: clusters-real
  list: evaluation
  when: *this
  auto: true
  title: The groups are clearer than chance
  do: >-
    Compare them with groups found in data that has no structure.
  prevents: Building a strategy on noise.
