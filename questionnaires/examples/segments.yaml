# Made-up viewers of four planted kinds. Whether each cancelled is held aside, to judge the groups.
description: What kinds of viewer are there? The data is made up.
data: segments.csv
goal: discover
structure: groups
target: cancelled
unit: one viewer's last three months
use: a different home page for each kind of viewer
personal_data: no
