"""As much of MCP as a server needs that only has tools.

Agents start one with every session, and the official SDK takes over a second to load.
"""

from collections.abc import Callable

from gitlessons import __version__
from gitlessons.model.lesson import Document
from gitlessons.server import catalogue
from gitlessons.server.jsonrpc import INVALID_PARAMS, METHOD_NOT_FOUND, RequestError

# These begin with a handshake. The newest is last.
HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
# In these, each request names its version and its client, in `_meta`.
STATELESS_VERSIONS = ("2026-07-28",)

_UNSUPPORTED_VERSION = -32022
_VERSION = "io.modelcontextprotocol/protocolVersion"
_CLIENT = "io.modelcontextprotocol/clientInfo"
_CLIENT_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
_SERVER = "io.modelcontextprotocol/serverInfo"
_SERVER_INFO = {"name": "lessons", "version": __version__}
_NOT_TO_BE_CACHED = {"cacheScope": "private", "ttlMs": 0}

# Given the client's name, a tool's name and its arguments: the answer, and whether it is an error.
ToolCaller = Callable[[str, str, Document], tuple[str, bool]]


class Session:
    def __init__(self, call_tool: ToolCaller) -> None:
        self._call_tool = call_tool
        self._client: str | None = None  # its name, after the handshake

    def handle(self, method: str, params: Document) -> Document:
        if method == "initialize":
            return self._initialize(params)
        meta = params.get("_meta")
        if isinstance(meta, dict) and _VERSION in meta:
            _require_served(meta)
            result = self._stateless(method, params, _name_in(meta.get(_CLIENT)))
            return result | {"resultType": "complete", "_meta": {_SERVER: _SERVER_INFO}}
        return self._with_handshake(method, params)

    def _initialize(self, params: Document) -> Document:
        asked = params.get("protocolVersion")
        if not isinstance(asked, str):
            raise RequestError(INVALID_PARAMS, "protocolVersion must be a string")
        self._client = _name_in(params.get("clientInfo"))
        version = asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1]
        return {"protocolVersion": version, "serverInfo": _SERVER_INFO, **_offer()}

    def _with_handshake(self, method: str, params: Document) -> Document:
        if method == "ping":
            return {}
        if method not in ("tools/list", "tools/call"):
            raise _not_found(method)
        if self._client is None:
            raise RequestError(INVALID_PARAMS, "send initialize first")
        if method == "tools/list":
            return {"tools": catalogue.tools()}
        return self._call(params, self._client)

    def _stateless(self, method: str, params: Document, client: str) -> Document:
        if method == "server/discover":
            return {"supportedVersions": STATELESS_VERSIONS, **_offer(), **_NOT_TO_BE_CACHED}
        if method == "tools/list":
            return {"tools": catalogue.tools(), **_NOT_TO_BE_CACHED}
        if method == "tools/call":
            return self._call(params, client)
        raise _not_found(method)

    def _call(self, params: Document, client: str) -> Document:
        name, arguments = params.get("name"), params.get("arguments")
        if not isinstance(name, str) or not isinstance(arguments, dict | None):
            raise RequestError(INVALID_PARAMS, "name must be a string, and arguments an object")
        text, is_error = self._call_tool(client, name, arguments or {})
        return {"content": [{"type": "text", "text": text}], "isError": is_error}


def _offer() -> Document:
    return {
        "capabilities": {"tools": {"listChanged": False}},
        "instructions": catalogue.texts()["instructions"],
    }


def _require_served(meta: Document) -> None:
    version = meta[_VERSION]
    if not isinstance(version, str) or not isinstance(meta.get(_CLIENT_CAPABILITIES), dict):
        message = f"_meta must have the string {_VERSION} and the object {_CLIENT_CAPABILITIES}"
        raise RequestError(INVALID_PARAMS, message)
    if version not in STATELESS_VERSIONS:
        versions = {"supported": STATELESS_VERSIONS, "requested": version}
        raise RequestError(_UNSUPPORTED_VERSION, "Unsupported protocol version", versions)


def _name_in(client_info: object) -> str:
    return str(client_info.get("name", "")) if isinstance(client_info, dict) else ""


def _not_found(method: str) -> RequestError:
    return RequestError(METHOD_NOT_FOUND, "Method not found", method)
