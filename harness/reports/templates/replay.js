"use strict";

// A key that had to wait is no longer a real one, so the browser does nothing for it. This does
// what the browser would have done.

const CONTROLS = "a[href], button, input:not([type=hidden]), textarea, select, summary, [tabindex='0']";
const MOVES = {
  ArrowLeft: ["backward", "character"],
  ArrowRight: ["forward", "character"],
  ArrowUp: ["backward", "line"],
  ArrowDown: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};
const IS_MAC = navigator.platform.startsWith("Mac");

// AltGr is Ctrl and Alt together, and makes characters.
const isCommand = ({ ctrlKey, metaKey, altKey }) => metaKey || (ctrlKey && !altKey);
const isCharacter = (stroke) => [...stroke.key].length === 1 && !isCommand(stroke);

// "undo", "redo" or "".
function reversalOf(stroke) {
  const key = isCommand(stroke) ? stroke.key.toLowerCase() : "";
  if (key === "z") return stroke.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : "";
}

// The others, such as Ctrl-L or F5, are the browser's own.
function canReplay(stroke) {
  const { key, altKey, ctrlKey } = stroke;
  if (altKey && !ctrlKey && !IS_MAC) return false;
  if (key in MOVES || ["Enter", "Escape", "Tab", "Backspace", "Delete"].includes(key)) return true;
  return isCharacter(stroke) || Boolean(reversalOf(stroke)) || (isCommand(stroke) && key === "a");
}

function insert(text) {
  if (document.activeElement.matches(TEXT_FIELD)) document.execCommand("insertText", false, text);
}

function replay(stroke) {
  const target = document.activeElement;
  if (stroke.key === "Tab") tabFrom(target, stroke.shiftKey ? -1 : 1);
  else if (target.matches(TEXT_FIELD)) edit(target, stroke);
  else if (target.matches("select") && stroke.key in MOVES) {
    const index = target.selectedIndex + (MOVES[stroke.key][0] === "forward" ? 1 : -1);
    if (target.options[index]) target.selectedIndex = index;
  } else if (stroke.key === "Enter" || (stroke.key === " " && !target.matches("a"))) target.click();
}

function tabFrom(target, step) {
  const controls = [...document.querySelectorAll(`:is(header, main) :is(${CONTROLS})`)];
  const stops = controls.filter((control) => control.checkVisibility?.() ?? control.offsetParent);
  const next = stops.at((stops.indexOf(target) + step) % stops.length);
  next.focus();
  if (next.matches("input")) next.select();
}

function edit(field, stroke) {
  const { key, shiftKey, ctrlKey, altKey, metaKey } = stroke;
  const byWord = IS_MAC ? altKey : ctrlKey;
  if (isCharacter(stroke)) insert(key);
  else if (key === "Enter") document.execCommand("insertLineBreak");
  else if (reversalOf(stroke)) document.execCommand(reversalOf(stroke));
  else if (key === "a") field.select();
  else if (key in MOVES) {
    const [direction, unit] = MOVES[key];
    const wider = metaKey ? "lineboundary" : byWord && unit === "character" ? "word" : unit;
    getSelection().modify(shiftKey ? "extend" : "move", direction, wider);
  } else if (key === "Backspace" || key === "Delete") {
    if (byWord && field.selectionStart === field.selectionEnd) {
      getSelection().modify("extend", key === "Delete" ? "forward" : "backward", "word");
    }
    document.execCommand(key === "Delete" ? "forwardDelete" : "delete");
  }
}
