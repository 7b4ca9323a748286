// The language picker. It stands for the setting in this person's Discord app, and lasts as long as the tab.

import { send } from "./connection.js";

const picker = document.getElementById("language");

picker.onchange = () => {
  sessionStorage.locale = picker.value;
  send({ kind: "language", locale: picker.value });
  picker.blur(); // or the arrow keys would go on changing languages
};

export function offerLanguages({ names }) {
  picker.replaceChildren(...Object.entries(names).map(([locale, name]) => new Option(name, locale)));
  if (sessionStorage.locale in names) {
    picker.value = sessionStorage.locale;
    picker.onchange();
  }
}
