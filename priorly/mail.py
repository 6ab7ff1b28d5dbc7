"""Sends the letters that are waiting."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from courses.links import lifetime, password_token
from courses.models import Letter

logger = logging.getLogger(__name__)

_MOST_TRIES = 10


def send_letters() -> None:
    if not settings.SENDS_EMAIL:
        return
    for letter in Letter.objects.filter(send_at__lte=timezone.now()).select_related(
        "user", "course"
    ):
        unclaimed = Letter.objects.filter(pk=letter.pk, send_at=letter.send_at)
        retry_at = timezone.now() + timedelta(minutes=2**letter.failures)
        if not unclaimed.update(send_at=retry_at, failures=letter.failures + 1):
            continue
        try:
            _send(letter)
        except (OSError, ValueError) as error:  # The latter is for an address that is none.
            logger.warning("Letter %s was not sent: %s", letter.pk, type(error).__name__)
            if letter.failures + 1 < _MOST_TRIES:
                continue
        letter.delete()


def _send(letter: Letter) -> None:
    user = letter.user
    link = settings.PUBLIC_URL + reverse("choose_password", args=[password_token(user)])
    context = {"user": user, "course": letter.course, "link": link, "days": lifetime(user).days}
    subject = f"Your account for {letter.course}" if letter.course else "Your Priorly password"
    body = render_to_string("account/letter.txt", context)
    send_mail(" ".join(subject.split()), body, None, [user.email])
