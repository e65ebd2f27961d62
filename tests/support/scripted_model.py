"""A model on loopback that plays a list of steps, in the wire format of each client."""

import json
import threading
import uuid
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.clients import all_clients

DONE = {"kind": "say", "text": "done"}


# Wire formats: each returns the server-sent events of one reply.


def _anthropic_events(step: dict, call: tuple | None) -> list[dict]:
    """A step's `then` has further calls for the same message, each a tool's name and its arguments."""
    calls = [call, *step.get("then", [])]
    blocks = [event for index, each in enumerate(calls) for event in _anthropic_block(index, step, each)]
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{uuid.uuid4().hex[:12]}", "type": "message", "role": "assistant"}
    return [
        {"type": "message_start", "message": {**message, "model": "scripted", "content": [], "usage": usage}},
        *blocks,
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _anthropic_block(index: int, step: dict, call: tuple | None) -> list[dict]:
    if call:
        block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex[:12]}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]}
    return [
        {"type": "content_block_start", "index": index, "content_block": block},
        {"type": "content_block_delta", "index": index, "delta": delta},
        {"type": "content_block_stop", "index": index},
    ]


def _responses_events(step: dict, call: tuple | None) -> list[dict]:
    ident = uuid.uuid4().hex[:12]
    if not call:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step["text"]}]}
    elif isinstance(call[1], str):
        item = {"type": "custom_tool_call", "call_id": f"call_{ident}", "name": call[0], "input": call[1]}
    else:
        item = {"type": "function_call", "call_id": f"call_{ident}", "name": call[0], "arguments": json.dumps(call[1])}
    if "namespace" in step:
        item["namespace"] = step["namespace"]
    return [
        {"type": "response.created", "response": {"id": f"resp_{ident}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{ident}"}},
    ]


def _gemini_events(step: dict, call: tuple | None) -> list[dict]:
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": step["text"]}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def _chat_events(step: dict, call: tuple | None) -> list[dict | str]:
    ident = uuid.uuid4().hex[:12]
    delta = {"role": "assistant", "content": step.get("text")}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        delta["tool_calls"] = [{"index": 0, "id": f"call_{ident}", "type": "function", "function": function}]
    chunk = {"id": f"chatcmpl-{ident}", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    end = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    return [
        {**chunk, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        {**chunk, "choices": [end], "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}},
        "[DONE]",
    ]


WIRES = {  # name: (path fragment of a streamed model call, conversation key, encoder)
    "anthropic": ("/v1/messages", "messages", _anthropic_events),
    "responses": ("/responses", "input", _responses_events),
    "chat": ("/chat/completions", "messages", _chat_events),
    "gemini": (":streamGenerateContent", "contents", _gemini_events),
}


class ScriptedModel(ThreadingHTTPServer):
    """Answers each model request with the next step, then with "done". A context manager.

    A request that offers no tools is the client's own housekeeping (a title, a summary) and
    uses no step, unless `script_all` is set, as a one-shot run with tools off needs.
    """

    daemon_threads = True

    def __init__(self, client: str, repo: Path, steps: Iterable[dict], script_all: bool = False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.client = all_clients()[client]
        self.repo, self.steps, self.script_all = Path(repo), list(steps), script_all
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[dict] = []
        self.side_requests: list[dict] = []
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exc):
        self.shutdown()
        self.server_close()

    def reply(self, path: str, body: dict) -> list[dict] | None:
        """The events that answer one request, or None for a path that is not a model call."""
        fragment, key, encode = WIRES[self.client.wire]
        is_model_call = fragment in path and "count_tokens" not in path
        with self._lock:
            wants_title = "format" in (body.get("text") or {})  # interactive Codex offers tools even then
            if not is_model_call or not (self.script_all or (body.get("tools") and not wants_title)):
                self.side_requests.append({"path": path, "body": body})
                return encode(DONE, None) if is_model_call else None
            self.requests.append(body)
            conversation = "\n".join(strings_in(body.get(key)))
            ready = [s for s in self.steps if "when" in s and s["when"] in conversation]
            ready += [s for s in self.steps if "when" not in s]
            step = self.steps.pop(self.steps.index(ready[0])) if ready else DONE
        for path, content in step.get("saves", {}).items():
            Path(path).write_text(content)
        return encode(step, self._call(step))

    def _call(self, step: dict) -> tuple[str, dict | str] | None:
        if step["kind"] == "say":
            return None
        if step["kind"] == "tool":
            return step["name"], step["arguments"]
        return self.client.native_call(step, self.repo)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        events = self.server.reply(self.path, json.loads(raw or "{}"))
        if events is None:
            self.send_error(404)
            return
        data = "".join(map(_frame, events)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *args):
        pass


def _frame(event: dict | str) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def strings_in(value) -> Iterable[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
