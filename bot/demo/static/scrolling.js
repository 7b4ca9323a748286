// Holds one message in sight, whatever grows around it, until the person scrolls for themselves.

const [scroller, messages, newer] = ["scroller", "messages", "newer"].map((id) => document.getElementById(id));
const SLACK_PX = 4;
let held = null;
let settledAt = 0;

const isAtBottom = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK_PX;

export const isHolding = () => held !== null;

export function hold(node) {
  held = node;
  settle();
}

// A message taller than the screen shows its lower end, where the buttons are.
export function settle() {
  if (held?.isConnected) {
    const [box, screen] = [held.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTop += Math.max(box.bottom - screen.bottom, Math.min(0, box.top - screen.top));
  }
  settledAt = scroller.scrollTop;
  newer.hidden = isAtBottom();
}

export function isMostlyInSight(node) {
  const [box, screen] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const showing = Math.min(box.bottom, screen.bottom) - Math.max(box.top, screen.top);
  return showing >= Math.min(box.height, screen.height) / 2;
}

scroller.addEventListener("scroll", () => {
  if (scroller.scrollTop !== settledAt) hold(isAtBottom() ? messages.lastElementChild : null);
});
newer.onclick = () => hold(messages.lastElementChild);

const resizes = new ResizeObserver(settle);
resizes.observe(scroller);
resizes.observe(messages);
