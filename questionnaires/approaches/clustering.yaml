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
  id: clustering
  module: tasks.clustering.task
  skeleton: [features.py, clustering]
  example: {labels: none, structure: groups}
  proof: clusters-real
  adds: "`prediction`, the number of the row's group, from 0 for the largest"
  edit:
    "{package}/features.py": Your own features, and so what counts as similar.
    "{package}/models.py": The representation, and the candidate clusterers.
    "{package}/train.py": The tests that clusters must pass, the metrics, and what the report shows.

plans:
- when: {approach: [clustering]}
  says: >-
    A mixture, k-means and a density method each propose groups. They count only if they are stable
    and rows thin out between them, so the answer may be that there are none.
- when: {approach: [clustering], clusters: [given]}
  says: It makes {clusters} groups whatever the data shows, and says whether they are real.
- when: {approach: [clustering], target: [given]}
  says: The groups are found without {target}, and then compared with it.
- when: {approach: [clustering], rows: [medium, large, huge]}
  says: Groups are found in a random sample, whose size is `fit_rows`. `predict` then places every row.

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
  title: The groups are real
  do: >-
    Each must come back when the rows are resampled, and rows must thin out between every two.
  prevents: Building a strategy on noise.
- id: clusters-matter
  list: evaluation
  when: *this
  auto: true
  title: The groups differ in something that they were not made from
  do: >-
    Name an outcome as `target`. It is held aside, and must differ between the groups.
  prevents: Tidy groups that tell you nothing you can act on.
- id: cluster-columns
  list: data
  when: *this
  title: Agree what should make two rows alike
  do: >-
    Go through {inputs}. Each counts about equally, so `exclude` those that are beside the point and
    near-copies of others.
  prevents: Groups that reflect a branch code, or one thing measured five times.
- id: cluster-numbers
  list: deployment
  when: *this
  title: Name the groups again after retraining
  do: >-
    Group numbers follow size, so they can swap. Compare the new profiles with the old before
    anything acts on a number.
  prevents: One segment getting the treatment meant for another.
