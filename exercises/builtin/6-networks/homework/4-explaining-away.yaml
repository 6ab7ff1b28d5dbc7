# Explaining away
kind: explaining_away
