"""JSON-RPC 2.0, a message a line, with MCP's ping and cancellation."""

import json
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, TypeGuard

from gitlessons.model.errors import in_words
from gitlessons.model.lesson import Document

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

# Given a request's method and parameters, its result.
Handler = Callable[[str, Document], Document]


class RequestError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.error: Document = {"code": code, "message": message}
        if data is not None:
            self.error["data"] = data


class Connection:
    """Requests are handled in turn. A thread reads on meanwhile, for pings and cancellations."""

    def __init__(self, outgoing: BinaryIO, handler: Handler) -> None:
        self._outgoing, self._handler = outgoing, handler
        self._writing = threading.Lock()
        self._queue: SimpleQueue[Document | list[object] | None] = SimpleQueue()
        # The ids that are neither answered nor cancelled. A careless client repeats one.
        self._wanted: list[str | int] = []

    def serve(self, incoming: Iterable[bytes]) -> None:
        """Until the input has ended, and all that it asked is answered, or the client has gone."""
        threading.Thread(target=self._read, args=[incoming], daemon=True).start()
        with suppress(ConnectionError):
            while (message := self._queue.get()) is not None:
                if isinstance(message, list):
                    self._send(list(filter(None, map(self._reply, message))))
                else:
                    self._send(self._reply(message))

    def _read(self, incoming: Iterable[bytes]) -> None:
        try:
            with suppress(OSError):  # the client has gone
                for line in filter(bytes.strip, incoming):
                    self._receive(line)
        finally:
            self._queue.put(None)

    def _receive(self, line: bytes) -> None:
        try:
            message = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            self._send(_failure(None, RequestError(PARSE_ERROR, "Parse error")))
            return
        is_batch = isinstance(message, list) and bool(message)
        for each in message if is_batch else [message]:
            self._note(each)
        if is_batch or (_is_request(message) and message["method"] != "ping"):
            self._queue.put(message)
        else:
            self._send(self._reply(message))

    def _note(self, message: object) -> None:
        if _is_request(message):
            self._wanted.append(message["id"])
        match message:
            case {
                "method": "notifications/cancelled",
                "params": {"requestId": str() | int() as id_},
            }:
                self._withdraw(id_)

    def _withdraw(self, id_: str | int) -> bool:
        """Whether it was still wanted."""
        with suppress(ValueError):
            self._wanted.remove(id_)
            return True
        return False

    def _reply(self, message: object) -> Document | None:
        if _is_request(message):
            return self._unless_cancelled(message)
        if _needs_no_reply(message):
            return None
        id_ = message.get("id") if isinstance(message, dict) else None
        error = RequestError(INVALID_REQUEST, "Invalid request")
        return _failure(id_ if _is_id(id_) else None, error)

    def _unless_cancelled(self, request: Document) -> Document | None:
        """One that has begun runs to its end, so that it leaves nothing half written."""
        id_ = request["id"]
        reply = self._outcome(request) if id_ in self._wanted else None
        return reply if self._withdraw(id_) else None

    def _outcome(self, request: Document) -> Document:
        try:
            result = self._handler(request["method"], request.get("params") or {})
        except RequestError as error:
            return _failure(request["id"], error)
        except Exception as error:
            traceback.print_exc()
            return _failure(request["id"], RequestError(INTERNAL_ERROR, in_words(error)))
        return {"jsonrpc": "2.0", "id": request["id"], "result": result}

    def _send(self, reply: object) -> None:
        if not reply:
            return
        # Strict clients refuse the surrogates that stand for a name which is not UTF-8.
        line = json.dumps(reply, ensure_ascii=False).encode(errors="replace")
        with self._writing:
            self._outgoing.write(line + b"\n")
            self._outgoing.flush()


def _is_id(value: object) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def _is_request(message: object) -> TypeGuard[Document]:
    match message:
        case {"jsonrpc": "2.0", "id": id_, "method": str(), **rest}:
            return _is_id(id_) and isinstance(rest.get("params"), dict | None)
    return False


def _needs_no_reply(message: object) -> bool:
    """A notification, to which some clients give an id of null, or a response."""
    match message:
        case {"method": str(method), "id": id_}:
            return id_ is None and method.startswith("notifications/")
        case {"method": str()} | {"result": _} | {"error": _}:
            return True
    return False


def _failure(id_: object, error: RequestError) -> Document:
    return {"jsonrpc": "2.0", "id": id_, "error": error.error}
