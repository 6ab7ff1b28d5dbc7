"""The manual's examples run, and give what it says."""

import re
import shutil
import subprocess
import sys

import pytest

from engine.kinds import kinds
from engine.templates.template import Template
from tests.support import LISTED_KINDS, NETWORKS, ROOT, needs_public_networks

PAGES = {
    file.name: file.read_text(encoding="utf-8")
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def examples(language, *pages):
    text = "".join(PAGES[name] for name in pages or PAGES)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("source", examples("yaml"), ids=lambda source: source.partition("\n")[0])
def test_every_example_draws_fair_problems(source):
    assert not any(draw.review.unfair for draw in Template.from_yaml(source).sample(20))


@pytest.mark.parametrize("name", LISTED_KINDS)
def test_every_kind_is_listed_with_its_keys(name):
    row = LISTED_KINDS[name]
    while borrowed := re.search(r"As `(\w+)`", row):
        row = row.replace(borrowed[0], LISTED_KINDS[borrowed[1]])
    assert [key for key in kinds()[name].own_keys() if f"`{key}" not in row] == []


def test_every_link_leads_to_a_page_and_a_heading():
    for name, text in PAGES.items():
        for page, heading in re.findall(r"\]\((?:docs/)?([\w.]*)(?:#([\w-]+))?\)", text):
            assert not page or (ROOT / "docs" / page).exists(), (name, page)
            titles = re.findall(r"^#+ (.*)", PAGES.get(page or name, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert heading in ["", *anchors], (name, heading)


@needs_public_networks
def test_the_engines_example(monkeypatch):
    monkeypatch.chdir(NETWORKS)
    names = {}
    for example in examples("python", "engine.md"):
        exec(example, names)
    assert names["samples"].estimate("lung")["yes"] == pytest.approx(0.1028, abs=0.005)


def test_the_guides_kind_takes_one_file_and_meets_the_contract(tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    [source] = examples("python", "architecture.md")
    (tmp_path / "engine" / "kinds" / "twice.py").write_text(source)
    contract = ROOT / "tests" / "engine" / "test_kind_contract.py"
    arguments = [str(contract), "-k", "twice", "-q", "-p", "no:cacheprovider"]
    program = f"import engine.kinds, pytest; raise SystemExit(pytest.main({arguments}))"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
