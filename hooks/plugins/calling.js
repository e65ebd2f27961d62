// Written by `git lessons install`, which replaces any edit. It hands the agent's events to
// git-lessons-hook, and lets everything through where that program is missing or broken.
/* eslint-disable */
import { spawn } from "node:child_process";

const PLACE = "@PLACE@";
// prettier-ignore
const AT_START = "@AT_START@";
// prettier-ignore
const LATER = "@LATER@";
const TIMEOUT_MS = "@TIMEOUT_MS@";
const HAS_SH = process.platform !== "win32";
// The end of a call to these changes nothing. That of an edit has no answer to wait for.
const READING = ["find", "glob", "grep", "ls", "read", "webfetch"];
const EDITING = ["apply_patch", "edit", "write"];

let reported = Promise.resolve();

/** The agent goes on, and the next event waits for this one, which keeps them in order. */
function inBackground(report) {
  reported = report.catch(() => {});
}

/** Resolves to the program's answer, or to an empty one. It never rejects. */
async function callHook(name, cwd, fields) {
  const command = name === "SessionStart" ? AT_START : LATER;
  try {
    const payload = JSON.stringify({ hook_event_name: name, cwd, ...fields });
    await reported;
    const answer = JSON.parse(await outputOf(command, cwd, payload));
    const specific = answer.hookSpecificOutput ?? {};
    return {
      verdict: specific.permissionDecision ?? answer.decision,
      reason: specific.permissionDecisionReason ?? answer.reason,
      context: specific.additionalContext,
      notice: answer.systemMessage,
    };
  } catch {
    return {};
  }
}

function outputOf(command, cwd, input) {
  return new Promise((resolve, reject) => {
    const stdio = ["pipe", "pipe", "ignore"];
    const child = spawn("/bin/sh", ["-c", command], {
      cwd,
      stdio,
      detached: true,
    });
    const timer = setTimeout(() => {
      resolve("");
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }, TIMEOUT_MS);
    const chunks = [];
    child.on("error", reject);
    child.on("close", () => {
      clearTimeout(timer);
      resolve(Buffer.concat(chunks).toString());
    });
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}); // a missing program reads nothing
    child.stdin.end(input);
  });
}

/** The project's copy of this file and the person's may both be loaded. The first one acts. */
function actsIn(directory) {
  const copies = (globalThis[Symbol.for("gitlessons")] ??= new Map());
  if (!copies.has(directory)) copies.set(directory, PLACE);
  return copies.get(directory) === PLACE;
}

function textOf(parts) {
  const texts = parts.filter((part) => part.type === "text");
  return texts.map((part) => part.text).join("\n");
}

function joined(...texts) {
  return texts.filter(Boolean).join("\n\n");
}
