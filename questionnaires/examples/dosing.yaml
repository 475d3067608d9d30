# Made-up intensive care stays. The logged doses vary, and are often too high for weak kidneys.
description: Which dose should come next? Nothing may be tried on patients. The data is made up.
data: dosing.csv
labels: yes
sequential: yes
simulation: no
episode: stay
time: step
action: dose
reward: recovered
safety_bounds: severity <= 4
unit: one dosing decision in one stay
use: a suggestion that a doctor accepts or overrules
harmed: people
personal_data: no
