// The picture, in a pane that is mostly too small for it: what to show of it, and how large.
import { $ } from "./dom.js";
import { say } from "./words.js";

// Scales at which names can be made out, and the smallest labels made out, read, and read with ease.
const TINY = 0.38, SMALL = 0.8, LEGIBLE = 0.95, CLOSE = 1.3;
const pane = $("picture");

// "follow" keeps to the play, "whole" shows all, and "close" stays where the player tapped.
let mode = "follow";
let drawn;

export function setUpPicture() {
  pane.onclick = ({ clientX, clientY }) => {
    if (mode === "close") return show("whole");
    const box = pane.firstChild.getBoundingClientRect();
    const [across, down] = [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
    show("close");
    const { x, y, width, height } = pane.firstChild.getBoundingClientRect();
    approach(x + across * width, y + down * height, Infinity);
  };
  $("frame").onclick = () => {
    if (mode !== "follow") show("follow");
    else show(isCut() ? "whole" : "close");
    findThePlay();
  };
  new ResizeObserver(() => show(mode)).observe(pane);
}

export function showPicture(markup) {
  const { scrollLeft, scrollTop } = pane;
  // The one piece of markup from the server: svg.render escapes the names in it.
  pane.innerHTML = markup;
  resize();
  pane.scrollTo(scrollLeft, scrollTop);
  // A chat line must not pull the picture from under a finger that has moved it.
  if (markup !== drawn) show(mode);
  drawn = markup;
}

function show(next) {
  $("stage").className = mode = next;
  if (!pane.firstChild) return;
  resize();
  $("frame").textContent = say(mode !== "follow" ? "close" : isCut() ? "whole" : "zoom");
  if (mode === "follow") findThePlay();
}

// Scrolls to the board, and on it to the place of the play, unless that is well in sight already.
function findThePlay() {
  pane.scrollTo(0, 0);
  const centre = (box, margin) => approach(box.x + box.width / 2, box.y + box.height / 2, margin);
  centre(seats(), Infinity);
  if (focus()) centre(focus().getBoundingClientRect(), 170);
}

// The box round the seats, which have the board between them.
function seats() {
  const boxes = [...pane.querySelectorAll("[data-seat]")].map((seat) => seat.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top)), bottom = Math.max(...boxes.map((box) => box.bottom));
  const { x, width } = pane.firstChild.getBoundingClientRect();
  return boxes.length ? { x, y: top, width, height: bottom - top } : pane.firstChild.getBoundingClientRect();
}

const isCut = () => pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1;

const focus = () => pane.querySelector("[data-focus]");

function resize() {
  const { width, height } = pane.firstChild.viewBox.baseVal;
  const across = pane.clientWidth / width;
  const whole = Math.min(across, pane.clientHeight / height);
  const allSeats = (pane.clientHeight - 4) / seats().height * pane.firstChild.getScreenCTM().a;
  const scale = {
    follow: focus() ? Math.max(across, LEGIBLE) : whole < SMALL ? Math.min(across, Math.max(allSeats || 0, TINY)) : whole,
    whole,
    close: Math.max(CLOSE, CLOSE * across),
  }[mode];
  pane.firstChild.style.width = `${Math.floor(width * scale)}px`;
}

// Scrolls until a point of the screen is this far from the pane's edges, or else in its middle.
function approach(x, y, margin) {
  const box = pane.getBoundingClientRect();
  const beyond = (at, size) => Math.sign(at - size / 2) * Math.max(0, Math.abs(at - size / 2) - Math.max(0, size / 2 - margin));
  pane.scrollBy(beyond(x - box.x, box.width), beyond(y - box.y, box.height));
}
