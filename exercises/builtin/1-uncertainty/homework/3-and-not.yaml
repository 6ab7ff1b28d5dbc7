# “And” and “not” on a table
kind: event
join: and
