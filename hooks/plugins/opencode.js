const DECLINED =
  /^The user rejected permission to use this specific tool call.*?(?:feedback: (.*))?$/s;
const IS_HEADLESS = process.argv.includes("run");

// These outlast an instance of the plugin: a prompt sent while leaving starts a new one.
const sessions = new Map();
let isLeaving = false;

/** `opencode run` puts quotes around an argument that has spaces. */
function typedIn(parts) {
  const text = textOf(parts.filter((part) => !part.synthetic));
  const quoted = IS_HEADLESS && /^"(.*)"$/s.exec(text);
  return quoted ? quoted[1].replaceAll('\\"', '"') : text;
}

export const GitLessons = async ({ client, directory }) => {
  if (!HAS_SH) return {};
  let settings = {};

  /** A subagent has a session of its own, but its work is part of its parent's turn. */
  async function newSession(id) {
    const found = await client.session.get({ path: { id } }).catch(() => ({}));
    const parent = found.data?.parentID;
    return {
      id,
      directory,
      reminders: [], // for the next result, which is the first thing that the model reads
      root: parent ? (await sessionOf(parent)).root : id,
    };
  }

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, newSession(id));
    return sessions.get(id);
  }

  async function tell(name, session, fields = {}) {
    const agent_id = session.id === session.root ? undefined : session.id;
    const answer = await callHook(name, directory, {
      session_id: session.root,
      agent_id,
      ...fields,
    });
    if (answer.notice) show(answer.notice);
    return answer;
  }

  function show(message) {
    if (IS_HEADLESS) return console.error(message);
    client.tui
      .showToast({ body: { message, variant: "info", duration: 20_000 } })
      .catch(() => {});
  }

  async function brief(session, source) {
    const name = session.id === session.root ? "SessionStart" : "SubagentStart";
    session.brief = (await tell(name, session, { source })).context ?? "";
  }

  function callOf({ tool, callID }, args) {
    const servers = Object.keys(settings.mcp ?? {});
    return { tool_name: tool, tool_use_id: callID, tool_input: args, servers };
  }

  /** Resolves to what the model should be told. */
  async function report(call, session, { output, content, metadata }) {
    if (READING.includes(call.tool)) return "";
    const answer = tell("PostToolUse", session, {
      ...callOf(call, call.args),
      tool_response: { output, content },
      exit: metadata?.exit,
    });
    if (EDITING.includes(call.tool)) return inBackground(answer);
    return (await answer).context;
  }

  async function endTurn(session) {
    if (!session.prompt) return; // it can go idle twice
    const { agent, model } = session.prompt;
    session.prompt = undefined;
    // A person who has stopped the agent, or declined a call, wants no more of it.
    if (!session.isDone) return tell("Interrupt", session);
    const answer = await tell("Stop", session, {
      last_assistant_message: session.reply,
    });
    if (answer.verdict !== "block") return;
    const parts = [{ type: "text", text: answer.reason }];
    const body = { agent, model, variant: model?.variant, parts };
    if (IS_HEADLESS) show(answer.reason);
    await client.session.prompt({ path: { id: session.id }, body });
    if (IS_HEADLESS) show(session.reply);
  }

  /** `opencode run` stops listening once a session is idle, but it waits for this. */
  async function dispose() {
    if (!IS_HEADLESS || isLeaving) return;
    isLeaving = true;
    for (const session of await Promise.all(sessions.values())) {
      while (session.prompt) await endTurn(session).catch(() => {});
    }
  }

  async function hear({ type, properties: { sessionID, part } }) {
    const session = await sessions.get(sessionID ?? part?.sessionID);
    if (session?.directory !== directory) return;
    if (type === "session.compacted") await brief(session, "compact");
    if (part?.type === "step-start") session.isDone = false;
    if (part?.type === "step-finish")
      session.isDone = part.reason !== "tool-calls";
    if (isLeaving && type.endsWith(".asked")) {
      // Nobody is left to answer.
      await client.session.abort({ path: { id: session.root } });
    }
    if (IS_HEADLESS) return; // what it declines, no person has
    if (type === "session.idle") await endTurn(session);
    const declined = DECLINED.exec(part?.state?.error ?? "");
    if (!declined) return;
    await tell("Declined", session, {
      tool_use_id: part.callID,
      words: declined[1],
    });
  }

  async function config(loaded) {
    settings = loaded;
    if (PLACE !== "project") return;
    const found = outputOf("command -v git-lessons", directory, "");
    if (!(await found.catch(() => ""))) return;
    const ours = { type: "local", command: ["git", "lessons", "mcp"] };
    settings.mcp ??= {};
    settings.mcp.lessons = { ...ours, ...settings.mcp.lessons };
  }

  if (!actsIn(directory)) return { config };
  return {
    config,
    event: ({ event }) => hear(event).catch(() => {}),
    dispose,

    async "command.execute.before"({ command, sessionID, arguments: words }) {
      (await sessionOf(sessionID)).typed = `/${command} ${words}`.trim();
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const session = await sessionOf(sessionID);
      if (session.brief === undefined) await brief(session, "startup");
      if (session.id !== session.root) return;
      const prompt = session.typed ?? typedIn(parts);
      const fields = {
        prompt,
        timestamp: message.id,
        stop_hook_active: !prompt,
      };
      Object.assign(session, {
        prompt: message,
        directory,
        typed: undefined,
        reply: "",
        isDone: false,
      });
      const { context: text } = await tell("UserPromptSubmit", session, fields);
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}0`; // parts are kept in the order of ids
      if (text)
        parts.push({
          id,
          sessionID,
          messageID: message.id,
          type: "text",
          text,
          synthetic: true,
        });
    },

    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const session = await sessions.get(sessionID);
      // Some models take only one system message.
      if (session?.brief) system.push(joined(system.pop(), session.brief));
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      (await sessionOf(sessionID)).reply = text;
    },

    async "shell.env"({ sessionID }, { env }) {
      if (sessionID)
        env.OPENCODE_SESSION_ID = (await sessionOf(sessionID)).root;
      else env.OPENCODE = ""; // the person's own terminal pane, which is no agent's shell
    },

    async "tool.execute.before"(call, { args }) {
      const session = await sessionOf(call.sessionID);
      const answer = await tell("PreToolUse", session, callOf(call, args));
      session.reminders.push(answer.context);
      if (answer.verdict) throw new Error(answer.reason);
    },

    async "tool.execute.after"(call, result) {
      if (!result) return; // a subagent that failed
      const { output, content } = result;
      const session = await sessionOf(call.sessionID);
      const remark = await report(call, session, result);
      const text = joined(...session.reminders.splice(0), remark);
      if (text && Array.isArray(content))
        content.push({ type: "text", text }); // an MCP server's
      else if (text) result.output = joined(output, text);
    },
  };
};
