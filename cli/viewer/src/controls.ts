// The panel's controls. Text always goes in as text, and never as markup.

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  // Or after Back a browser would fill the controls in as they were, and the scene would not follow.
  if ("autocomplete" in made) made.autocomplete = "off";
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element named ${id}`);
  return found;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", { ariaLabel: title }, element("h2", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}

export function labelled(name: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = name;
  return element("label", {}, name, control);
}

export function button(name: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, name);
}

/** A checkbox. `change` hears of its first state too. */
export function toggle(name: string, checked: boolean, change: (on: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  change(checked);
  return element("label", {}, box, name);
}

/** A menu. `change` is given the index of the choice. */
export function menu(names: string[], change: (index: number) => void): HTMLSelectElement {
  const options = names.map((name) => element("option", {}, name));
  const select = element("select", { onchange: () => change(select.selectedIndex) }, ...options);
  return select;
}

/** A slider over the whole numbers from 0 to `max`. */
export function slider(max: number, at: number, change: (at: number) => void): HTMLInputElement {
  const input = element("input", { type: "range", max: `${max}`, value: `${at}` });
  input.oninput = () => change(input.valueAsNumber);
  return input;
}

export function swatch(colour: string): HTMLElement {
  const made = element("span", { className: "swatch" });
  made.style.background = colour;
  return made;
}

export function position(parts: number[]): string {
  return parts.map((part) => Number(part.toFixed(2))).join(", ");
}
