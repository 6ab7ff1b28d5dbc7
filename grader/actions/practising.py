from courses.errors import Refused
from courses.models import Membership
from exercises.actions.drawing import practise
from exercises.models import Variant
from grader.topics import Study

_SUGGESTIONS_TRIED = 5


def practise_next(member: Membership, chapter_id: int | None = None) -> tuple[Variant, str]:
    """An ungraded problem, and the reason that it was picked."""
    study = Study(member)
    refusal = Refused("There is nothing to practise yet. Look again once some work has opened.")
    for _ in range(_SUGGESTIONS_TRIED):
        if (suggestion := study.suggest(chapter_id)) is None:
            break
        try:
            return practise(suggestion.item, member.user), suggestion.why
        except Refused as error:  # Its only numbers may be those of graded work.
            refusal = error
        for topic in study.topics:
            topic.to_practise = [item for item in topic.to_practise if item != suggestion.item]
    raise refusal
