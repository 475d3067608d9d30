# Made-up network connections with no labels. The first three weeks are clean; port scans, password
# guessing and large uploads are planted in the fourth.
description: Which network connections are unlike the rest? The data is made up.
data: intrusions.csv
labels: none
sequential: no
structure: anomalies
time: started
clean_until: 2024-03-21
alert_budget: 0.5%
unit: one connection
use: a look by the security team at each alert
personal_data: no
