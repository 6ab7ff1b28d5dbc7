"""Gives the actions' own exceptions their HTTP statuses."""

from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import status
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler

from courses.errors import Refused
from engine.errors import InputError
from grader.actions.submitting import UnreadableAnswers


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case UnreadableAnswers():
            body = {"detail": str(error), "unreadable": error.problems}
            return Response(body, status.HTTP_422_UNPROCESSABLE_ENTITY)
        case Refused():
            return Response({"detail": str(error)}, status.HTTP_409_CONFLICT)
        case InputError():
            return Response(
                {"detail": error.message, "line": error.line}, status.HTTP_400_BAD_REQUEST
            )
        case ValidationError():
            return Response(as_serializer_error(error), status.HTTP_400_BAD_REQUEST)
    return exception_handler(error, context)
