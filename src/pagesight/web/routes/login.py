"""Trades the token for a cookie, so that a browser need give it only once."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from pagesight.web.access import LOGIN_PATH, SESSION_COOKIE, same_secret, session_value
from pagesight.web.responses import render

router = APIRouter(include_in_schema=False)
Destination = Annotated[str, Query(alias="next")]
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get(LOGIN_PATH)
def login_form(destination: Destination = "/") -> Response:
    return render("login.html", destination=destination, refused=False)


@router.post(LOGIN_PATH)
def login(request: Request, token: Annotated[str, Form()] = "", destination: Destination = "/") -> Response:
    secret: str = request.app.state.token
    if not same_secret(token.strip(), secret):
        return render("login.html", 401, destination=destination, refused=True)
    response = RedirectResponse(destination if _OWN_PATH.fullmatch(destination) else "/", 303)
    secure = request.scope["scheme"] == "https"
    response.set_cookie(SESSION_COOKIE, session_value(secret), httponly=True, samesite="lax", secure=secure)
    return response
