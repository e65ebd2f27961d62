"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const root = document.documentElement;
const search = document.getElementById("search");
const filters = all("[data-filter]");
const sections = all("main > section");
const tabs = all("nav a");
const THEMES = ["auto", "light", "dark"];
const texts = new Map(all(".row").map((row) => [row, searchable(row)]));

// Labels and commands are on every card, so a search for "case" or "retire" would find them all.
function searchable(row) {
  const parts = row.matches("details") ? all("summary, dd, pre, .note, .versions", row) : [row];
  const name = row.querySelector(".command code")?.textContent.split(" ").pop() ?? "";
  return [row.id.split("-").pop(), name, ...parts.map((part) => part.textContent)].join(" ").toLowerCase();
}

function announce(text) {
  document.getElementById("status").textContent = text;
}

function current() {
  return sections.find((section) => !section.hidden);
}

function narrow() {
  const words = search.value.toLowerCase().split(/\s+/);
  const chosen = filters.filter((filter) => filter.value);
  for (const [row, text] of texts) {
    const passes = chosen.every((filter) => row.dataset[filter.dataset.filter] === filter.value);
    row.hidden = !(passes && words.every((word) => text.includes(word)));
  }
  for (const group of all(".group")) group.hidden = !group.querySelector(".row:not([hidden])");
  sections.forEach(count);
}

function count(section, index) {
  const total = all(".row", section).length;
  const found = all(".row:not([hidden])", section).length;
  tabs[index].querySelector(".count").textContent = found === total ? total : `${found} of ${total}`;
  for (const message of all(".unmatched", section)) message.hidden = found > 0;
  if (!section.hidden) announce(`${found} of ${total} shown`);
}

function clear() {
  for (const control of [search, ...filters]) control.value = "";
  narrow();
}

function follow() {
  const target = document.getElementById(location.hash.slice(1));
  const first = sections[0].querySelector(".row") ? sections[0] : sections[1];
  const shown = target?.closest("section") ?? first;
  sections.forEach((section, index) => {
    section.hidden = section !== shown;
    tabs[index].ariaCurrent = section === shown ? "page" : null;
  });
  if (target?.matches("details")) reveal(target);
}

function reveal(card) {
  if (card.hidden) clear();
  card.open = true;
  card.querySelector("summary").focus();
}

// Following the link itself would scroll the tabs out of sight.
function go(tab) {
  if (location.hash !== tab.hash) history.pushState(null, "", tab.hash);
  follow();
  tab.focus();
}

function move(step) {
  const rows = all(".row:not([hidden])", current()).filter((row) => row.querySelector("summary, a, button"));
  const at = rows.indexOf(document.activeElement.closest(".row"));
  rows[at < 0 ? 0 : at + step]?.querySelector("summary, a, button").focus();
}

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // An artifact served over plain http has no clipboard.
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  announce(`${button.textContent}: ${code.textContent}`);
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function copyNearest() {
  const row = document.activeElement.closest(".row");
  const button = row ? row.querySelector(".copy") : current().querySelector(".lead .copy, .empty .copy");
  if (!button) return;
  if (row?.matches("details")) row.open = true;
  copy(button);
}

function setTheme(theme) {
  root.dataset.theme = theme;
  document.getElementById("theme").textContent = `Theme: ${theme}`;
}

// Storage throws where the page is sandboxed, and then the choice lasts until it is closed.
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

function nextTheme() {
  setTheme(THEMES[(THEMES.indexOf(root.dataset.theme) + 1) % THEMES.length]);
  storage()?.setItem("lessons-theme", root.dataset.theme);
}

const KEYS = {
  "/": () => search.focus(),
  j: () => move(1),
  k: () => move(-1),
  c: copyNearest,
  t: nextTheme,
  Escape: clear,
  ...Object.fromEntries(tabs.map((tab, index) => [index + 1, () => go(tab)])),
};
const SEARCH_KEYS = {
  Enter: () => move(1),
  ArrowDown: () => move(1),
  Escape: () => {
    clear();
    search.blur();
  },
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.matches("select")) return;
  const action = (event.target === search ? SEARCH_KEYS : KEYS)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  const tab = event.target.closest("nav a");
  if (tab) {
    event.preventDefault();
    go(tab);
  } else if (event.target.matches(".copy")) copy(event.target);
  else if (event.target.matches(".clear")) clear();
  else if (event.target.matches("#theme")) nextTheme();
});

for (const control of [search, ...filters]) control.addEventListener("input", narrow);
addEventListener("hashchange", follow);
root.classList.add("live");
setTheme(THEMES.find((theme) => theme === storage()?.getItem("lessons-theme")) ?? "auto");
follow();
