# “Or” on a table
kind: event
