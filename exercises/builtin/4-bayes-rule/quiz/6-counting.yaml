kind: custom
title: Count the alarms
text: >
  An airport scanner checks a day's bags. It beeps for {{ hits }} bags that hold something forbidden,
  and misses {{ misses }} more. It also beeps for {{ alarms }} harmless bags. How likely is a bag that
  beeps to hold something forbidden?
values:
  hits: {from: 21, to: 59}
  misses: {from: 2, to: 9}
  alarms: {from: 110, to: 480, step: 10}
steps:
  - id: posterior
    label: $P(\text{forbidden} \mid \text{beep})$
    formula: hits / (hits + alarms)
    mistakes:
      inverse:
        formula: hits / (hits + misses)
        message: This is the share of forbidden bags that beep. The question asks the reverse.
      odds:
        formula: hits / alarms
        message: This compares true alarms with false ones. Compare them with all the alarms.
explanation: Look only at the bags that beep. The missed ones are not among them.
