from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework import serializers, status
from rest_framework.decorators import authentication_classes, permission_classes
from rest_framework.exceptions import Throttled
from rest_framework.response import Response

from courses.actions import accounts
from courses.actions.enrolling import join_course
from courses.links import token_owner
from courses.models import User
from courses.queries import course_with_code
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape
from priorly.api.learning import CourseSerializer
from priorly.downloads import data_file


class CredentialsSerializer(Shape):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(trim_whitespace=False)


class JoinSerializer(Shape):
    code = serializers.CharField(help_text="The course's join code.")


class SignUpSerializer(CredentialsSerializer, JoinSerializer):
    name = serializers.CharField()
    email = serializers.EmailField(required=False)


class ForgottenSerializer(Shape):
    login = serializers.CharField(help_text="A username or an email address.")


class NewPasswordSerializer(Shape):
    token = serializers.CharField(help_text="The last part of an invitation or a password link.")
    password = serializers.CharField(trim_whitespace=False)


class TokenSerializer(Shape):
    token = serializers.CharField(help_text="Send it as `Authorization: Token …`.")
    expires = serializers.DateTimeField()


@extend_schema(request=SignUpSerializer, responses={201: TokenSerializer})
@endpoint("POST")
@authentication_classes([])
@permission_classes([])
def sign_up(request: Request) -> Response:
    """Create a student's account in the course that the join code opens."""
    body = read(SignUpSerializer, request)
    course = course_with_code(body.pop("code"))
    user = accounts.create_account(**body)
    join_course(course, user)
    return _new_token(user)


@extend_schema(request=CredentialsSerializer, responses={201: TokenSerializer})
@endpoint("POST")
@authentication_classes([])
@permission_classes([])
def create_token(request: Request) -> Response:
    """Exchange a username and password for a token. Only its hash is kept."""
    body = read(CredentialsSerializer, request)
    try:
        user = get_adapter().authenticate(request._request, **body)
    except ValidationError as error:
        raise Throttled(detail=error.messages[0]) from None
    if user is None or not user.is_active:
        raise ValidationError("The username or password is wrong.")
    return _new_token(user)


@extend_schema(request=None, responses={204: None})
@endpoint("DELETE")
def revoke_token(request: Request) -> Response:
    """Revoke the token that this request carries."""
    if isinstance(request.auth, AuthToken):
        request.auth.delete()
    return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(request=JoinSerializer, responses={201: CourseSerializer})
@endpoint("POST")
def join(request: Request) -> Response:
    """Join another course."""
    member = join_course(course_with_code(read(JoinSerializer, request)["code"]), request.user)
    return Response(CourseSerializer(member).data, status.HTTP_201_CREATED)


@extend_schema(request=ForgottenSerializer, responses={202: None})
@endpoint("POST")
@authentication_classes([])
@permission_classes([])
def forgotten(request: Request) -> Response:
    """Have a password link emailed, if there is such an account."""
    accounts.ask_for_password_link(read(ForgottenSerializer, request)["login"])
    return Response(status=status.HTTP_202_ACCEPTED)


@extend_schema(request=NewPasswordSerializer, responses={201: TokenSerializer})
@endpoint("POST")
@authentication_classes([])
@permission_classes([])
def choose_password(request: Request) -> Response:
    """Use an invitation or a password link."""
    body = read(NewPasswordSerializer, request)
    if (owner := token_owner(body["token"])) is None:
        raise ValidationError({"token": "This link has been used, or has expired."})
    accounts.choose_password(owner, body["password"])
    return _new_token(owner)


@extend_schema(responses=OpenApiTypes.OBJECT)
@endpoint("GET")
def own_data(request: Request) -> HttpResponse:
    """All that the site holds about you."""
    return data_file(request.user, list(request.user.memberships.all()), as_student=True)


def _new_token(user: User) -> Response:
    stored, token = AuthToken.objects.create(user)
    body = TokenSerializer({"token": token, "expires": stored.expiry}).data
    return Response(body, status.HTTP_201_CREATED)
