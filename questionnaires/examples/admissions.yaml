# Four made-up tables: patients, their admissions, a long table of lab results, and coded diagnoses.
# The last creatinine before discharge, heart failure (I50) and age foretell a readmission.
description: At discharge, which patients will be back within 30 days? The data is made up.
data: admissions
labels: later
label_rule: any_event
label_window: 30
label_table: admissions
target: readmitted
entity: patient_id
examples: admissions
at: discharged
subgroups: sex
unit: one hospital stay
moment: discharge
use: a follow-up visit for those flagged
harmed: people
