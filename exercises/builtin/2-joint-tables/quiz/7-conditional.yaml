kind: custom
title: A smaller world
text: >
  On {{ both }} of mornings it is foggy and the ferry is late. On {{ only }} of mornings it is foggy
  and the ferry is on time. This morning is foggy. How likely is the ferry to be late?
values:
  both: {from: 3%, to: 24%}
  only: {from: 5%, to: 35%}
steps:
  - id: late
    label: $P(\text{late} \mid \text{fog})$
    formula: both / (both + only)
    mistakes:
      joint_for_conditional:
        formula: both
        message: This is a share of all mornings. Only the foggy ones are still possible.
      odds:
        formula: both / only
        message: This compares late with on time. Compare late with *all* foggy mornings.
      complement:
        formula: only / (both + only)
        message: This is the chance that the ferry is on time.
explanation: Keep the two foggy cells, and divide the one that you want by their total.
