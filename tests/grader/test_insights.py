import statistics

import pytest
from django.urls import reverse

from courses.actions.enrolling import join_course
from courses.errors import Refused
from courses.models import Chapter, User
from courses.queries import students_of
from engine.problems.explaining import answer_key
from exercises.actions.drawing import open_problem, practise
from exercises.actions.working import give_up
from exercises.content.importing import start_course
from exercises.models import Item
from exercises.references import passage_about
from grader.actions.overriding import rule_on
from grader.actions.practising import practise_next
from grader.actions.submitting import submit_answers
from grader.insights import insights, submissions_behind
from grader.models import Score
from grader.topics import Study
from priorly.markup import anchor_of, block_html
from tests.support import CHOICE, ONE_SLIP, RIGHT, SCREENING, at, key_of

BAYES = "kind: bayes"


def slip(variant):
    """Submits sound work with the first named mistake in it, and gives its name."""
    key = answer_key(variant.problem)
    name = min(name for entry in key.values() for name in entry.mistakes)
    submit_answers(variant, {step: e.mistakes.get(name, e.answer) for step, e in key.items()})
    return name


def seen_by(cast, staff, *assignments):
    return insights(cast.course, students_of(cast.member(staff)), assignments)


def test_mistakes_count_students_and_lead_to_their_submissions(cast):
    homework = cast.assign(SCREENING, SCREENING)
    for user in cast.student, cast.classmate, cast.instructor:
        [name] = {slip(open_problem(item, user)) for item in homework.items.all()}
    [mistake] = seen_by(cast, cast.instructor, homework).mistakes
    assert (mistake.name, mistake.students) == (name, 2)
    assert mistake.message
    assert seen_by(cast, cast.assistant, homework).mistakes[0].students == 1
    behind = submissions_behind(students_of(cast.member(cast.assistant)), [homework], mistake=name)
    assert [submission.variant.attempt.student for submission in behind] == [cast.student] * 2


def test_difficulty_discrimination_and_the_first_wrong_step(cast):
    homework = cast.assign(SCREENING, SCREENING, SCREENING)
    answers = {1: RIGHT, 0.75: ONE_SLIP, 0: {"evidence": "0.77"}}
    table = [[list(answers)[(n * k + n // 4) % 3] for k in (1, 2, 4)] for n in range(12)]
    table[0][0] = table[5][1] = 0
    for number, scores in enumerate(table):
        user = User.objects.create(username=f"s{number}", name="S")
        join_course(cast.course, user)
        for item, score in zip(homework.items.all(), scores, strict=True):
            submit_answers(variant := open_problem(item, user), answers[score])
            if score < 1:
                submit_answers(variant, RIGHT)
    rule_on(homework, cast.member(), cast.instructor, is_excused=True, reason="Ill")

    found = seen_by(cast, cast.instructor, homework)
    own, rest = [row[0] for row in table], [statistics.mean(row[1:]) for row in table]
    first = found.problems[0]
    assert first.difficulty == pytest.approx(1 - statistics.mean(own))
    assert first.discrimination == pytest.approx(statistics.correlation(own, rest))
    assert [(s.step, s.students) for s in first.stumbles] == [
        (1, own.count(0.75)),
        (3, own.count(0)),
    ]
    assert (found.turnout[0].started, found.turnout[0].usernames) == (12, ["cleo"])


def test_practice_picks_a_recent_mistake_and_the_weakest_topic(cast):
    strong, weak = (
        Chapter.objects.create(course=cast.course, number=n, title=f"T{n}", body="## Rule\nText")
        for n in (1, 2)
    )
    solved = open_problem(cast.assign(BAYES, chapter=strong).items.get(), cast.student)
    submit_answers(solved, key_of(solved.problem))
    slipped, other = cast.assign(BAYES, "kind: marginal", chapter=weak).items.all()
    name = slip(open_problem(slipped, cast.student))
    graded = list(Score.objects.values_list("value"))

    study = Study(cast.member())
    assert study.topics[0].strength == 1 > study.topics[1].strength
    assert (study.mistakes[0].name, study.mistakes[0].reference.heading) == (name, "Rule")
    variant, why = practise_next(cast.member())
    assert (variant.item, "slipped recently" in why) == (slipped, True)
    submit_answers(variant, key_of(variant.problem))
    assert Study(cast.member()).mistakes == []
    assert practise_next(cast.member())[0].item == other
    assert practise_next(cast.member(), strong.pk)[0].item == solved.item
    assert list(Score.objects.values_list("value")) == graded


def test_practice_is_endless_but_never_gives_away_graded_answers(cast, clock):
    two_values = "{kind: custom, values: {a: {one_of: [0.3, 0.7]}}, steps: [{id: x, formula: a/2}]}"
    cast.assign(CHOICE, SCREENING, type="quiz")
    cast.assign(BAYES, type="exam", due_at=at("5 Mar 17:00"))
    cast.assign(BAYES, is_hidden=True)
    with pytest.raises(Refused, match="nothing to practise"):
        practise_next(cast.member())
    graded = cast.variant(two_values)
    for _ in range(8):
        variant = practise(graded.item, cast.student)
        assert key_of(variant.problem) != key_of(graded.problem)
        give_up(variant)


def test_the_passage_that_explains_it_is_found_and_has_that_anchor(cast):
    course = start_course("Built in", cast.instructor, built_in=True)
    chapters = list(course.chapters.all())
    for name, heading in {
        "One or the other": "Not, and, or",
        "Normalise a row": "Normalising",
        "A negative result": "A negative result is evidence too",
        "Ghostbusters: two readings": "Ghostbusters",
        "A covered coin": "Why not just be certain?",
        "d-separation, path by path": "d-separation",
    }.items():
        item = Item.objects.get(template__name=name)
        reference = passage_about(chapters, item, item.template.version.parsed.draw(1).problem)
        assert reference.heading == heading
        assert f'id="{anchor_of(heading)}"' in block_html(reference.chapter.body)


def test_a_report_carries_the_variant_and_gets_a_reply(cast, client):
    variant = cast.variant()
    submit_answers(variant, ONE_SLIP)
    client.force_login(cast.student)
    for _ in range(2):
        client.post(reverse("report", args=[variant.pk]), {"text": "<b>Typo?</b>"})
    report = variant.reports.get()
    assert report.answers == ONE_SLIP
    client.force_login(cast.assistant)
    listed = client.get(reverse("reports", args=[cast.course.pk])).text
    assert "&lt;b&gt;Typo?" in listed
    assert reverse("review", args=[variant.pk]) in listed
    client.post(reverse("reply", args=[report.pk]), {"reply": "Mended now."})
    client.force_login(cast.student)
    for url in reverse("variant", args=[variant.pk]), reverse("course", args=[cast.course.pk]):
        assert "Mended now." in client.get(url).text


def test_an_answer_that_fits_two_mistakes_gives_each_its_own_words(cast):
    homework = cast.assign("{kind: bayes, prior: 0.2, sensitivity: 0.9, false_positive_rate: 0.1}")
    submit_answers(open_problem(homework.items.get(), cast.student), {"posterior": "0.9"})
    words = {one.name: one.message for one in seen_by(cast, cast.instructor, homework).mistakes}
    assert len(set(words.values())) == len(words) == 3
    assert words["equal_priors"].startswith("This would be right if")
