// Talks to the server, which draws everything, and puts what it sends into the page.

import * as picking from "./picking.js";

const LOOK_EVERY = 500;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const BOT_PAUSE = isCalm ? 0 : 600;

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

let stamp = "";
let wholeLog = false;
let byKeyboard = false;
let botTimer = 0;
const opened = new Set();
let queue = Promise.resolve();

// Requests go one at a time, so that an older table never follows a newer one.
function ask(path, options = {}, query = {}) {
  const asked = queue.then(async () => {
    const search = new URLSearchParams({ stamp, ...(wholeLog && { whole: "" }), ...query });
    const response = await fetch(`${path}?${search}`, options).catch(() => null);
    one("#offline").hidden = response !== null;
    if (response === null || response.status === 204) return {};
    const isJson = response.headers.get("content-type") === "application/json";
    const answer = isJson ? await response.json() : { told: await response.text() };
    if (answer.html) draw(answer);
    return { ...answer, ok: response.ok, isStale: response.status === 409 };
  });
  queue = asked.catch(() => {});
  return asked;
}

// An action carries the stamp of the table that was on show when it was asked for.
async function act(name, body = {}, query = {}) {
  if (document.body.ariaBusy === "true") return {};
  document.body.ariaBusy = "true";
  try {
    const options = { method: "POST", body: body instanceof File ? body : JSON.stringify(body) };
    const answer = await ask(`/do/${name}`, options, { stamp, ...query });
    tell(answer);
    return answer;
  } finally {
    document.body.ariaBusy = "false";
  }
}

async function playBot() {
  const answer = await ask("/do/bot", { method: "POST", body: "{}" }, { stamp });
  if (answer.told && !answer.isStale) tell(answer);
}

function tell({ told, ok }) {
  one("#told").hidden = !told;
  one("#told").classList.toggle("wrong", !ok);
  one("#told pre").textContent = told ?? "";
}

function draw(answer) {
  clearTimeout(botTimer);
  if (answer.bot) botTimer = setTimeout(playBot, BOT_PAUSE);
  if (answer.stamp === stamp) return;
  stamp = document.body.dataset.stamp = answer.stamp;
  const before = new Set(all(".face").map(whereabouts));
  const scrolled = one(".beyond")?.scrollTop ?? 0;
  const parts = new DOMParser().parseFromString(answer.html, "text/html").body.children;
  for (const part of [...parts]) document.getElementById(part.id).replaceChildren(...part.childNodes);
  for (const details of all("details")) {
    details.open = "open" in details.dataset || "goingOn" in details.dataset || opened.has(details.dataset.name);
  }
  for (const face of all(".face")) face.classList.toggle("fresh", before.size > 0 && !before.has(whereabouts(face)));
  document.title = one("h1").textContent;
  picking.start();
  fit();
  one(".beyond").scrollTop = scrolled;
  bringIntoView();
  // One Enter too many must not decline, or uncover the next person's hand.
  if (byKeyboard && !document.activeElement.closest("form")) (one("ol:not(.apart) [data-move]") ?? one("#ask")).focus();
  if (!one("#playtest").hidden) listNames();
}

// A small game is drawn large. It only ever shrinks in play, so that the table does not pulse from move to move.
const LARGEST_UNIT = 18;
const LEAST_UNIT = 11;
let unit = LARGEST_UNIT;

function fit() {
  const felt = one("#felt");
  const spills = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  const isCrowded = () => all(".beyond, .own").some(spills) || one(".own")?.offsetHeight > felt.offsetHeight * 0.45;
  felt.classList.add("measured");
  for (; unit > LEAST_UNIT; unit -= 1) {
    felt.style.setProperty("--fitted", `${unit}px`);
    if (!isCrowded()) break;
  }
  felt.style.setProperty("--fitted", `${unit}px`);
  if (unit === LEAST_UNIT && isCrowded()) felt.classList.add("crowded");
  felt.classList.remove("measured");
  one("#log").scrollTop = one("#log").scrollHeight;
  markMore();
}

// Scroll bars are often hidden, so what goes on out of sight says so.
function markMore() {
  for (const part of all(".beyond, .moves > ol")) {
    const padding = part.matches(".beyond") ? 24 : 4;
    part.classList.toggle("goes-on", part.scrollHeight - part.scrollTop - part.clientHeight > padding);
  }
  for (const apart of all(".moves > .apart")) apart.dataset.below = movesBelow(apart.previousElementSibling);
}

// Names the kinds of move of which none is in sight.
function movesBelow(list) {
  const { bottom } = list.getBoundingClientRect();
  const verb = (button) => button.ariaLabel.split(" ")[0];
  const listed = picking.listed().filter((button) => list.contains(button));
  const inSight = new Set(listed.filter((button) => button.getBoundingClientRect().bottom <= bottom).map(verb));
  const others = [...new Set(listed.map(verb))].filter((one) => !inSight.has(one));
  return others.length && others.length <= 3 ? `more below: ${others.join(", ")}` : "more moves below";
}

function refit() {
  unit = LARGEST_UNIT;
  one("#felt").classList.remove("crowded");
  fit();
}

const whereabouts = (piece) => `${piece.parentNode.closest("[data-key]")?.dataset.key} ${piece.title}`;

function bringIntoView(wanted = all(".lit")) {
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const frame = element.closest(".beyond, .own").getBoundingClientRect();
    return top >= frame.top - 20 && bottom <= frame.bottom + 20;
  };
  const beyond = wanted.filter((element) => element.closest(".beyond"));
  if (!(beyond.length ? beyond : wanted).some(isInView)) {
    (beyond[0] ?? wanted[0])?.scrollIntoView({ block: "nearest", behavior: isCalm ? "auto" : "smooth" });
  }
}

function play(button) {
  if (!button) return null;
  if (document.body.ariaBusy !== "true") drawing = null;
  return act("play", { move: Number(button.dataset.move) });
}

// The last click on a stack that made a move, and how many more of it are yet to be made.
let drawing = null;
const deciding = () => one(".moves")?.dataset.seat;

// Each click makes the same move again, for as long as the same seat has it.
async function drawFrom(key, button) {
  const clicks = (drawing = { key, text: button.dataset.text, seat: deciding(), waiting: 1 });
  while (clicks.waiting > 0 && button) {
    const { ok } = await act("play", { move: Number(button.dataset.move) });
    clicks.waiting -= 1;
    button = ok && sameMove(clicks);
  }
  clicks.waiting = 0;
}

const sameMove = ({ text, seat }) => seat === deciding() && all("[data-move]").find((one) => one.dataset.text === text);

function pick(key, stack = null) {
  const button = picking.pick(key);
  if (!button) bringIntoView();
  else if (stack && document.body.ariaBusy !== "true") drawFrom(stack, button);
  else play(button);
}

function clickTable(target, isSecondHalf) {
  const stack = target.closest(".stack")?.dataset.key;
  if (stack && drawing?.key === stack) {
    if (drawing.waiting > 0) return (drawing.waiting += 1);
    if (isSecondHalf && sameMove(drawing)) return drawFrom(stack, sameMove(drawing));
  }
  if (isSecondHalf) return null;
  let element = target.closest("[data-key]");
  while (element && !picking.meant(element)) element = element.parentNode.closest("[data-key]");
  return element ? pick(picking.meant(element), stack) : picking.clear();
}

async function newGame() {
  const dialog = one("#new-game");
  const { part } = await ask("/new-game");
  if (!part) return;
  dialog.innerHTML = part;
  const form = dialog.querySelector("form");
  const seats = all("#new-game [name=seat]");
  const taken = () => seats.slice(0, Number(form.elements.count.value));
  form.onchange = () => seats.forEach((seat) => (seat.parentNode.hidden = !taken().includes(seat)));
  form.onchange();
  form.elements.cancel.onclick = () => dialog.close();
  form.onsubmit = async () => {
    const options = Object.fromEntries(all("[data-option]").map((field) => [field.dataset.option, field.value]));
    dialog.close();
    const names = taken().map((seat) => seat.previousElementSibling.value);
    await act("begin", { seats: taken().map((seat) => seat.value), names, seed: form.elements.seed.value, options });
    refit();
  };
  dialog.showModal();
}

async function listNames() {
  const { pieces, zones } = await ask("/names");
  if (!pieces) return;
  const select = one("#fetch-zone");
  const chosen = select.value;
  one("#piece-names").replaceChildren(...pieces.map((name) => new Option(name)));
  select.replaceChildren(new Option("to its usual place", ""), ...zones.map((zone) => new Option(`to ${zone}`, zone)));
  select.value = zones.includes(chosen) ? chosen : "";
}

function switchPlaytest(button) {
  const panel = one("#playtest");
  panel.hidden = !panel.hidden;
  button.ariaExpanded = String(!panel.hidden);
  refit();
  if (panel.hidden) return;
  listNames();
  one("#run-text").focus();
}

async function showWholeLog() {
  [wholeLog, stamp] = [true, ""];
  await ask("/table");
  one("#log").scrollTop = 0;
}

function toggled(summary) {
  const { dataset } = summary.parentNode;
  // The first click on a line that was unfolded for the reader brings its reason, and so must not fold it.
  if ("goingOn" in dataset && summary.nextElementSibling.matches(".reason")) summary.parentNode.open = false;
  delete dataset.goingOn;
  const { open } = summary.parentNode;
  if (open) opened.delete(dataset.name);
  else opened.add(dataset.name);
}

const CLICKS = {
  "[data-move]": play,
  "button[data-do]": ({ dataset }) => act(dataset.do, { seat: dataset.seat && Number(dataset.seat) }),
  "#unpick": picking.clear,
  "#new": newGame,
  "#open": () => one("#save-file").click(),
  "#playtest-switch": switchPlaytest,
  "#whole-log": showWholeLog,
  "#told button": () => tell({}),
  summary: toggled,
};

document.addEventListener("click", (event) => {
  // The second half of a double click would land on the table that the first half has brought.
  const isSecondHalf = event.detail > 0 && event.detail % 2 === 0;
  for (const [selector, respond] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (element) return isSecondHalf && element.matches("[data-move], [data-do]") ? null : respond(element);
  }
  if (event.target.closest("#felt")) clickTable(event.target, isSecondHalf);
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!event.target.dataset.do) return;
  await act(event.target.dataset.do, Object.fromEntries(new FormData(event.target)));
  bringIntoView(all(".fresh"));
});

function step(by, among = picking.listed()) {
  const at = among.indexOf(document.activeElement);
  among.at(at < 0 ? Math.min(by, 0) : (at + by) % among.length)?.focus();
}

function keyAction({ key, target }) {
  const inFilter = target.id === "filter";
  if (target.closest("form, dialog")) return null;
  if (key === "Escape") return () => (picking.clear(), inFilter && one("#ask").focus());
  if (key === "ArrowDown" || key === "ArrowUp") {
    const buttons = [...picking.listed(), ...all("#hand-over button")];
    return !target.closest("#log") && (() => step(key === "ArrowUp" ? -1 : 1, buttons));
  }
  if (inFilter) return key === "Enter" && (() => (picking.listed().length === 1 ? play(picking.listed()[0]) : step(1)));
  if (key === "ArrowLeft" || key === "ArrowRight") return () => step(key === "ArrowLeft" ? -1 : 1, all(".lit, .picked"));
  if ((key === "Enter" || key === " ") && target.dataset.key) return () => pick(target.dataset.key);
  if (/^[1-9]$/.test(key)) return () => play(picking.numbered()[key - 1]);
  if (key === "u") return () => act("undo");
  return key === "/" && (() => (one("#filter:not([hidden])") ?? picking.listed()[0])?.focus());
}

document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = keyAction(event);
  // A key that is held down must not play on and on.
  const isHeld = event.repeat && !event.key.startsWith("Arrow");
  if (action || (isHeld && event.key === "Enter")) event.preventDefault();
  if (action && !isHeld) action();
});

window.addEventListener("resize", refit);
for (const name of ["scroll", "toggle", "click", "input", "keyup"]) {
  document.addEventListener(name, () => requestAnimationFrame(markMore), { capture: true });
}
document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("input", (event) => event.target.id === "filter" && picking.show());
for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => picking.point(event.target.closest("[data-move]")));
}

one("#save-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file) await act("open", file, { name: file.name });
  target.value = "";
  refit();
});

async function follow() {
  const answer = await ask("/table").finally(() => setTimeout(follow, LOOK_EVERY));
  if (answer.html) tell({});
}

follow();
