export default function gitLessons(pi) {
  if (!HAS_SH) return;
  let brief = "";
  let turn = "";
  let isEnding = false;
  let wasSentBack = false;
  const reminders = []; // for the next result, which is the first thing that the model reads
  const allowed = new Set(); // calls that the person said yes to

  function on(name, handler) {
    pi.on(name, (event, ctx) =>
      actsIn(ctx.cwd) ? handler(event, ctx) : undefined,
    );
  }

  async function tell(name, ctx, fields = {}) {
    const { cwd, hasUI, ui } = ctx;
    const session_id = ctx.sessionManager.getSessionId();
    const answer = await callHook(name, cwd, {
      session_id,
      can_ask: hasUI,
      ...fields,
    });
    if (answer.notice && hasUI) ui.notify(answer.notice, "info");
    else if (answer.notice) console.error(answer.notice);
    return answer;
  }

  function callOf({ toolName, toolCallId, input }) {
    return { tool_name: toolName, tool_use_id: toolCallId, tool_input: input };
  }

  /** Resolves to what the model should be told. */
  async function report(result, ctx) {
    const wasAsked = allowed.delete(result.toolCallId);
    if (READING.includes(result.toolName) && !wasAsked) return "";
    const answer = tell("PostToolUse", ctx, {
      ...callOf(result),
      tool_response: { output: textOf(result.content) },
      exit: Number(result.isError),
    });
    if (EDITING.includes(result.toolName)) return inBackground(answer);
    return (await answer).context;
  }

  function message(content, display) {
    return { customType: "git lessons", content, display };
  }

  async function endTurn(messages, ctx) {
    const last = messages.findLast((each) => each.role === "assistant");
    const reply = textOf(last?.content ?? []);
    if (wasSentBack && !ctx.hasUI) console.error(reply); // only the first reply is printed
    wasSentBack = false;
    if (last?.stopReason === "aborted") return tell("Interrupt", ctx);
    if (last?.stopReason === "error") return; // it may try again
    const answer = await tell("Stop", ctx, { last_assistant_message: reply });
    if (answer.verdict !== "block") return;
    wasSentBack = true;
    pi.sendMessage(message(answer.reason, true), {
      triggerTurn: true,
      deliverAs: "followUp",
    });
  }

  on("session_start", async (event, ctx) => {
    process.env.PI_SESSION_ID = ctx.sessionManager.getSessionId();
    brief = (await tell("SessionStart", ctx, { source: event.reason })).context;
  });

  on("session_compact", async (_event, ctx) => {
    brief = (await tell("SessionStart", ctx, { source: "compact" })).context;
  });

  on("input", async ({ text, source }, ctx) => {
    const isIdle = ctx.isIdle();
    if (isIdle) turn = String(Date.now());
    const fields = {
      prompt: text,
      timestamp: turn,
      stop_hook_active: source === "extension",
    };
    const { context } = await tell("UserPromptSubmit", ctx, fields);
    const deliverAs = isIdle ? "nextTurn" : "steer";
    if (context) pi.sendMessage(message(context, false), { deliverAs });
  });

  on("before_agent_start", ({ systemPrompt }) => ({
    systemPrompt: joined(systemPrompt, brief),
  }));

  on("tool_call", async (call, ctx) => {
    const answer = await tell("PreToolUse", ctx, callOf(call));
    const { verdict, reason } = answer;
    reminders.push(answer.context);
    if (verdict !== "ask") return verdict ? { block: true, reason } : undefined;
    if (await ctx.ui.confirm("Allow this call?", reason)) {
      allowed.add(call.toolCallId);
      return undefined;
    }
    await tell("Declined", ctx, { tool_use_id: call.toolCallId });
    return {
      block: true,
      reason: joined("The person declined this call.", reason),
    };
  });

  on("tool_result", async (result, ctx) => {
    const { content } = result;
    const remark = await report(result, ctx);
    const text = joined(...reminders.splice(0), remark);
    return text ? { content: [...content, { type: "text", text }] } : undefined;
  });

  on("agent_end", async ({ messages }, ctx) => {
    isEnding = true;
    await endTurn(messages, ctx).finally(() => (isEnding = false));
  });

  // With --print it would leave before the turn is judged and put right.
  on("session_shutdown", async (_event, ctx) => {
    if (ctx.hasUI) return;
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (isEnding || (wasSentBack && !ctx.isIdle()));
  });
}
