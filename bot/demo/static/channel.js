// Shows what the offline Discord sends, and sends it what this person does.

import { lineToSend, offerChoices, setCommands, setLine } from "./composer.js";
import { connect, send } from "./connection.js";
import { offerCrowd } from "./crowd.js";
import { steer } from "./keyboard.js";
import { offerLanguages } from "./language.js";
import { MessageView } from "./message.js";
import { hold, isHolding, settle } from "./scrolling.js";
import { element } from "./text.js";

const [input, problem, offline, you, messages] = ["line", "problem", "offline", "you", "messages"].map((id) =>
  document.getElementById(id),
);
const views = new Map();
let board = {};

const liveBoard = () => (board.live ? views.get(board.id)?.node : undefined);
const onWideScreens = (text) => element("span", { className: "wide" }, text);

function tap(id, customId, choice) {
  if (!send({ kind: "tap", message: id, customId, choice })) return;
  problem.textContent = "";
  views.get(id).node.classList.add("pending");
}

function add(message) {
  const dismiss = () => send({ kind: "dismiss", message: message.id });
  const view = new MessageView(message, (...press) => tap(message.id, ...press), dismiss);
  views.set(message.id, view);
  messages.append(view.node);
  view.draw(message);
  if (message.yours || (isHolding() && !liveBoard())) hold(view.node);
}

function remove(id) {
  views.get(id).node.remove();
  views.delete(id);
}

connect({
  languages: offerLanguages,
  // The channel's history follows, and after a restart it is a new one.
  you({ name, moderator }) {
    [...views.keys()].forEach(remove);
    board = {};
    offerCrowd({});
    offline.hidden = true;
    you.replaceChildren(onWideScreens("You are "), name, onWideScreens(moderator && ", a moderator"));
    document.title = `${name} · Treasure Race demo`;
    hold(messages.lastElementChild);
  },
  offline() {
    you.textContent = "Offline";
    offline.hidden = false;
  },
  commands: ({ commands }) => setCommands(commands),
  choices: offerChoices,
  crowd: offerCrowd,
  message(message) {
    if (views.has(message.id)) views.get(message.id).draw(message);
    else add(message);
    settle();
  },
  gone({ id }) {
    if (!views.has(id)) return;
    remove(id);
    if (isHolding()) hold(liveBoard() ?? messages.lastElementChild);
  },
  board(next) {
    if (next.live || board.live) hold(views.get(next.id)?.node ?? messages.lastElementChild);
    board = next;
  },
  answered: ({ id }) => views.get(id)?.node.classList.remove("pending"),
  problem({ text, line }) {
    problem.textContent = text;
    if (line && !input.value) input.value = line;
  },
});
steer(liveBoard);

const room = document.getElementById("room");
room.value = sessionStorage.room ?? "channel";
room.onchange = () => {
  sessionStorage.room = room.value;
  send({ kind: "room", room: room.value });
  problem.textContent = "";
  input.focus(); // or the arrow keys would go on changing rooms
};

input.addEventListener("input", () => (problem.textContent = ""));

document.getElementById("composer").onsubmit = (event) => {
  event.preventDefault();
  if (!input.value.trim() || !send({ kind: "command", line: lineToSend() })) return;
  problem.textContent = "";
  setLine("");
};
