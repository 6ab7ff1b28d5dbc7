class Refused(Exception):
    """An action makes no sense as things stand. The message tells the person why."""
