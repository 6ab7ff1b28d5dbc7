"""What an author can start from: each kind alone, and each built-in template."""

import re
from dataclasses import dataclass
from functools import cache

from courses.names import folded
from engine.kinds import kinds
from engine.templates.documents import read_yaml
from exercises.content import BUILT_IN, CHAPTER

_STARTERS = {
    "choice": """kind: choice
text: Which of these can be a probability?
options:
  - {text: 0.3, correct: true}
  - {text: 1.3, mistake: too_large, message: No probability is above 1.}
""",
    "custom": """kind: custom
text: A shot scores with probability {{ p }}. How likely are two misses in a row?
values:
  p: {from: 0.11, to: 0.89}
require: [p != 0.5]
steps:
  - {id: miss, label: One miss, formula: 1 - p}
  - {id: twice, label: Two misses, formula: miss * miss}
""",
}


@dataclass(frozen=True)
class Exhibit:
    key: str
    name: str
    kind: str
    topic: str
    about: str
    source: str

    def matches(self, search: str) -> bool:
        setting = "Bayesian network" * ("network" in kinds()[self.kind].model_fields)
        text = " ".join([self.name, self.kind, self.topic, self.about, setting, self.source])
        return all(word in folded(text) for word in re.split(r"[\s_-]", folded(search)))


@cache
def exhibits() -> dict[str, Exhibit]:
    found = [
        Exhibit(
            name,
            kind.usual_title,
            name,
            "Kinds",
            kind.summary(),
            _STARTERS.get(name, f"kind: {name}\n"),
        )
        for name, kind in kinds().items()
    ]
    for chapter in sorted(BUILT_IN.glob(f"*/{CHAPTER}")):
        topic = chapter.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        for file in sorted(chapter.parent.glob("*/*.yaml")):
            text = file.read_text(encoding="utf-8")
            first, _, rest = text.partition("\n")
            source = rest if first.startswith("# ") else text
            data = read_yaml(source).data
            name = first.removeprefix("# ") if first.startswith("# ") else data["title"]
            key = f"{chapter.parent.name}-{file.parent.name}-{file.stem}"
            found.append(
                Exhibit(key, name, data["kind"], topic, f"From the {file.parent.name}.", source)
            )
    return {exhibit.key: exhibit for exhibit in found}
