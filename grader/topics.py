"""One student's strength in each topic, and what they would do best to practise next."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q as Where

from courses.models import Chapter, Membership
from engine.rationals import ZERO, Q
from exercises.models import Attempt, Item, Variant
from exercises.pools import in_order
from exercises.references import Reference, passage_about
from exercises.releases import Releases
from exercises.sittings import require_free_to_practise
from grader.findings import mistake_message
from grader.models import Mark, Slip

RECENT_PROBLEMS = 8
MOST_MISTAKES = 5
_STRENGTH_IF_UNTRIED = Q(3, 5)


@dataclass(slots=True)
class Topic:
    """A chapter, or all the work that is in none. `scores` are of first tries, oldest first."""

    chapter: Chapter | None
    scores: list[Q] = field(default_factory=list)
    to_practise: list[Item] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.chapter.title if self.chapter else "Other work"

    @property
    def strength(self) -> Q | None:
        recent = self.scores[-RECENT_PROBLEMS:]
        return sum(recent, ZERO) / len(recent) if recent else None


@dataclass(frozen=True, slots=True)
class RecentMistake:
    """One that the student has not since got past, by solving that problem at a first try."""

    name: str
    message: str
    asked: str
    item: Item
    reference: Reference | None


@dataclass(frozen=True, slots=True)
class Suggestion:
    item: Item
    why: str


class Study:
    """It counts only marks that the student may see. It explains mistakes, so an exam bars it."""

    def __init__(self, member: Membership) -> None:
        require_free_to_practise(member.user_id)
        self.student_id = member.user_id
        assignments = {a.pk: a for a in in_order(member.course).filter(is_hidden=False)}
        releases = Releases(assignments.values())
        shown = [pk for pk, one in assignments.items() if releases.shows_marks(one)]
        chapters = {chapter.pk: chapter for chapter in member.course.chapters.all()}
        topics = {pk: Topic(chapters.get(pk or 0)) for pk in [*chapters, None]}
        listed = Item.objects.filter(assignment__in=shown).select_related("template__current")
        self._items = {item.pk: item for item in listed.defer("template__current__source")}
        self._topics = {}
        for item in self._items.values():
            item.assignment = assignments[item.assignment_id]
            topic = self._topics[item.pk] = topics[item.assignment.chapter_id]
            if releases.allows_practice(item.assignment, item.template.version):
                topic.to_practise.append(item)
        self._solved_by: dict[int, int] = {}
        self._scores: dict[int, list[Q]] = defaultdict(list)
        self._add_first_tries()
        self.topics = [topic for topic in topics.values() if topic.scores or topic.to_practise]
        self.mistakes = self._recent_mistakes(list(chapters.values()))

    def suggest(self, chapter_id: int | None = None) -> Suggestion | None:
        """Every other problem revisits a recent mistake. The rest are from the weakest topic."""
        topics = [topic for topic in self.topics if topic.to_practise]
        topics = [t for t in topics if t.chapter and t.chapter.pk == chapter_id] or topics
        practised = Variant.objects.filter(
            attempt__student=self.student_id, attempt__number=Attempt.PRACTICE, item__in=self._items
        )
        history = list(practised.values_list("item", flat=True))
        offered = {item for topic in topics for item in topic.to_practise}
        for mistake in [] if len(history) % 2 else self.mistakes:
            if mistake.item in offered and mistake.item.pk not in history[-8:]:
                why = f"It revisits “{mistake.item.template}”, where you slipped recently."
                return Suggestion(mistake.item, why)
        if not topics:
            return None
        topic = min(
            topics, key=lambda t: _STRENGTH_IF_UNTRIED if t.strength is None else t.strength
        )

        def need(item: Item) -> tuple[int, Q, int]:
            latest = self._scores[item.pk][-1:] or [_STRENGTH_IF_UNTRIED]
            return history.count(item.pk), latest[0], secrets.randbits(16)

        is_chosen = chapter_id and len(topics) == 1
        why = "" if is_chosen else f"{topic.title} is the topic where you have most to gain."
        return Suggestion(min(topic.to_practise, key=need), why)

    def _add_first_tries(self) -> None:
        theirs = Where(submission__variant__attempt__student=self.student_id)
        marks = Mark.objects.filter(theirs).order_by("submission", "pk")
        first: dict[int, tuple[int, int, Q]] = {}
        for variant, submission, item, score in marks.values_list(
            "submission__variant", "submission", "submission__variant__item", "score"
        ):
            if item in self._items and first.get(variant, [submission])[0] == submission:
                first[variant] = submission, item, score  # A regrade's mark takes its place.
        for submission, item, score in first.values():
            self._topics[item].scores.append(score)
            self._scores[item].append(score)
            if score == 1:
                self._solved_by[item] = submission

    def _recent_mistakes(self, chapters: list[Chapter]) -> list[RecentMistake]:
        recent: dict[str, Slip] = {}
        for slip in Slip.objects.filter(student=self.student_id).order_by("-submission", "name"):
            is_open = self._solved_by.get(slip.item_id, 0) < slip.submission_id
            if slip.item_id in self._items and is_open and len(recent) < MOST_MISTAKES:
                recent.setdefault(slip.name, slip)
        samples = Mark.objects.filter(submission__in=[s.submission_id for s in recent.values()])
        marks = {mark.submission_id: mark for mark in samples.select_related("submission__variant")}
        mistakes = []
        for name, slip in recent.items():
            item, mark = self._items[slip.item_id], marks[slip.submission_id]
            problem, message = mark.submission.variant.problem, mistake_message(mark, name)
            reference = passage_about(chapters, item, problem, name)
            mistakes.append(
                RecentMistake(name, message, problem.question or problem.text, item, reference)
            )
        return mistakes
