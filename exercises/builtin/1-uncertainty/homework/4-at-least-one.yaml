# At least one: which is likelier?
kind: event
versus: drawn
