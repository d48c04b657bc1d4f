export const $ = (id) => document.getElementById(id);

// Strings among the children become text nodes, so a player's words are never read as markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// "close_eye" becomes "Close eye", and "room_a" becomes "Room A".
export const words = (name) =>
  String(name).replaceAll("_", " ").replace(/^.|(?<= ).$/gu, (letter) => letter.toUpperCase());
