// The input line, which suggests the commands and options that the bot registered.

import { send } from "./connection.js";
import { element } from "./text.js";

const input = document.getElementById("line");
const list = document.getElementById("suggestions");
let commands = [];
let chosen = -1;
// As on Discord, a choice that the bot offered shows its name and is sent as its value.
const picked = new Map();

const commandOf = (line) => commands.find(({ name }) => line.startsWith(`/${name} `));

// The option that the line ends in, if it is one that the bot completes.
function focusOf(line) {
  const [, before, name, typed] = line.match(/^(.* ([\w-]+):) ?(.*)$/) ?? [];
  const command = commandOf(line);
  const isCompleted = command?.options.some((option) => option.name === name && option.autocomplete);
  const isPicked = [...picked.keys()].some((shown) => `${name}:${typed}`.startsWith(`${shown} `));
  if (!isCompleted || isPicked) return undefined;
  return { command: command.name, option: name, typed, before };
}

function suggestions(line) {
  const command = commandOf(line);
  if (!command) {
    const matching = line ? commands.filter(({ name }) => `/${name}`.startsWith(line)) : [];
    return matching.map(({ name, description }) => ({ label: `/${name}`, description, line: `/${name} ` }));
  }
  const cut = line.lastIndexOf(" ") + 1;
  const [before, word] = [line.slice(0, cut), line.slice(cut).toLowerCase()];
  const isGiven = ({ name, choices }) => [`${name}:`, ...choices.map((c) => `${c} `)].some((t) => before.includes(` ${t}`));
  return command.options
    .filter((option) => !isGiven(option))
    .flatMap(({ name, description, choices }) =>
      (choices.length ? choices : [""]).map((choice) => {
        const label = `${name}:${choice}`;
        return { label, choice, description, line: before + label + (choice && " ") };
      }),
    )
    .filter(({ label, choice }) => [label, choice].some((text) => text.toLowerCase().startsWith(word)));
}

function offer(items) {
  chosen = -1;
  list.replaceChildren(
    ...items.map(({ label, description, line, pick }) => {
      const onclick = () => {
        if (pick) picked.set(pick.shown, pick.sent);
        setLine(line);
        input.focus();
      };
      return element("li", { onclick }, label, element("small", {}, description));
    }),
  );
}

export function setLine(line) {
  input.value = line;
  const focus = focusOf(line);
  offer(focus ? [] : suggestions(line));
  if (focus) send({ kind: "suggest", line, ...focus });
}

export function offerChoices({ line, choices }) {
  const focus = focusOf(line);
  if (line !== input.value || !focus) return; // the person has typed on
  offer(
    choices.map(({ name, value }) => ({
      label: name,
      line: `${focus.before}${name} `,
      pick: { shown: `${focus.option}:${name}`, sent: `${focus.option}:${value}` },
    })),
  );
}

export function lineToSend() {
  return [...picked].reduce((line, [shown, sent]) => line.split(` ${shown} `).join(` ${sent} `), `${input.value} `).trim();
}

export function setCommands(registered) {
  commands = registered;
}

function choose(step) {
  const from = chosen < 0 && step < 0 ? 0 : chosen;
  chosen = (from + step + list.children.length) % list.children.length;
  [...list.children].forEach((item, index) => item.classList.toggle("chosen", index === chosen));
  list.children[chosen].scrollIntoView({ block: "nearest" });
}

input.addEventListener("input", () => setLine(input.value));
input.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return input.value ? setLine("") : input.blur();
  if (!list.children.length) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(event.key === "ArrowDown" ? 1 : -1);
  else if (event.key === "Tab" || (event.key === "Enter" && chosen >= 0)) list.children[Math.max(chosen, 0)].click();
  else return;
  event.preventDefault();
});

// Enough for the bot to see that a file is over its limit.
const MOST_BYTES = 50_000;
const picker = document.getElementById("file");
document.getElementById("attach").onclick = () => picker.click();
picker.onchange = async () => {
  const [file] = picker.files;
  const name = file.name.replace(/[^\p{L}\d._-]/gu, "_");
  send({ kind: "attach", name, bytes: [...new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer())] });
  picker.value = "";
  setLine(`/challenge file:${name} `);
  input.focus();
};
