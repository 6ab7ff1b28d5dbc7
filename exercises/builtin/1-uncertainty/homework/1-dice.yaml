# Two dice
kind: event
dice: drawn
