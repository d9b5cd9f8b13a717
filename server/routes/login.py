"""Logging in and out, and starting a visit to the demo."""

from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import ValidationError

from core.errors import NotFound
from core.profile import Profile
from features.shared.web import json_reply
from server.access import Access
from server.demo.clients import client_of

router = APIRouter(prefix="/api")


@router.post("/login")
def log_in(request: Request, password: Annotated[str, Body(embed=True)]) -> Response:
    """Returns a `token`, to send as `Authorization: Bearer`."""
    access: Access = request.state.access
    if access.settings.demo or not access.logins.required:
        raise NotFound("This LifeOS has no password.")
    token = access.logins.log_in(password, request.client.host if request.client else "")
    secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    seconds = access.settings.limits.login_days * 86_400
    response = json_reply({"token": token})
    response.set_cookie(access.cookie, token, seconds, secure=secure, httponly=True, samesite="strict")
    return response


@router.post("/logout")
def log_out(request: Request) -> Response:
    """Ends this login."""
    access: Access = request.state.access
    access.logins.log_out(access.token(request))
    response = Response(status_code=204)
    response.delete_cookie(access.cookie)
    return response


@router.post("/visitor")
def start_visit(request: Request, timezone: Annotated[str | None, Body(embed=True)] = None) -> Response:
    """Returns a demo visitor's `token`, to send as `X-LifeOS-Visitor`."""
    access: Access = request.state.access
    if access.visitors is None:
        raise NotFound("This LifeOS is not a demo.")
    try:
        zone = Profile(timezone=timezone).timezone if timezone else None
    except ValidationError:
        zone = None  # a browser may know a zone that this machine does not
    return json_reply({"token": access.visitors.welcome(zone, client_of(request))})
