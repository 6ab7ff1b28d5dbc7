import re

import pytest

from engine.kinds import kinds
from engine.templates.template import Template
from tests.support import ROOT

PAGES = {
    file.name: file.read_text(encoding="utf-8")
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
EXAMPLES = [
    block for page in PAGES.values() for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
]


@pytest.mark.parametrize("source", EXAMPLES, ids=lambda source: source.partition("\n")[0])
def test_every_example_draws_fair_problems(source):
    assert not any(draw.review.unfair for draw in Template.from_yaml(source).sample(20))


@pytest.mark.parametrize("name", kinds())
def test_every_kind_is_listed_with_its_keys(name):
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)$", PAGES["templates.md"], re.MULTILINE))
    row = rows[name]
    while borrowed := re.search(r"As `(\w+)`", row):
        row = row.replace(borrowed[0], rows[borrowed[1]])
    assert [key for key in kinds()[name].own_keys() if f"`{key}" not in row] == []
