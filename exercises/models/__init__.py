from exercises.models.assignments import Assignment, Category, Extension, Item
from exercises.models.templates import (
    CourseFile,
    Draft,
    ProblemTemplate,
    TemplateVersion,
    network_in,
)
from exercises.models.work import Attempt, Paper, Report, Variant

__all__ = [
    "Assignment",
    "Attempt",
    "Category",
    "CourseFile",
    "Draft",
    "Extension",
    "Item",
    "Paper",
    "ProblemTemplate",
    "Report",
    "TemplateVersion",
    "Variant",
    "network_in",
]
