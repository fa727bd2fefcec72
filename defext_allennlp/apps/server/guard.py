"""Who may use the server. Any page in the user's browser can send requests to their own machine."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe
from socket import gethostname
from typing import Optional
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import JSONResponse

# The API's description holds nothing of the user's, and its page has a field for the token.
_DOCS = re.compile(r"/docs|/openapi\.json|/static-offline-docs/[\w.-]+")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Guard:
    """With a token any host name will do: a site that points its name here still lacks it."""

    address: str = "127.0.0.1"
    token: Optional[str] = None

    @classmethod
    def at(cls, address: str, token: Optional[str] = None) -> "Guard":
        """Any address but loopback gets a token, if none is given."""
        return cls(address, token or (None if ip_address(address).is_loopback else token_urlsafe()))

    def url(self, port: int) -> str:
        query = f"?{urlencode({'token': self.token})}" if self.token else ""
        return f"http://{self._host}:{port}/{query}"

    @property
    def _host(self) -> str:
        if ip_address(self.address).is_unspecified:
            return gethostname()
        return f"[{self.address}]" if ":" in self.address else self.address

    async def __call__(
        self, request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = self._refusal(request) or await answer(request)
        response.headers.update(_HEADERS)
        return response

    def _refusal(self, request: Request) -> Optional[Response]:
        host = request.headers.get("host", "").lower()
        if not self.token and re.sub(r":\d+$", "", host) not in ("localhost", self._host):
            return JSONResponse({"detail": "Use the address that defext serve printed."}, 400)
        if _is_from_another_site(request, host):
            return JSONResponse({"detail": "Requests from other sites are refused."}, 403)
        if self.token and not _DOCS.fullmatch(request.scope["path"]):
            given = _token_of(request)
            if not compare_digest(given.encode(), self.token.encode()):
                detail = "This needs the token: see the address that defext serve printed."
                return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        return None


def _is_from_another_site(request: Request, host: str) -> bool:
    headers = request.headers
    if "origin" in headers:
        return headers["origin"].lower() not in (f"http://{host}", f"https://{host}")
    # A link from elsewhere may open a page, which the linking site cannot read.
    opens_page = (
        request.method == "GET"
        and request.scope["path"] in ("/", "/docs")
        and headers.get("sec-fetch-dest") == "document"
    )
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not opens_page


def _token_of(request: Request) -> str:
    """It is never a cookie, which a browser would send to every port of the host."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token
    return request.query_params.get("token", "") if request.scope["path"] == "/" else ""
