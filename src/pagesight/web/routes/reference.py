"""The reference of the JSON routes, drawn from the OpenAPI description."""

from fastapi import APIRouter, Request, Response

from pagesight.web.responses import render

router = APIRouter(include_in_schema=False)


@router.get("/docs")
def reference(request: Request) -> Response:
    return render("reference.html", api=request.app.openapi())
