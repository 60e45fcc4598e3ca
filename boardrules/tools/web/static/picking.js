// Lights up what the legal moves name, and narrows the moves as things are clicked or words are typed.

const all = (selector) => [...document.querySelectorAll(selector)];
const keys = (text) => text.split(" ").filter(Boolean);

const PACKED_FROM = 10;

let moves = [];
let picked = [];

export function start() {
  moves = all("[data-move]").map((button) => ({
    button,
    targets: keys(button.dataset.targets),
    needs: keys(button.dataset.needs),
    column: keys(button.dataset.column),
  }));
  picked = [];
  show();
}

export function clear() {
  picked = [];
  for (const filter of all("#filter")) filter.value = "";
  show();
}

// Returns the button of the move that this click completes, if it does.
export function pick(key) {
  if (picked.includes(key)) picked = picked.filter((other) => other !== key);
  else if (naming([...picked, key]).length) picked.push(key);
  else picked = [key];
  show();
  const left = picked.includes(key) ? naming(picked) : [];
  const isWhole = left.length === 1 && left[0].needs.every((need) => picked.includes(need));
  return isWhole && "sure" in left[0].button.dataset ? left[0].button : null;
}

export const listed = () => moves.map((move) => move.button).filter((button) => !button.parentNode.hidden);

// A packed list has numbers of its own on its buttons, so it has none for keys.
export const numbered = () => (document.querySelector(".packed") ? [] : listed());

// The key that a click on an element stands for: its own, or that of the slot by which its column is played.
export function meant({ dataset: { key } }) {
  if (naming([key]).length) return key;
  const drop = moves.find((move) => move.column.includes(key));
  return drop?.targets.find((target) => drop.column.includes(target));
}

// Shows on the table what a move in the list is about.
export function point(button) {
  const targets = keys(button?.dataset.targets ?? "");
  for (const element of all("[data-key]")) element.classList.toggle("pointed", targets.includes(element.dataset.key));
}

function naming(some) {
  return moves.filter((move) => some.every((key) => move.targets.includes(key)));
}

export function show() {
  const words = keys(document.querySelector("#filter")?.value.toLowerCase() ?? "");
  const said = ({ button }) => `${button.textContent} ${button.dataset.text}`.toLowerCase();
  const hasWords = (move) => words.every((word) => said(move).includes(word));
  const left = new Set(naming(picked).filter(hasWords));
  const lit = new Map();
  for (const { targets, button } of left) {
    for (const key of targets) (lit.get(key) ?? lit.set(key, []).get(key)).push(button.dataset);
  }
  for (const move of moves) move.button.parentNode.hidden = !left.has(move);
  for (const list of all(".moves")) list.classList.toggle("packed", left.size >= PACKED_FROM && !!list.querySelector(".run"));
  for (const list of all(".moves")) list.classList.toggle("long", left.size >= PACKED_FROM);
  for (const button of all("#unpick")) button.hidden = !picked.length;
  for (const element of all("[data-key]")) {
    const isPicked = picked.includes(element.dataset.key);
    light(element, isPicked || lit.has(element.dataset.key), isPicked);
    label(element, lit.get(element.dataset.key) ?? []);
  }
}

// Says what can be done with a piece, where that could be one thing or another.
function label(element, uses) {
  const verbs = [...new Set(uses.map((use) => use.verb).filter(Boolean))];
  element.classList.toggle("lesser", uses.length > 0 && uses.every((use) => "lesser" in use));
  if (verbs.length) element.dataset.verbs = verbs.join(" · ");
  else delete element.dataset.verbs;
}

function light(element, isLit, isPicked) {
  element.classList.toggle("lit", isLit && !isPicked);
  element.classList.toggle("picked", isPicked);
  for (const [name, value] of [["tabindex", 0], ["role", "button"], ["aria-pressed", isPicked]]) {
    if (isLit) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
  if (isLit) element.closest("details")?.setAttribute("open", "");
}
