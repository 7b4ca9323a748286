// Connects the page to the offline Discord, and the keyboard to the newest board.

import { setCommands, setLine } from "./composer.js";
import { MessageView } from "./message.js";

const KEYS = {
  arrowleft: "left", arrowup: "up", arrowdown: "down", arrowright: "right",
  a: "left", w: "up", s: "down", d: "right", " ": "wait",
};
const [input, problem, you, messages, scroller] = ["line", "problem", "you", "messages", "scroller"].map((id) =>
  document.getElementById(id),
);
const views = new Map();
const socket = new WebSocket(`ws://${location.host}/tab?person=${sessionStorage.person ?? ""}`);

function send(packet) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  problem.textContent = "";
  socket.send(JSON.stringify(packet));
  return true;
}

function tap(id, customId, choice) {
  if (send({ kind: "tap", message: id, customId, choice })) views.get(id).node.classList.add("pending");
}

const handlers = {
  you({ id, name, moderator }) {
    sessionStorage.person = id;
    you.textContent = `You are ${name}${moderator ? ", a moderator" : ""}`;
    document.title = `${name} · Treasure Race demo`;
  },
  commands: ({ commands }) => setCommands(commands),
  message(message) {
    if (!views.has(message.id)) {
      views.set(message.id, new MessageView(message, (...press) => tap(message.id, ...press)));
      messages.append(views.get(message.id).node);
      if (message.private) scroller.scrollTop = 0;
    }
    views.get(message.id).draw(message);
  },
  answered: ({ id }) => views.get(id).node.classList.remove("pending"),
  problem({ text, line }) {
    problem.textContent = text;
    if (line && !input.value) input.value = line;
  },
};

socket.onmessage = ({ data }) => {
  const packet = JSON.parse(data);
  handlers[packet.kind](packet);
};
socket.onclose = () => {
  you.textContent = "Offline";
  problem.textContent = "The demo has stopped. Start it again, then reload this page.";
};

input.addEventListener("input", () => (problem.textContent = ""));

document.getElementById("composer").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim() && send({ kind: "command", line: input.value })) setLine("");
  scroller.scrollTop = 0;
};

// A button's name is the last part of its custom_id.
function newestButton(name) {
  return [...messages.querySelectorAll("button:enabled")].findLast((button) => button.name === name);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") return input.focus();
  const action = KEYS[event.key.toLowerCase()];
  const isTyping = event.target === input && input.value;
  if (action && !isTyping && !event.target.matches("select")) {
    const button = newestButton(event.shiftKey ? `dig ${action}` : action);
    // Once there is a race, a key pressed just before or after it must not land in the input.
    if (button || (views.size && action !== "wait")) event.preventDefault();
    button?.click();
  }
});
