// Shows what the offline Discord sends, and sends it what this person does.

import { lineToSend, offerChoices, setCommands, setLine } from "./composer.js";
import { connect, send } from "./connection.js";
import { offerCrowd } from "./crowd.js";
import { steer } from "./keyboard.js";
import { offerLanguages } from "./language.js";
import { MessageView } from "./message.js";
import { jumpToNewest, settle } from "./scrolling.js";
import { element } from "./text.js";

const byId = (id) => document.getElementById(id);
const [input, problem, status, you, messages] = ["line", "problem", "status", "you", "messages"].map(byId);
const [roles, restart] = ["roles", "restart"].map(byId);
const views = new Map();
// By message, what to call when the bot has answered this person's tap.
const pending = new Map();
let boardId;

const onWideScreens = (text) => element("span", { className: "wide" }, text);

// Resolves once the tap is answered, or to false if it was dropped.
async function tap(id, customId, choice) {
  if (pending.has(id) || !send({ kind: "tap", message: id, customId, choice })) return false;
  problem.textContent = "";
  const { classList } = views.get(id).node;
  classList.add("pending");
  await new Promise((resolve) => pending.set(id, resolve));
  pending.delete(id);
  classList.remove("pending");
  return true;
}

function showStatus(text) {
  status.textContent = text;
  status.hidden = !text;
  restart.disabled = Boolean(text);
}

function add(message) {
  const dismiss = () => send({ kind: "dismiss", message: message.id });
  const view = new MessageView(message, (...press) => tap(message.id, ...press), dismiss);
  views.set(message.id, view);
  messages.append(view.node);
  view.draw(message);
  if (message.typed) jumpToNewest();
}

function remove(id) {
  views.get(id)?.node.remove();
  views.delete(id);
}

connect({
  languages: offerLanguages,
  // The channel's history follows.
  you({ name, moderator }) {
    [...views.keys()].forEach(remove);
    pending.clear();
    boardId = undefined;
    offerCrowd({});
    showStatus("");
    you.replaceChildren(onWideScreens("You are "), name, onWideScreens(moderator && ", a moderator"));
    document.title = `${name} · Treasure Race demo`;
    jumpToNewest();
  },
  offline() {
    you.textContent = "Offline";
    showStatus("The demo has stopped. Start it again, and this page will reconnect.");
  },
  bot: ({ restarting }) => showStatus(restarting ? "The bot is restarting…" : ""),
  roles({ text }) {
    roles.textContent = text;
    roles.hidden = !text;
  },
  commands: ({ commands }) => setCommands(commands),
  choices: offerChoices,
  crowd: offerCrowd,
  message(message) {
    if (views.has(message.id)) views.get(message.id).draw(message);
    else add(message);
    settle();
  },
  gone: ({ id }) => remove(id),
  board: ({ id }) => (boardId = id),
  answered: ({ id }) => pending.get(id)?.(),
  problem({ text, line }) {
    problem.textContent = text;
    if (line && !input.value) input.value = line;
  },
});
steer(() => views.get(boardId));
restart.onclick = () => send({ kind: "restart" });
byId("season").onclick = () => send({ kind: "season" });

const room = byId("room");
room.value = sessionStorage.room ?? "channel";
room.onchange = () => {
  sessionStorage.room = room.value;
  send({ kind: "room", room: room.value });
  problem.textContent = "";
  input.focus(); // or the arrow keys would go on changing rooms
};

input.addEventListener("input", () => (problem.textContent = ""));

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (!input.value.trim() || !send({ kind: "command", line: lineToSend() })) return;
  problem.textContent = "";
  setLine("");
};
