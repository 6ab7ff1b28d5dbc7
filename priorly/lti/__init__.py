"""Priorly as an LTI 1.3 Advantage tool: launches, deep links, rosters and grades."""

from courses.errors import Refused


class LtiError(Refused):
    """A message from a platform, or a call to one, has failed. The text says how."""
