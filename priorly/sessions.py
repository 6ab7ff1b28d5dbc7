"""Django's own sessions and sign-in, with the two queries of every request prepared."""

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import User
from courses.prepared import Slot, prepared


@prepared
def _sessions(key: Slot, now: Slot) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now.like(Session, "expire_date"))


@prepared
def _users(pk: Slot) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if found := _sessions((self.session_key or "").replace("\0", ""), timezone.now()):
            return found[0]
        self._session_key = None
        return None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)
