// The input line, which suggests the commands and options that the bot registered.

import { element } from "./text.js";

const input = document.getElementById("line");
const list = document.getElementById("suggestions");
let commands = [];
let chosen = -1;

function suggestions(line) {
  const command = commands.find(({ name }) => line.startsWith(`/${name} `));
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

export function setLine(line) {
  input.value = line;
  chosen = -1;
  list.replaceChildren(
    ...suggestions(line).map(({ label, description, line }) => {
      const onclick = () => {
        setLine(line);
        input.focus();
      };
      return element("li", { onclick }, label, element("small", {}, description));
    }),
  );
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
