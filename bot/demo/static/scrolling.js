// Scrolls as Discord does: it follows the channel's end while the person is there, and never goes back for them.

const [scroller, messages, newer] = ["scroller", "messages", "newer"].map((id) => document.getElementById(id));
const SLACK_PX = 4;
let following = true;
let settledAt = 0;

const isAtBottom = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK_PX;

export function jumpToNewest() {
  following = true;
  settle();
}

export function settle() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  settledAt = scroller.scrollTop;
  newer.hidden = isAtBottom();
}

export function isInSight(node) {
  const [box, screen] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
  return box.bottom > screen.top && box.top < screen.bottom;
}

scroller.addEventListener("scroll", () => {
  if (scroller.scrollTop === settledAt) return;
  following = isAtBottom();
  settle();
});
newer.onclick = jumpToNewest;

const resizes = new ResizeObserver(settle);
resizes.observe(scroller);
resizes.observe(messages);
