"""The parts of a platform's messages that Priorly reads."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from courses.models import Role
from courses.rosters.columns import EMAIL
from courses.rosters.reading import Person
from priorly.lti import LtiError

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
ROSTERS = "https://purl.imsglobal.org/spec/lti-nrps/"
SCORE_SCOPE = GRADES + "scope/score"
COLUMN_SCOPE = GRADES + "scope/lineitem"
ROSTER_SCOPE = ROSTERS + "scope/contextmembership.readonly"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"

Id = Annotated[
    str, BeforeValidator(str), Field(min_length=1, max_length=255, pattern=r"^[^\x00]+$")
]
Text = Annotated[str, BeforeValidator(lambda value: str(value or "").replace("\0", "").strip())]


def parsed[Shape: BaseModel](shape: type[Shape], data: Any) -> Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part).rpartition("/")[2] for part in first["loc"]) or "form"
        raise LtiError(f"The LMS's message is wrong in its {place}: {first['msg']}.") from None


class Someone(BaseModel):
    """Whoever launches, or a member of a roster."""

    subject: Id = Field(validation_alias=AliasChoices("sub", "user_id"))
    roles: list[str] = Field(validation_alias=AliasChoices(LTI + "roles", "roles"))
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""
    lis_person_sourcedid: Text = ""
    status: Text = "Active"

    @property
    def role(self) -> Role | None:
        """Only roles in the course count. Canvas calls an assistant an instructor as well."""
        held = {role.removeprefix(f"{_MEMBERSHIP}#") for role in self.roles}
        if any(role.startswith(f"{_MEMBERSHIP}/Instructor#TeachingAssistant") for role in held):
            return Role.ASSISTANT
        if "Instructor" in held:
            return Role.INSTRUCTOR
        return Role.STUDENT if "Learner" in held else None

    @property
    def person(self) -> Person:
        name = self.name or f"{self.given_name} {self.family_name}".strip()
        email = self.email.lower() if len(self.email) <= 150 and EMAIL.fullmatch(self.email) else ""
        student_id = self.lis_person_sourcedid[:100]
        return Person(name[:200], email, student_id=student_id, surname=self.family_name)


class Context(BaseModel):
    id: Id
    title: Text = ""


class ResourceLink(BaseModel):
    id: Id


class Gradebook(BaseModel):
    scope: list[str] = []
    lineitems: Text = ""
    lineitem: Text = ""


class Roster(BaseModel):
    context_memberships_url: Text = ""


class DeepLinking(BaseModel):
    deep_link_return_url: str
    accept_types: list[str]
    accept_multiple: bool = False
    data: Any = None


class Launch(Someone):
    version: Literal["1.3.0"] = Field(alias=LTI + "version")
    type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        alias=LTI + "message_type"
    )
    deployment: Id = Field(alias=LTI + "deployment_id")
    target: str = Field("", alias=LTI + "target_link_uri")
    context: Context = Field(alias=LTI + "context")
    resource_link: ResourceLink | None = Field(None, alias=LTI + "resource_link")
    custom: dict[str, Any] | list[Any] = Field({}, alias=LTI + "custom")  # PHP sends [] for none.
    lis: dict[str, Any] = Field({}, alias=LTI + "lis")
    gradebook: Gradebook = Field(Gradebook(), alias=GRADES + "claim/endpoint")
    roster: Roster = Field(Roster(), alias=ROSTERS + "claim/namesroleservice")
    deep_linking: DeepLinking | None = Field(None, alias=DEEP_LINKING + "deep_linking_settings")

    def model_post_init(self, context: Any) -> None:
        sourced_id = str(self.lis.get("person_sourcedid") or "")
        self.lis_person_sourcedid = "" if sourced_id.startswith("$") else sourced_id


class Members(BaseModel):
    members: list[Someone]


class LineItem(BaseModel):
    id: str = Field(max_length=1000)
    resourceId: Text = ""


class Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: int = 3600


class Configuration(BaseModel):
    issuer: str
    authorization_endpoint: str
    registration_endpoint: str
    token_endpoint: str
    jwks_uri: str
    authorization_server: Text = ""


class Registration(BaseModel):
    client_id: Id
