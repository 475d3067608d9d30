description: Messages, each marked spam or not. The data is made up.
data: spam.csv
labels: all
sequential: no
output: category
data_kind: text
target: label
positive: spam
unit: one message
moment: its arrival
use: moving flagged messages to a spam folder
cost_miss: 1
cost_false_alarm: 4
personal_data: no
