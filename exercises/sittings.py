"""What a student may not use while they sit a quiz or an exam."""

from django.db.models import QuerySet

from courses.errors import Refused
from courses.models import Membership, Role, User
from courses.prepared import Slot, prepared
from exercises.models import Assignment, Attempt, Item


class PutAway(Refused):
    def __init__(self, test: Assignment) -> None:
        super().__init__(f"This is put away until you finish {test}.")
        self.test = test


def test_under_way(user: User) -> Assignment | None:
    """One that the user has begun and not handed in, during which they may use no plaything."""
    return next((sitting.assignment for sitting in _sittings(user.pk)), None)


def require_not_put_away(student_id: int, item_id: int, *, is_practice: bool) -> None:
    """Elsewhere, a problem of the sitting has hints and a solution."""
    if is_practice:
        require_free_to_practise(student_id)
    for sitting in _sittings(student_id):
        its_own = Item.objects.filter(pk__in=sitting.drawn or ())
        if sitting.assignment.is_seated or its_own.filter(template__items=item_id).exists():
            raise PutAway(sitting.assignment)


def require_free_to_practise(student_id: int) -> None:
    for sitting in _sittings(student_id):
        if sitting.assignment.type == Assignment.Type.EXAM:
            raise PutAway(sitting.assignment)


def require_free_to_start(student_id: int) -> None:
    for sitting in _sittings(student_id):
        if sitting.assignment.is_seated:
            raise PutAway(sitting.assignment)


@prepared
def _sittings(student: Slot) -> QuerySet[Attempt]:
    studied = Membership.objects.filter(user=student, role=Role.STUDENT, dropped_at=None)
    running = Attempt.objects.filter(student=student, is_running=True, assignment__is_hidden=False)
    return running.filter(assignment__course__in=studied.values("course")).select_related(
        "assignment"
    )
