// The fields for a sphere's centre, radius and bone.

import { element, labelled, menu, row } from "./controls";
import type { Sphere, Triple } from "./data";
import { FARTHEST, isWithin, LEAST_RADIUS } from "./spheres";

const NAMES = ["X", "Y", "Z", "Radius"];
const RADIUS = 3;

/** Is told of each valid value as it is typed, so that none is lost by leaving the page. */
type Edit = (verb: string, parts: Partial<Sphere>, gesture?: object) => void;

export class Fields {
  readonly panel = element("fieldset");
  private readonly numbers = NAMES.map((_, index) => this.numberField(index));
  private readonly bone: HTMLSelectElement;
  private readonly message = element("p", { role: "alert" });
  private sphere: Sphere | undefined;
  /** The field that is being typed in, and its sphere as it was before. */
  private typing: { index: number; before: Sphere } | undefined;

  constructor(
    private readonly bones: string[],
    private readonly edit: Edit,
  ) {
    this.bone = menu(["none", ...bones], (index) =>
      edit("changing the bone of", { bone: bones[index - 1] ?? null }),
    );
    const fields = NAMES.map((name, index) => labelled(name, this.numbers[index]));
    const bone = bones.length > 0 ? labelled("Bone", this.bone) : "";
    this.panel.append(row(...fields.slice(0, RADIUS)), fields[RADIUS], bone, this.message);
  }

  /** What is wrong with the first field that is, or nothing. */
  get fault(): string {
    return this.numbers.map((input) => input.validationMessage).find(Boolean) ?? "";
  }

  /** Shows a sphere, in place of anything that was typed. */
  show(sphere: Sphere | undefined): void {
    [this.sphere, this.typing] = [sphere, undefined];
    const values = sphere ? [...sphere.centre, sphere.radius] : [];
    for (const [index, input] of this.numbers.entries()) {
      input.value = `${values[index] ?? ""}`;
      input.setCustomValidity("");
    }
    this.bone.selectedIndex = sphere?.bone == null ? 0 : this.bones.indexOf(sphere.bone) + 1;
    this.panel.disabled = !sphere;
    this.message.textContent = "";
  }

  /** A field of the type "number" would drop a comma without a word, and read 0,2 as 2. */
  private numberField(index: number): HTMLInputElement {
    const input = element("input", { type: "text", inputMode: "decimal" });
    input.oninput = () => this.type(index, input);
    input.onblur = () => {
      this.typing = undefined;
    };
    return input;
  }

  /** While the text is bad, the sphere has the value from before the typing. */
  private type(index: number, input: HTMLInputElement): void {
    if (!this.sphere) return;
    if (this.typing?.index !== index) this.typing = { index, before: this.sphere };
    input.setCustomValidity(faultOf(index, input.value));
    this.message.textContent = this.fault;
    const values = [...this.typing.before.centre, this.typing.before.radius];
    if (input.validity.valid) values[index] = Number(input.value);
    const parts = { centre: values.slice(0, RADIUS) as Triple, radius: values[RADIUS] };
    this.sphere = { ...this.sphere, ...parts };
    this.edit(index === RADIUS ? "resizing" : "moving", parts, this.typing);
  }
}

function faultOf(index: number, text: string): string {
  const least = index === RADIUS ? LEAST_RADIUS : -FARTHEST;
  if (text.includes(",")) return `${NAMES[index]} needs a decimal point, not a comma.`;
  if (text.trim() !== "" && isWithin(Number(text), least)) return "";
  return `${NAMES[index]} must be a number from ${least} to ${FARTHEST}.`;
}
