// The socket to the offline Discord. It reconnects by itself, as the same person.

const RETRY_MS = 1000;
let socket;
let welcomed = false;
let releaseNumber;

// Each tab holds a lock named after its person, which tells a new tab who is spoken for even while the demo is down.
function remember(number) {
  sessionStorage.person = number;
  releaseNumber?.();
  const released = new Promise((resolve) => (releaseNumber = resolve));
  navigator.locks.request(String(number), { mode: "shared" }, () => released);
}

export async function connect(handlers) {
  const { held } = await navigator.locks.query();
  const query = new URLSearchParams({ person: sessionStorage.person ?? "", reserved: held.map(({ name }) => name) });
  query.set("room", sessionStorage.room ?? "");
  socket = new WebSocket(`ws://${location.host}/tab?${query}`);
  socket.onmessage = ({ data }) => {
    const packet = JSON.parse(data);
    if (packet.kind === "you") {
      welcomed = true;
      remember(packet.id);
    }
    handlers[packet.kind](packet);
  };
  socket.onclose = () => {
    welcomed = false;
    handlers.offline();
    setTimeout(connect, RETRY_MS, handlers);
  };
}

export function send(packet) {
  if (welcomed) socket.send(JSON.stringify(packet));
  return welcomed;
}
