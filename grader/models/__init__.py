from grader.models.findings import FirstTry, Slip
from grader.models.marks import Mark, Ruling, Score, Submission
from grader.models.regrades import Adjustment, Regrade

__all__ = ["Adjustment", "FirstTry", "Mark", "Regrade", "Ruling", "Score", "Slip", "Submission"]
