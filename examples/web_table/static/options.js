// A form control for each kind of option that hr.options_schema describes.
import { make } from "./dom.js";
import { say } from "./words.js";

// The element's `read` gives the value that is chosen. `suggested` is what an unset list starts from.
export function option(name, field, value, suggested) {
  const [controls, read] = control(name, field, value, suggested);
  const title = make("b", {}, field.title);
  const parts = field.type === "boolean" ? [...controls, title] : [title, ...controls];
  const note = make("small", {}, field.description ?? "");
  const group = controls.length > 1 && { role: "group", ariaLabel: field.title };
  return make(group ? "div" : "label", { className: "option", ...group, option: name, read }, ...parts, note);
}

function control(name, field, value, suggested) {
  const list = (labels, chosen, ariaLabel) => make("select", { name, ariaLabel }, ...labels.map(
    ([each, label]) => make("option", { value: JSON.stringify(each), selected: each === chosen }, label)));
  const labels = ((field.items ?? field).oneOf ?? []).filter((each) => each.const !== null)
    .map((each) => [each.const, each.title, each.description ?? ""]);
  if (field.type === "boolean") {
    const box = make("input", { type: "checkbox", name, checked: value });
    return [[box], () => box.checked];
  }
  if (field.uniqueItems) {
    const boxes = field.items.enum.map((each) =>
      make("input", { type: "checkbox", name, value: each, checked: value.includes(each) }));
    return [boxes.map((box, index) => make("label", {}, box, labels[index][1], make("small", {}, labels[index][2]))),
      () => boxes.filter((box) => box.checked).map((box) => box.value)];
  }
  if (field.items && field.minItems !== field.maxItems) {
    const counts = labels.map(([each]) => make("input", {
      type: "number", name, min: 0, required: true, value: value.filter((item) => item === each).length }));
    return [counts.map((count, index) => make("label", {}, labels[index][1], count)),
      () => counts.flatMap((count, index) => Array(count.valueAsNumber).fill(labels[index][0]))];
  }
  if (field.items) {
    const own = make("input", { type: "checkbox", name, checked: value !== null });
    const slots = Array.from({ length: field.minItems }, (_, index) =>
      list([[null, say("none")], ...labels], (value ?? suggested)?.[index], `${field.title} ${index + 1}`));
    own.onchange = () => slots.forEach((slot) => (slot.hidden = !own.checked));
    own.onchange();
    return [[make("label", {}, own, say("chooseThem")), ...slots],
      () => (own.checked ? slots.map((slot) => JSON.parse(slot.value)) : null)];
  }
  if (field.type === "integer") {
    const limits = "minimum" in field && { min: field.minimum, max: field.maximum };
    const number = make("input", { type: "number", name, value, required: true, ...limits });
    return [[number], () => number.valueAsNumber];
  }
  const choice = list(
    labels.length ? labels : [[null, say("asPrinted")], [true, say("yes")], [false, say("no")]], value, field.title);
  return [[choice], () => JSON.parse(choice.value)];
}
