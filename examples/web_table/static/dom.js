export const $ = (id) => document.getElementById(id);

// Strings among the children become text nodes, so a player's words are never read as markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The library's longer texts have a paragraph to a line, "- " before an item and "## " before a heading.
export const paragraphs = (text) => text.split(/\n+/).map((line) => {
  if (line.startsWith("## ")) return make("h3", {}, line.slice(3));
  return line.startsWith("- ") ? make("p", { className: "item" }, line.slice(2)) : make("p", {}, line);
});
