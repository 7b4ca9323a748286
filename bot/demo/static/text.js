// Discord's markdown, as far as the bot uses it. Text only ever enters the page as text nodes.

const SPAN = /\\([^\w\s]|_)|`([^`]+)`|\*\*((?:\\.|[^\\])+?)\*\*|<t:(\d+):R>|\[([^\]]+)\]\((https?:[^\s)]+)\)|<t:(\d+):([tF])>|<(#|@&)\d+>/gu;
const TILES = /^(?:\p{Extended_Pictographic}\uFE0F?){5,}$/u;
const EMOJI = /(\p{Emoji_Presentation}\uFE0F?|\p{Extended_Pictographic}\uFE0F)/u;
const CHANNEL_LINK = /https:\/\/discord\.com\/channels\/(?:\d+|@me)\/\d+\/(\d*)/;
const MENTIONS = { "#": "# races", "@&": "@Champion" }; // the demo has one of each
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
// Discord words a time in the language of whoever reads it.
const locale = () => document.getElementById("language").value || "en";

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function fromNow(unixSeconds) {
  const seconds = unixSeconds - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / size), unit);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time")) time.textContent = fromNow(time.unixSeconds);
}, 500);

const messageLink = (id, label) => element("a", { href: `#message-${id}` }, label);

function span([, escaped, code, bold, time, label, address, hour, style, mention]) {
  if (escaped) return escaped;
  if (code) return element("code", {}, code);
  if (bold) return element("strong", {}, ...spans(bold));
  if (time) return element("time", { unixSeconds: time }, fromNow(time));
  if (hour) return new Date(1000 * hour).toLocaleString(locale(), { timeStyle: "short", dateStyle: style === "F" ? "full" : undefined });
  if (mention) return element("strong", {}, MENTIONS[mention]);
  const [, messageId] = address.match(CHANNEL_LINK) ?? [];
  if (messageId !== undefined) return messageLink(messageId, label);
  return element("a", { href: address, target: "_blank", rel: "noreferrer" }, label);
}

// Discord draws an emoji larger than the letters round it, which decides where a line wraps.
export const withEmoji = (text) =>
  text.split(EMOJI).map((part, index) => (index % 2 ? element("span", { className: "emoji" }, part) : part));

function plain(text) {
  const [before, messageId, after] = text.split(CHANNEL_LINK);
  if (messageId === undefined) return withEmoji(text);
  const label = text.includes("/@me/") ? "Group chat" : "# races";
  return [...withEmoji(before), messageLink(messageId, label), ...withEmoji(after)];
}

function spans(text) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(SPAN)) {
    nodes.push(...plain(text.slice(done, match.index)), span(match));
    done = match.index + match[0].length;
  }
  return [...nodes, ...plain(text.slice(done))];
}

export function markdown(text, className = "") {
  const line = (content) =>
    TILES.test(content) ? element("div", { className: "tiles" }, content) : element("div", {}, ...spans(content || " "));
  const block = (part, index) => (index % 2 ? [element("pre", {}, part)] : part ? part.split("\n").map(line) : []);
  return text && element("div", { className: `text ${className}` }, ...text.split(/\n?```\n?/).flatMap(block));
}
