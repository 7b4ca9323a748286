// Offers simulated entrants while a cup's lobby is open.

import { send } from "./connection.js";
import { element } from "./text.js";

const strip = document.getElementById("crowd");

export function offerCrowd({ count, obstacle }) {
  const onclick = () => send({ kind: "crowd" });
  strip.hidden = !count;
  strip.replaceChildren(obstacle || element("button", { className: "style-2", onclick }, `Add ${count} simulated entrants`));
}
