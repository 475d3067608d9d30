# Made-up patients. The frailer they are, the likelier they get physiotherapy, so it looks harmful.
# It truly adds 2 points, as the column planted_effect records. walks_per_week comes after the
# treatment, so it is not adjusted for.
description: Does physiotherapy improve mobility after surgery? The data is made up.
data: physiotherapy.csv
goal: measure_effect
assignment: recorded_reasons
target: mobility
treatment: physiotherapy
adjust_for: [age, pain_before, surgery]
subgroups: surgery
unit: one patient
use: deciding whether to offer it to everyone
harmed: people
