# Made-up hospital stays with three traps, none of them declared here: patients repeat,
# nurse_calls is recorded after the outcome, and a cholesterol of 0 means not measured.
description: Which patients will be back within 30 days? The data is made up.
data: readmission.csv
target: readmitted
subgroups: sex
unit: one hospital stay
moment: discharge
use: a follow-up visit for those flagged
cost_miss: 3
cost_false_alarm: 1
harmed: people
