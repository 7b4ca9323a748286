// Draws one message, and redraws it in place.

import { element, markdown, withEmoji } from "./text.js";

const SELECT = 3;

function embed({ title, description, fields = [], footer, image, color = 0 }, show) {
  const node = element(
    "div",
    { className: "embed" },
    markdown(title, "title"),
    markdown(description),
    ...fields.map(({ name, value }) => element("div", {}, markdown(name, "field-name"), markdown(value))),
    image && show(image.url.replace("attachment://", "")),
    footer && element("div", { className: "footer" }, footer.text),
  );
  node.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return node;
}

function attachment(name, address, description) {
  if (/\.(gif|png|jpe?g)$/.test(name)) return element("img", { src: address, alt: description ?? name });
  return element("a", { href: address, download: name }, `📎 ${name}`);
}

function control(part, tap) {
  const disabled = Boolean(part.disabled);
  if (part.type === SELECT) {
    const options = part.options.map(({ label, value, default: chosen }) => new Option(label, value, chosen, chosen));
    if (!options.some((option) => option.defaultSelected)) {
      options.unshift(element("option", { defaultSelected: true, hidden: true }, part.placeholder));
    }
    // Once the bot has answered, a menu shows what its message says, and not what was picked.
    const onchange = async ({ target }) => {
      target.blur();
      await tap(part.custom_id, target.value);
      options.forEach((option) => (option.selected = option.defaultSelected));
    };
    return element("select", { disabled, onchange, ariaLabel: part.placeholder }, ...options);
  }
  const face = [part.emoji?.name, part.label].filter(Boolean).join(" ");
  const name = part.custom_id.split(":").at(-1);
  return element("button", { name, disabled, className: `style-${part.style}`, onclick: () => tap(part.custom_id) }, ...withEmoji(face));
}

function privateNote(onclick) {
  const dismiss = element("button", { className: "link", onclick }, "Dismiss message");
  return element("div", { className: "only-you" }, "Only you can see this · ", dismiss);
}

export class MessageView {
  #shownRows = "";
  #content = element("div", {});
  #controls = element("div", {});

  constructor({ id, cause, private: isPrivate }, tap, dismiss) {
    this.tap = tap;
    this.node = element(
      "article",
      { id: `message-${id}`, className: isPrivate ? "private" : "" },
      element("div", { className: "cause" }, cause),
      element("div", { className: "author" }, "Treasure Race"),
      this.#content,
      this.#controls,
      isPrivate && privateNote(dismiss),
    );
  }

  // A button's name is the last part of its custom_id.
  button(name) {
    return this.#controls.querySelector(`button[name="${name}"]`);
  }

  draw({ id, body: { content, embeds = [], components = [], attachments = [] }, files }) {
    const description = (name) => attachments.find(({ filename }) => filename === name)?.description;
    const show = (name) => attachment(name, `/files/${id}/${encodeURIComponent(name)}`, description(name));
    const loose = files.filter((name) => !embeds.some(({ image }) => image?.url === `attachment://${name}`));
    const parts = [markdown(content), ...embeds.map((one) => embed(one, show))].filter(Boolean);
    parts.push(...loose.map(show));
    this.#content.replaceChildren(...(parts.length ? parts : ["Thinking…"]));
    // Replacing a button between press and release would swallow the click.
    if (JSON.stringify(components) !== this.#shownRows) {
      this.#shownRows = JSON.stringify(components);
      const row = (parts) => element("div", { className: "row" }, ...parts.map((part) => control(part, this.tap)));
      this.#controls.replaceChildren(...components.map((one) => row(one.components)));
    }
  }
}
