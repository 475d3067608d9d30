approaches:
- id: forecasting
  paradigm: supervised
  title: continue a series into the future
  about: >-
    A series' own past is the training data. It is tested by standing at past dates and forecasting
    from only what was known then. Repeating last season is a hard baseline to beat.
  task: Give the next values of {target}, with intervals.
  experience: The history of one series or many, at regular steps.
  measure: The error of forecasts made from past dates, against repeating the last season.
  data_needed: At least two full seasons, plus the horizon several times over for testing.

questions:
- id: series
  stage: data
  type: columns
  prompt: Which column tells the series apart, if there are several?
  ask_if: {approach: [forecasting]}
  sets: series
  stand_in: each series
- id: horizon
  stage: data
  type: number
  prompt: How far ahead do you need to see?
  help: In steps of the series, or in the unit of the durations.
  least: 0.000001
  ask_if: {approach: [forecasting, survival]}
  sets: horizon
  stand_in: the horizon

risks:
- id: future_inputs
  when: &this {approach: [forecasting]}
  title: An input may itself need forecasting
  text: >-
    Next month's weather or traffic is not known today. A backtest that uses the real values
    flatters the model, and changing an input does not show what changing it would cause.
  weight: 6

checklist:
- id: known-at-origin
  list: data
  when: *this
  title: Use figures as they stood at the time
  do: >-
    Check whether {target} is revised later, and whether zeros are real or mean closed or out of
    stock.
  prevents: A backtest on better data than you will ever have.
- id: rolling-origin
  list: evaluation
  when: *this
  title: Test from several past dates
  do: >-
    Forecast {horizon} steps from each, and compare with repeating the last season.
  prevents: One lucky period standing for all.
