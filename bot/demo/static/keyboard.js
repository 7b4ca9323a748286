// Presses the buttons of this person's own board.

import { hold, isMostlyInSight } from "./scrolling.js";

const ARROWS = { arrowleft: "left", arrowup: "up", arrowdown: "down", arrowright: "right" };
const LETTERS = { a: "left", w: "up", s: "down", d: "right", " ": "wait" };
const input = document.getElementById("line");

// In the composer a letter is always typed, and an arrow is free only while there is no text to move through.
function actionOf({ key, target }) {
  const name = key.toLowerCase();
  if (target === input) return input.value ? undefined : ARROWS[name];
  return target.matches("select") ? undefined : (ARROWS[name] ?? LETTERS[name]);
}

export function steer(liveBoard) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "/") return input.focus();
    const [action, board] = [actionOf(event), liveBoard()];
    if (!action || !board) return;
    // A button's name is the last part of its custom_id.
    const button = board.querySelector(`button[name="${event.shiftKey ? `dig ${action}` : action}"]`);
    if (!button) return;
    event.preventDefault();
    input.blur();
    const wasInSight = isMostlyInSight(board);
    hold(board);
    if (wasInSight) button.click();
  });
}
