// The websocket, which delivers each message once however the network behaves.
//
// A message gets an id, and stays in the outbox until the server answers to that id. It is sent
// again on each new connection, and the server plays no id twice.
import { $ } from "./dom.js";
import { language, say } from "./words.js";

// In milliseconds: the quiet after which we ping, the wait for any answer, and that before a retry.
const QUIET = 5000, PATIENCE = 4000, PAUSE = 1000;
const BUSY = 1013, FIRST_FINAL = 4400;

// Fetches JSON, and says so and tries again for as long as the server is silent.
export async function ask(path) {
  for (let patience = PATIENCE; ; patience = Math.min(2 * patience, 4 * PATIENCE)) {
    try {
      const data = await (await fetch(path, { signal: AbortSignal.timeout(patience) })).json();
      $("connection").textContent = "";
      return data;
    } catch {
      $("connection").textContent = say("line_lost");
      await new Promise((resume) => setTimeout(resume, PAUSE));
    }
  }
}

export const post = (path, data) => fetch(path, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(data),
  signal: AbortSignal.timeout(15000),
});

export class Line {
  // "connecting", "open", "lost" or "busy".
  status = "connecting";
  #token; #on; #socket; #timer; #waiting;
  #patience = PATIENCE;

  // `on` has update(frame), answer(frame, entry), change() and refused(code).
  constructor(token, on) {
    this.#token = token;
    this.#on = on;
    // Each entry is { message, label }.
    this.outbox = this.#saved();
    this.connect();
  }

  connect() {
    this.#drop();
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?language=${language}`);
    this.#socket.onopen = () => {
      this.#socket.send(this.#token);
      this.#sendFirst();
    };
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (code < FIRST_FINAL) return this.#retry(code === BUSY ? "busy" : "lost");
      this.#drop();
      this.#on.refused(code);
    };
    this.#expectAnswer();
  }

  send(message, label) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.outbox.push({ message: { ...message, id }, label });
    this.#save([...this.#saved(), this.outbox.at(-1)]);
    // One at a time, so that they arrive in order.
    if (this.outbox.length === 1) this.#sendFirst();
    this.#on.change();
  }

  #sendFirst() {
    if (!this.outbox.length || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(this.outbox[0].message));
    this.#expectAnswer();
  }

  #hear(frame) {
    if (frame.code === "not_saved") return this.#retry("busy");
    this.status = "open";
    this.#patience = PATIENCE;
    this.#waiting = false;
    if (frame.type === "update") this.#on.update(frame);
    else if (frame.id && frame.id === this.outbox[0]?.message.id) {
      const entry = this.outbox.shift();
      this.#save(this.#saved().filter(({ message }) => message.id !== frame.id));
      this.#sendFirst();
      this.#on.answer(frame, entry);
    }
    if (this.outbox.length) this.#expectAnswer();
    else this.#after(QUIET, () => {
      this.#socket.send(JSON.stringify({ ping: true }));
      this.#expectAnswer();
    });
    this.#on.change();
  }

  // A network that goes silent closes no socket, so we have to give up on it ourselves.
  #expectAnswer() {
    if (this.#waiting) return;
    this.#waiting = true;
    this.#after(this.#patience, () => {
      this.#patience = Math.min(2 * this.#patience, 4 * PATIENCE); // It may only be slow.
      this.#retry("lost");
    });
  }

  #retry(status) {
    this.#drop();
    this.status = status;
    this.#after(PAUSE, () => this.connect());
    this.#on.change();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#waiting = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  // What is unsent outlasts its tab. Another may have the same link open, and shares this list.
  #saved() {
    return JSON.parse(localStorage[`outbox ${this.#token}`] ?? "[]");
  }

  #save(entries) {
    if (entries.length) localStorage[`outbox ${this.#token}`] = JSON.stringify(entries);
    else delete localStorage[`outbox ${this.#token}`];
  }
}
