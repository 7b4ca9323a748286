// Offers simulated players while a cup's or a hunt's lobby is open.

import { send } from "./connection.js";
import { element } from "./text.js";

const strip = document.getElementById("crowd");

export function offerCrowd({ label, obstacle }) {
  const onclick = () => send({ kind: "crowd" });
  strip.hidden = !label;
  strip.replaceChildren(obstacle || element("button", { className: "style-2", onclick }, label));
}
