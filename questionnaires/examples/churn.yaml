# A made-up log of orders, with no label column. Customers order at their own pace until they
# leave, which they often do after a late delivery.
description: Which customers will place no order in the next 90 days? The data is made up.
data: churn.csv
labels: later
label_rule: no_event
label_window: 90
target: churned
entity: customer_id
active_days: 120
unit: one customer on one day
use: a call or a voucher for those flagged
