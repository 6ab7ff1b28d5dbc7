# Knowing that there is at least one
kind: event
trials: {knowing: at least one}
