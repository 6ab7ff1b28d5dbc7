"""Each author has drafts of their own, so no one's typing can overwrite another's."""

from django.db.models import F, Q
from django.utils import timezone

from courses.models import Course, User
from exercises.actions.authoring import save_template
from exercises.models import Draft, ProblemTemplate, TemplateVersion


def start_draft(course: Course, author: User, name: str, source: str) -> Draft:
    return course.drafts.create(author=author, name=name, source=source)


def draft_of(version: TemplateVersion, author: User) -> Draft:
    """The author's draft of this template, or else a new one with this version's text."""
    template = version.template
    mine = author.drafts.filter(base__template=template).first()
    if mine and version.pk == template.current_id:
        return mine
    return author.drafts.create(
        course_id=template.course_id,
        base=template.current,
        name=template.name,
        source=version.source,
    )


def update_draft(
    draft: Draft, name: str, source: str, page: str, revision_seen: int | None
) -> Draft:
    """Save what a page holds: as a copy, if another page has changed the draft meanwhile."""
    name, source = (text.replace("\0", "") for text in (name[:200], source))
    own = Draft.objects.filter(Q(saved_by=page) | Q(revision=revision_seen), pk=draft.pk)
    if (name, source) != (draft.name, draft.source):
        draft.name, draft.source, draft.saved_by = name, source, page
        changes = {"name": name, "source": source, "saved_by": page, "updated_at": timezone.now()}
        if not own.update(revision=F("revision") + 1, **changes):
            draft.pk = None
            draft.save()
    return draft


def publish_draft(draft: Draft, over: int | None = None) -> ProblemTemplate:
    """`over` is the number of a newer version that the author has seen, and means to replace."""
    template = draft.base.template if draft.base else ProblemTemplate(course=draft.course)
    template.name = draft.name or template.name

    seen = [draft.base.number, over] if draft.base else None
    save_template(template, draft.source, draft.author, versions_seen=seen)
    draft.delete()
    return template
