"""What goes over the wire, held against the official SDK's client and types."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import anyio
import pytest
from gitlessons.server.jsonrpc import Connection
from gitlessons.server.protocol import HANDSHAKE_VERSIONS, STATELESS_VERSIONS, Session
from mcp import Client, StdioServerParameters
from mcp_types import methods, version

from tests.support.loading import run_and_list_modules


def request(id_, method, **params):
    return {"jsonrpc": "2.0", "id": id_, "method": method, "params": params}


def hello(asked="2025-06-18"):
    return request(
        0, "initialize", protocolVersion=asked, capabilities={}, clientInfo={"name": "early", "version": "1"}
    )


def cancellation(id_):
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id_}}


def meta(asked=STATELESS_VERSIONS[-1]):
    own = {"protocolVersion": asked, "clientCapabilities": {}, "clientInfo": {"name": "late", "version": "1"}}
    return {f"io.modelcontextprotocol/{key}": value for key, value in own.items()}


def echo(client, name, arguments):
    return f"{client} called {name}", False


@contextmanager
def served(call_tool=echo):
    """Gives a function that sends messages, and one that reads the next reply."""
    (incoming, to_server), (from_server, outgoing) = (
        (os.fdopen(reading, "rb"), os.fdopen(writing, "wb", buffering=0)) for reading, writing in (os.pipe(), os.pipe())
    )

    def serve():
        with incoming, outgoing:
            Connection(outgoing, Session(call_tool).handle).serve(incoming)

    def send(*messages):
        for each in messages:
            to_server.write((each if isinstance(each, bytes) else json.dumps(each).encode()) + b"\n")

    threading.Thread(target=serve, daemon=True).start()
    with from_server:
        with to_server:
            yield send, lambda: json.loads(from_server.readline())
        assert from_server.read() == b""


def test_every_version_that_the_sdk_speaks_is_served():
    assert (*HANDSHAKE_VERSIONS, *STATELESS_VERSIONS) == version.KNOWN_PROTOCOL_VERSIONS


@pytest.mark.parametrize("asked", [*HANDSHAKE_VERSIONS, "2099-01-01"])
def test_the_handshake_agrees_on_a_version_and_the_results_fit_it(asked):
    requests = [hello(asked), request(1, "tools/list"), request(2, "tools/call", name="a")]
    with served() as (send, read):
        send(*requests, {"jsonrpc": "2.0", "method": "notifications/initialized"})
        results = [read()["result"] for _ in requests]
    agreed = results[0]["protocolVersion"]
    assert agreed == min(asked, HANDSHAKE_VERSIONS[-1]) and results[2]["content"][0]["text"] == "early called a"
    for each, result in zip(requests, results, strict=True):
        assert methods.serialize_server_result(each["method"], agreed, result) == result


@pytest.mark.parametrize("method", ["server/discover", "tools/list", "tools/call"])
def test_a_stateless_request_needs_no_handshake(method):
    with served() as (send, read):
        send(request("a", method, name="a", _meta=meta()))
        result = read()["result"]
    assert methods.serialize_server_result(method, STATELESS_VERSIONS[-1], result) == result
    assert ("late called a" in str(result)) == (method == "tools/call")


@pytest.mark.parametrize(
    ("message", "id_", "code"),
    [
        (b"{oops", None, -32700),
        (b"\xff\xfe", None, -32700),
        pytest.param(b"[" * 20_000, None, -32700, id="deep"),
        ([], None, -32600),
        (None, None, -32600),
        ({"id": 1, "method": "ping"}, 1, -32600),
        (request(None, "ping"), None, -32600),
        (request(True, "ping"), None, -32600),
        (request([1], "ping"), None, -32600),
        (request(1, "ping") | {"params": [1]}, 1, -32600),
        (request(1, "resources/list"), 1, -32601),
        (request(1, "server/discover"), 1, -32601),
        (request(1, "ping", _meta=meta()), 1, -32601),
        (request(1, "initialize"), 1, -32602),
        (request(1, "tools/list"), 1, -32602),
        (request(1, "tools/call", _meta=meta()), 1, -32602),
        (request(1, "tools/call", name="a", arguments=[], _meta=meta()), 1, -32602),
        (request(1, "tools/list", _meta=meta(7)), 1, -32602),
        (request(1, "tools/list", _meta=meta("2099-01-01")), 1, -32022),
    ],
)
def test_bad_input_gets_its_error_and_the_server_goes_on(message, id_, code):
    with served() as (send, read):
        send(message)
        reply = read()
        send(request(2, "ping"))
        assert (reply["id"], reply["error"]["code"], read()["result"]) == (id_, code, {})


def test_notifications_responses_and_blank_lines_get_no_reply():
    with served() as (send, read):
        send(b"", b"\r", cancellation(9), cancellation([]), request(None, "notifications/initialized"))
        send({"jsonrpc": "2.0", "id": 1, "result": {}}, [cancellation(9)])
        send(b"\xef\xbb\xbf" + json.dumps(request(0, "ping")).encode() + b"\r")
        assert read() == {"jsonrpc": "2.0", "id": 0, "result": {}}


def test_a_batch_is_answered_as_one():
    with served() as (send, read):
        send([request(1, "ping"), cancellation(9), 7, request(2, "ping")])
        assert [reply["id"] for reply in read()] == [1, None, 2]


def test_a_long_call_holds_up_no_ping_and_what_is_cancelled_is_not_answered():
    has_begun, may_end, called = threading.Event(), threading.Event(), []

    def slow(client, name, arguments):
        called.append(name)
        has_begun.set()
        return name, not may_end.wait(10)

    with served(slow) as (send, read):
        send(*(request(name, "tools/call", name=name, _meta=meta()) for name in ("running", "queued", "wanted")))
        has_begun.wait(10)
        send(cancellation("running"), cancellation("queued"), request(1, "ping"))
        assert (read()["id"], called) == (1, ["running"])
        may_end.set()
        assert (read()["id"], called) == ("wanted", ["running", "wanted"])


def test_a_bug_in_a_tool_and_a_name_that_is_not_utf8_end_nothing():
    with served(lambda client, name, arguments: ({"odd": "a\udcffé"}[name], False)) as (send, read):
        send(*(request(name, "tools/call", name=name, _meta=meta()) for name in ("bug", "odd")))
        assert (read()["error"]["code"], read()["result"]["content"][0]["text"]) == (-32603, "a?é")


@pytest.mark.parametrize(("mode", "agreed"), [("legacy", HANDSHAKE_VERSIONS[-1]), ("auto", STATELESS_VERSIONS[-1])])
def test_the_sdks_client_connects_in_either_way(repo, mode, agreed):
    async def talk():
        server = StdioServerParameters(command="git", args=["lessons", "mcp"], cwd=repo.path, env=repo.env)
        async with Client(server, mode=mode) as client:
            return client.protocol_version, (await client.call_tool("skills_get", {})).content[0].text

    assert anyio.run(talk) == (agreed, "[]")


def test_the_tools_are_listed_without_loading_what_they_need(repo):
    lines = "".join(json.dumps(each) + "\n" for each in (hello(), request(1, "tools/list")))
    done, loaded = run_and_list_modules(repo, "mcp", stdin=lines)
    assert [json.loads(line)["id"] for line in done.out.splitlines()] == [0, 1]
    assert "gitlessons.server.protocol" in loaded
    assert not loaded & {"mcp", "pydantic", "jsonschema", "ruamel.yaml", "gitlessons.server.tools"}


def test_requests_that_share_an_id_are_all_answered():
    may_end = threading.Event()
    with served(lambda client, name, arguments: (name, not may_end.wait(10))) as (send, read):
        send(*(request(1, "tools/call", name=name, _meta=meta()) for name in "ab"), request(2, "ping"))
        assert read()["id"] == 2
        may_end.set()
        send(request(3, "tools/list", _meta=meta()))
        assert [read()["id"] for _ in range(2)] == [1, 1] and read()["id"] == 3


_NOISY = """
import os, time
from gitlessons.server import main

def call(client, name, arguments):
    print("stray", flush=True)
    os.system("echo child; cat")
    time.sleep(0.1)
    return str(len(arguments["text"])), False

main._call = call
main.serve()
"""


def test_a_huge_call_that_prints_is_answered_after_the_input_has_ended(repo):
    call = request(1, "tools/call", name="a", arguments={"text": "x" * 20_000_000})
    done = repo.run(sys.executable, "-c", _NOISY, stdin=f"{json.dumps(hello())}\n{json.dumps(call)}")
    _, answer = map(json.loads, done.out.splitlines())
    assert (answer["result"]["content"][0]["text"], done.err) == ("20000000", "stray\nchild\n")


def test_the_server_ends_quietly_when_nobody_listens_though_its_input_is_open(repo):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(["git", "lessons", "mcp"], cwd=repo.path, env=repo.env, bufsize=0, **pipes) as server:
        server.stdout.close()
        server.stdin.write(f"{json.dumps(hello())}\n".encode())
        assert (server.wait(30), server.stderr.read()) == (0, b"")
