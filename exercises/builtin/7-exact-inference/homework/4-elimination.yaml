# Variable elimination
kind: elimination
