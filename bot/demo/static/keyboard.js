// Presses the buttons of this person's own board, if a thumb could reach them.

import { setLine } from "./composer.js";
import { isInSight } from "./scrolling.js";

const ARROWS = { arrowleft: "left", arrowup: "up", arrowdown: "down", arrowright: "right" };
const LETTERS = { a: "left", w: "up", s: "down", d: "right", " ": "wait" };
const SWITCHED_ON = "style-3";
const [input, problem] = ["line", "problem"].map((id) => document.getElementById(id));

// In the composer a letter is always typed, and an arrow is free unless a command is being written.
function actionOf({ key, target }) {
  const name = key.toLowerCase();
  if (target === input) return input.value.trimStart().startsWith("/") ? undefined : ARROWS[name];
  return target.matches("select") ? undefined : (ARROWS[name] ?? LETTERS[name]);
}

// A dig is two taps, as it is for a thumb.
async function play(board, action, isShifted) {
  const shift = isShifted && action !== "wait" && board.button("shift");
  if (shift && !shift.classList.contains(SWITCHED_ON) && !(await shift.onclick())) return;
  board.button(action)?.click();
}

export function steer(liveBoard) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "/") return input.focus();
    const [action, board] = [actionOf(event), liveBoard()];
    const button = action && board?.button(action);
    if (!button) return;
    event.preventDefault();
    if (event.target === input) setLine("");
    input.blur();
    if (!isInSight(button)) problem.textContent = "Your board is out of sight. Scroll to it.";
    else if (!button.disabled) play(board, action, event.shiftKey);
  });
}
