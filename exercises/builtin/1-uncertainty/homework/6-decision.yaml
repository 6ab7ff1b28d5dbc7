# The best action
kind: expected_utility
