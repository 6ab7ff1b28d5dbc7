from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework import serializers, status
from rest_framework.decorators import authentication_classes, permission_classes
from rest_framework.exceptions import Throttled
from rest_framework.response import Response

from courses.actions import create_account, join_course
from courses.models import User
from courses.queries import course_with_code
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape
from priorly.api.learning import CourseSerializer


class CredentialsSerializer(Shape):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(trim_whitespace=False)


class JoinSerializer(Shape):
    code = serializers.CharField(help_text="The course's join code.")


class SignUpSerializer(CredentialsSerializer, JoinSerializer):
    name = serializers.CharField()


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
    user = create_account(**body)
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


def _new_token(user: User) -> Response:
    stored, token = AuthToken.objects.create(user)
    body = TokenSerializer({"token": token, "expires": stored.expiry}).data
    return Response(body, status.HTTP_201_CREATED)
