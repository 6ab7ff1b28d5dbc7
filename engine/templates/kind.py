"""What all kinds of problem share."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, PlainValidator, WithJsonSchema

from engine.errors import InputError, unknown
from engine.networks import Network
from engine.problems.precision import Precision
from engine.problems.problem import Problem
from engine.problems.steps import NumericStep
from engine.templates.adjustments import BlankSpec, adjust_blanks, reword_mistakes
from engine.templates.dice import Dice
from engine.templates.fields import AnyCase, Label, Line, Part, Prose
from engine.templates.placeholders import Names, fill

type OpenNetwork = Callable[[str], Network]
PLAIN_STORY = "plain"
MOST_FIGURES = 12
_PRECISIONS = {"enum": [*range(1, MOST_FIGURES + 1), "exact"]}


def _precision(written: object) -> int | str:
    text = str(written).lower()
    if text == "exact":
        return text
    if text not in map(str, range(1, MOST_FIGURES + 1)):
        raise InputError(f"Write a number of figures from 1 to {MOST_FIGURES}, or `exact`.")
    return int(text)


class Kind(Part):
    """A subclass's fields are the template's keys, and its docstring's first line its summary.

    An instance serves one draw. `pose` fills in the fields that were left out, so that the
    instance, dumped, is a template that fixes the same problem.

    title: The heading that students see.
    text: Your own story, in Markdown with $maths$. {{ name }} stands for a value.
    question: Your own wording of the question.
    story: One of the kind's stories. Left empty, each student gets one at random.
    precision: Significant figures that a decimal needs, or “exact”.
    working: Whether a right final answer earns full marks alone (optional), or every step counts.
    arithmetic: Whether students may type arithmetic in place of its result.
    blanks: Changes to steps, by id. A pattern such as term_* or the word “working” takes several.
    messages: Your own feedback, by the name of the mistake.
    passage: The heading, in its chapter, that practice links to. Left empty, it is guessed.
    """

    usual_title: ClassVar[str]
    stories: ClassVar[Collection[str]] = ()
    idle_keys: ClassVar[Collection[str]] = ()
    """Keys of every kind for which this one has no use. The form leaves them out."""
    # Where the author sets every number, redrawing round answers would overrule them.
    screens_guesses: ClassVar[bool] = True

    kind: Annotated[str, AnyCase]
    title: Line | None = None
    text: Prose | None = None
    question: Prose | None = None
    story: Annotated[str, AnyCase] | None = None
    precision: Annotated[int | str, PlainValidator(_precision), WithJsonSchema(_PRECISIONS)] = 3
    working: Annotated[Literal["optional", "required"], AnyCase] | None = None
    arithmetic: bool = True
    blanks: Annotated[dict[Label, BlankSpec], Field(max_length=100)] | None = None
    messages: Annotated[dict[Label, Prose], Field(max_length=100)] | None = None
    passage: Line | None = None

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def own_keys(cls) -> list[str]:
        return [key for key in cls.model_fields if key not in Kind.model_fields]

    @classmethod
    def with_files(cls, data: dict[str, Any], open_network: OpenNetwork) -> dict[str, Any]:
        """The template's data, with any file that it names read in."""
        return data

    def pose(self, problem: Problem, dice: Dice) -> Names:
        """Add the text, figures and steps, and return what the author's placeholders may name."""
        raise NotImplementedError

    def build(self, dice: Dice) -> Problem:
        figures = self.precision
        problem = Problem(
            title=self.usual_title,
            precision=Precision(figures) if isinstance(figures, int) else Precision(exact=True),
            arithmetic_allowed=self.arithmetic,
            passage=self.passage or "",
        )
        names = self.pose(problem, dice)
        problem.title = fill(self.title or problem.title, names, "title")
        problem.text = fill(self.text, names, "text") if self.text else problem.text
        if self.question:
            problem.question = fill(self.question, names, "question")
        if self.blanks:
            adjust_blanks(problem, self.blanks, names)
        if self.messages:
            reword_mistakes(problem, self.messages, names)
        numeric = all(isinstance(step, NumericStep) for step in problem.finals)
        problem.working_required = self.working == "required" if self.working else not numeric
        return problem

    def as_template(self) -> dict[str, Any]:
        """As JSON data. Once it has been posed, this fixes the same problem."""
        return self.model_dump(mode="json", exclude_none=True, fallback=lambda _: "…")

    def pick_story[Story](
        self, stories: Mapping[str, Story], dice: Dice, *, free: bool = True
    ) -> Story:
        """The story that the template names, or else one at random.

        The plain story is told where another might contradict the author: beside their own
        title or text, or where the kind says that it is not `free` to choose.
        """
        if self.story is None:
            vivid = [name for name in stories if name != PLAIN_STORY]
            free = free and not self.title and not self.text
            self.story = dice.wording.choice(vivid) if free else PLAIN_STORY
        if self.story not in stories:
            raise InputError(unknown("story", self.story, stories), "story")
        return stories[self.story]
