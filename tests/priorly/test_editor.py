from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from courses.models import Membership
from engine.errors import InputError
from engine.kinds import kinds
from engine.templates.documents import read_yaml, write_yaml
from engine.templates.template import Template
from exercises.actions.authoring import save_template
from exercises.actions.drafting import draft_of, start_draft
from exercises.gallery import exhibits
from exercises.models import Draft
from priorly.editor import input_name
from priorly.editor.pasting import read_table
from priorly.editor.rewriting import rewritten
from tests.support import CASES, SCREENING, draw


class Form(HTMLParser):
    """What a browser would post from the draft's form."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.open = {}, None
        self.feed(html[html.index('id="draft"') : html.index('id="preview"')].partition(">")[2])

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag in ("input", "select", "textarea") and found.get("type") != "file":
            self.name, self.open = found["name"], tag == "textarea"
            self.fields[self.name] = found.get("value") or ""
        if "selected" in found:
            self.fields[self.name] = found["value"]

    def handle_data(self, text):
        if self.open:
            self.fields[self.name] += text

    def handle_endtag(self, tag):
        self.open = False


@pytest.fixture
def editing(cast, client):
    client.force_login(cast.instructor)

    def open_draft(source, draft=None):
        draft = draft or start_draft(cast.course, cast.instructor, "", source)
        address = reverse("draft_editor", args=[draft.pk])
        fields = Form(client.get(address).text).fields

        def post(**changes):
            page = client.post(address, fields | changes)
            return page, Draft.objects.filter(pk=draft.pk).first()

        return post

    return open_draft


def test_every_shipped_template_comes_back_from_its_form_as_the_same_problem(editing):
    sources = [exhibit.source for exhibit in exhibits().values()]
    sources += [file.read_text() for file in (CASES / "templates").iterdir()]
    sources += [write_yaml(draw(exhibits()[kind].source).fixed) for kind in kinds()]
    for source in sources:
        _, draft = editing(source)()
        assert draw(draft.source).problem == draw(source).problem, source


def test_what_the_form_has_no_place_for_is_not_lost(editing):
    source = "# Mine\nkind: normalise\nlabels: ['a, b', c]\nvalues: {odd: [1]}\nnonsense: {deep: [x, y]}\n"
    _, draft = editing(source)(**{'text:["title"]': "New"})
    assert read_yaml(draft.source).data == read_yaml(source).data | {"title": "New"}
    assert draft.source.startswith("# Mine\n")


@given(
    st.recursive(
        st.text(
            st.characters(exclude_categories=["Cs", "Cc", "Z"]) | st.sampled_from(" \n"), max_size=9
        ),
        lambda parts: (
            st.lists(parts, max_size=3)
            | st.dictionaries(st.text("ab: #1", max_size=4), parts, max_size=3)
        ),
        max_leaves=8,
    )
)
def test_written_yaml_reads_back(data):
    assert read_yaml(write_yaml({"key": data})).data == {"key": data}


def test_ranges_writing_out_pasting_and_uploading(editing):
    _, draft = editing("kind: bayes")(**{'number:["prior"]': "1% to 9% by 2%"})
    assert read_yaml(draft.source).data["prior"] == {"from": "1%", "to": "9%", "step": "2%"}

    page, draft = editing("kind: enumeration")(edit='fix:["network"]', seed="3")
    assert (
        Template.from_yaml(draft.source).data["network"][0]["name"]
        == draw("kind: enumeration", 3).fixed["network"][0]["name"]
    )
    assert 'class="sheet"' in page.text
    assert draw(draft.source).problem.text == draw("kind: enumeration", 3).problem.text

    _, draft = editing("kind: conditional")(
        edit="paste", pasted="\theavy\tlight\nrain\t24\t6\ndry\t21\t49"
    )
    assert draw(draft.source).fixed["table"]["counts"] == ["24", "6", "21", "49"]

    file = BytesIO((CASES / "networks" / "garden.net").read_bytes())
    file.name = "garden.net"
    page, draft = editing("kind: joint_entry")(edit="upload", file=file)
    assert 'data-target="node Hose"' in page.text


@pytest.mark.parametrize(
    "text",
    [
        "Weather\theavy\tlight\nrain\t0.24\t0.06\ndry\t0.21\t0.49",
        "My table\t\t\t\r\n\r\nWeather\theavy\tlight\tTotal\r\nrain\t0,24\t0,06\t0,3\r\ndry\t0,21\t0,49\t0,7\r\nTotal\t0,45\t0,55\t1\r\n",
        "Weather;heavy;light\nrain;0,24;0,06\ndry;0,21;0,49",
        '"Weather", heavy, light\nrain, 0.24, 0.06\ndry, 0.21, 0.49',
    ],
)
def test_a_table_as_spreadsheets_copy_it(text):
    variables = {"Weather": ["rain", "dry"], "Column": ["heavy", "light"]}
    assert read_table(text) == {"variables": variables, "values": ["0.24", "0.06", "0.21", "0.49"]}


@given(st.text('a1.,\t\n;"', max_size=40))
def test_any_paste_is_read_or_refused(text):
    try:
        assert read_table(text)["variables"]
    except InputError as error:
        assert error.message  # noqa: PT017


def test_a_fault_stops_publishing_and_keeps_the_draft(cast, editing):
    page, draft = editing(SCREENING.replace("formula: h\n", "formula: hit / evidence\n"))(
        publish=""
    )
    assert "“inverse” always gives the key" in page.text
    assert draft
    assert not cast.course.templates.exists()


def test_two_windows_on_one_draft_keep_both_texts(cast, editing):
    draft = start_draft(cast.course, cast.instructor, "", "kind: bayes")
    one, other = editing("", draft), editing("", draft)
    for post, title in (one, "A"), (one, "AA"), (other, "B"):
        post(**{'text:["title"]': title})
    assert sorted(read_yaml(d.source).data["title"] for d in Draft.objects.all()) == ["AA", "B"]


def test_publishing_over_a_colleagues_version_shows_it_first(cast, editing):
    Membership.objects.create(course=cast.course, user=cast.outsider, role="instructor")
    template = cast.template("kind: bayes\n")
    mine = editing("", draft_of(template.version, cast.instructor))
    save_template(template, "kind: bayes\ntitle: Theirs\n", cast.outsider, variants=5)
    page, draft = mine(publish="", **{'text:["title"]': "Mine"})
    assert ("<del>-title: Theirs</del>" in page.text, bool(draft)) == (True, True)
    _, draft = mine(publish="2", **{'text:["title"]': "Mine"})
    assert (draft, template.versions.count()) == (None, 3)


def test_a_pasted_table_skips_empty_columns_and_names_a_bad_cell():
    table = "\tWeather\t\theavy\tlight\n\train\t\t{}\t6\n\tdry\t\t21\t49\n"
    assert read_table(table.format(24))["counts"] == ["24", "6", "21", "49"]
    for cell, said in ("#N/A", "“#N/A”"), ("", "an empty cell"):
        with pytest.raises(InputError, match=f"row “rain”, {said} is not a number"):
            read_table(table.format(cell))


def test_a_change_in_the_form_loses_no_comment():
    source = "# Mine\nkind: bayes\ntext: '#1 cause'\n# From the 2019 survey\nprior: 1%  # Rare\nprecision:   4 # Why\n"
    data = {"kind": "bayes", "text": "New", "prior": "2%", "precision": "4", "title": "T"}
    assert rewritten(source, data) == (
        "# Mine\nkind: bayes\ntext: New\n# From the 2019 survey\n# Rare\nprior: 2%\n"
        "precision:   4 # Why\ntitle: T\n"
    )
    assert (
        rewritten("# Mine\n{kind: bayes, prior: 1%}", {"kind": "bayes"}) == "# Mine\nkind: bayes\n"
    )


def test_publishing_shows_the_checks_warnings(cast, client):
    client.force_login(cast.instructor)
    source = (
        "{kind: bayes, prior: {one_of: [11%, 21%]}, sensitivity: 0.93, false_positive_rate: 0.1}"
    )
    draft = start_draft(cast.course, cast.instructor, "", source)
    url = reverse("draft_editor", args=[draft.pk])
    page = client.post(url, {"source": source, "publish": ""}, follow=True).text
    assert "only 2 different answers" in page


LATE = """kind: joint_entry
network:
  - {name: Strike, table: [0.1, 0.9]}
  - {name: Rain, table: [0.3, 0.7]}
  - {name: Late, parents: [Strike, Rain], table: [[0.9, rest], [0.7, rest], [0.6, rest], [0.2, rest]]}
  - {name: Wet, parents: [Rain], table: [[0.8, rest], [0.4, rest]]}
"""


@pytest.mark.parametrize(
    ("node", "parents", "chances"),
    [
        (2, "Rain, Strike", "0.9 0.6 0.7 0.2"),
        (2, "Rain", "0.9 0.7"),
        (3, "Rain, Strike", "0.8 0.8 0.4 0.4"),
        (3, "Strike", "0.8 0.4"),
    ],
)
def test_a_tables_numbers_follow_its_parents(editing, node, parents, chances):
    _, draft = editing(LATE)(**{input_name("texts", ("network", node, "parents")): parents})
    table = draw(draft.source).fixed["network"][node]["table"]
    assert [row[0] for row in table] == chances.split()


def test_a_pasted_corner_can_name_both_variables():
    pasted = read_table("Home \\ Mode\tbus\tbike\ntown\t1\t2\nfarm\t3\t4")
    assert list(pasted["variables"]) == ["Home", "Mode"]
