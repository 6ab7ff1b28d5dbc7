# Is it calibrated?
kind: custom
title: Checking a forecaster
text: >
  A model forecasts frost on held-out nights. On {{ low_nights }} nights it said {{ low }}, and frost came on
  {{ low_frosts }} of them. On {{ high_nights }} nights it said {{ high }}, and frost came on {{ high_frosts }}.
  Its *calibration error* is the gap between what it said and how often frost then came, averaged over all
  the nights. Find it.
values:
  low: {from: 0.05, to: 0.15, step: 0.05}
  high: {from: 0.85, to: 0.95, step: 0.05}
  low_nights: {from: 130, to: 190}
  low_frosts: {from: 38, to: 55}
  high_nights: {from: 41, to: 69}
  high_frosts: {from: 20, to: 30}
steps:
  - id: low_rate
    label: $f_1$
    about: The share of nights with frost, among those when the model said {{ low }}
    formula: low_frosts / low_nights
    mistakes:
      divided_by_all:
        formula: low_frosts / (low_nights + high_nights)
        message: This is a share of all the nights. Look only at those with this forecast.
  - id: high_rate
    label: $f_2$
    about: The share of nights with frost, among those when the model said {{ high }}
    formula: high_frosts / high_nights
    mistakes:
      divided_by_all:
        formula: high_frosts / (low_nights + high_nights)
        message: This is a share of all the nights. Look only at those with this forecast.
  - id: error
    label: $\text{error}$
    type: number
    about: The two gaps, each weighted by its share of the nights
    formula: (low_nights * abs(low_rate - low) + high_nights * abs(high_rate - high)) / (low_nights + high_nights)
    mistakes:
      groups_unweighted:
        formula: (abs(low_rate - low) + abs(high_rate - high)) / 2
        message: This gives the two forecasts equal weight, though one was made far more often.
      gaps_cancelled:
        formula: abs(low_nights * (low_rate - low) + high_nights * (high_rate - high)) / (low_nights + high_nights)
        message: This lets a forecast that was too low cancel one that was too high. Both are errors.
      gaps_signed:
        formula: -abs(low_nights * (low_rate - low) + high_nights * (high_rate - high)) / (low_nights + high_nights)
        message: This keeps the sign of each gap, so one cancels the other. A gap is a distance, and is never negative.
explanation: Frost came more often than the low forecast said, and less often than the high one. The model is too sure of itself.
