from courses.log import log
from courses.models import Membership, User
from exercises.actions.reporting import tell
from exercises.models import Attempt, Item
from exercises.releases import Releases


def announce(attempt: Attempt, item: Item, author: User | None, news: str, marks: str) -> None:
    """Log a change to a student's score, and tell them if they may know their marks."""
    assignment = attempt.assignment
    member = Membership.objects.get(course=assignment.course_id, user=attempt.student_id)
    log(assignment.course, author, f"“{item.template}” in {assignment} {news} {marks}", member)
    if not assignment.is_hidden and Releases([assignment]).shows_marks(assignment):
        tell(attempt, item, f"{news} {marks}")
