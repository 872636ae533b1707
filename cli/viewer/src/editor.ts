// A model's small spheres: drawing them, editing them, and saving them for `jostle bake`.

import { Group, Mesh, Object3D, type Raycaster, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { button, element, labelled, menu, row, section, swatch, toggle } from "./controls";
import type { Model, Sphere, Triple } from "./data";
import { SMALL } from "./layers";
import { BALL, glass } from "./shapes";
import type { Stage } from "./stage";

/** What a model's blob can hold. */
const MOST_SPHERES = 255;
const FARTHEST = 256;
const LEAST_RADIUS = 0.0001;

export class Editor {
  /** The switch that shows the spheres. */
  readonly layer: HTMLElement;
  readonly panel: HTMLElement;
  private spheres: Sphere[];
  private chosen = -1;
  /** The spheres before each change, and as they were last saved, as JSON. */
  private readonly history: string[] = [];
  private saved: string;
  /** Where the next sphere is added. */
  private spot: Vector3;

  private readonly balls = new Group();
  private readonly materials = [glass(SMALL, 0.3), glass(0xffe14f, 0.6)];
  private readonly handle = new Object3D();
  private readonly arrows: TransformControls;
  private readonly list = menu([], (index) => this.choose(index - 1));
  private readonly numbers = [0, 1, 2, 3].map((index) => this.numberField(index));
  private readonly bone: HTMLSelectElement;
  private readonly fields = element("fieldset");
  private readonly buttons = {
    add: button("Add", () => this.add()),
    remove: button("Delete", () => this.change(() => this.spheres.splice(this.chosen, 1))),
    undo: button("Undo", () => this.undo()),
    save: button("Save", () => this.save()),
  };

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
    private readonly fileName: string,
  ) {
    this.spheres = model.smallSpheres;
    this.saved = JSON.stringify(this.spheres);
    this.spot = stage.bounds.getCenter(new Vector3());
    this.arrows = this.makeArrows();
    this.bone = menu(["none", ...model.bones], (index) =>
      this.change(() =>
        Object.assign(this.spheres[this.chosen], { bone: model.bones[index - 1] ?? null }),
      ),
    );
    this.fields.append(
      row(...["X", "Y", "Z"].map((name, axis) => labelled(name, this.numbers[axis]))),
      labelled("Radius", this.numbers[3]),
      ...(model.bones.length > 0 ? [labelled("Bone", this.bone)] : []),
    );
    this.panel = section(
      "Edit spheres",
      labelled("Sphere", this.list),
      this.fields,
      row(...Object.values(this.buttons)),
      element(
        "p",
        {},
        "Click a sphere, then drag its arrows. Add puts one where you last clicked.",
      ),
      element("p", {}, `Bake with --model --spheres ${fileName}`),
    );
    this.layer = toggle("Small spheres", false, (on) => {
      this.balls.visible = on;
      this.choose(on ? this.chosen : -1);
    });
    this.layer.append(swatch(SMALL));
    stage.scene.add(this.balls, this.handle, this.arrows.getHelper());
    addEventListener("beforeunload", (event) => {
      if (JSON.stringify(this.spheres) !== this.saved) event.preventDefault();
    });
  }

  /** Takes a click, which met the model's triangles at `point` if at all. */
  click(ray: Raycaster, point: Vector3 | undefined): void {
    this.spot = point ?? this.spot;
    if (!this.balls.visible) return;
    // Clicking again goes on to the sphere behind.
    this.balls.updateMatrixWorld();
    const hits = ray.intersectObjects(this.balls.children);
    const under = [...new Set(hits.map(({ object }) => this.balls.children.indexOf(object)))];
    this.choose(under[(under.indexOf(this.chosen) + 1) % under.length] ?? -1);
  }

  private makeArrows(): TransformControls {
    const arrows = new TransformControls(this.stage.camera, this.stage.canvas);
    arrows.size = 0.7;
    arrows.addEventListener("change", () => this.stage.redraw());
    arrows.addEventListener("dragging-changed", ({ value }) => {
      this.stage.orbit.enabled = !value;
      if (value) this.history.push(JSON.stringify(this.spheres));
    });
    arrows.addEventListener("objectChange", () => {
      this.spheres[this.chosen].centre = rounded(this.handle.position);
      this.show();
    });
    return arrows;
  }

  /** The field for X, Y, Z or the radius. A value that a blob can't hold is marked, and not taken. */
  private numberField(index: number): HTMLInputElement {
    const min = `${index < 3 ? -FARTHEST : LEAST_RADIUS}`;
    const input = element("input", { type: "number", step: "any", min, max: `${FARTHEST}` });
    input.required = true;
    input.onchange = () => {
      const sphere = this.spheres[this.chosen];
      if (!sphere || !input.reportValidity()) return;
      this.change(() => {
        if (index < 3) sphere.centre[index] = input.valueAsNumber;
        else sphere.radius = input.valueAsNumber;
      });
    };
    return input;
  }

  private choose(index: number): void {
    this.chosen = index;
    if (index >= 0 && !this.balls.visible) this.layer.click();
    this.show();
  }

  private change(edit: () => void): void {
    this.history.push(JSON.stringify(this.spheres));
    edit();
    this.show();
  }

  /** A new sphere takes the size and the bone of the nearest. */
  private add(): void {
    const distance = ({ centre }: Sphere) => this.spot.distanceTo(new Vector3(...centre));
    const nearest = this.spheres.reduce((a, b) => (distance(a) <= distance(b) ? a : b));
    this.change(() => this.spheres.push({ ...nearest, centre: rounded(this.spot) }));
    this.choose(this.spheres.length - 1);
  }

  private undo(): void {
    this.spheres = JSON.parse(this.history.pop() ?? this.saved);
    this.show();
  }

  private save(): void {
    const lines = this.spheres.map(
      ({ centre, radius, bone }) =>
        `  ${JSON.stringify({ centre, radius, bone: bone ?? undefined })}`,
    );
    const file = new Blob([`{"spheres": [\n${lines.join(",\n")}\n]}\n`], {
      type: "application/json",
    });
    element("a", { href: URL.createObjectURL(file), download: this.fileName }).click();
    this.saved = JSON.stringify(this.spheres);
  }

  /** Makes the scene and the panel agree with the spheres. */
  private show(): void {
    const sphere: Sphere | undefined = this.spheres[this.chosen];
    if (!sphere) this.chosen = -1;
    this.balls.clear();
    for (const [index, { centre, radius }] of this.spheres.entries()) {
      const ball = new Mesh(BALL, this.materials[Number(index === this.chosen)]);
      ball.position.set(...centre);
      ball.scale.setScalar(radius);
      this.balls.add(ball);
    }
    if (sphere) {
      this.handle.position.set(...sphere.centre);
      this.arrows.attach(this.handle);
    } else {
      this.arrows.detach();
    }

    const names = this.spheres.map(({ bone }, index) => (bone ? `${index}: ${bone}` : `${index}`));
    this.list.replaceChildren(...["none", ...names].map((name) => element("option", {}, name)));
    this.list.selectedIndex = this.chosen + 1;
    const values = sphere ? [...sphere.centre, sphere.radius] : [];
    for (const [index, input] of this.numbers.entries()) input.value = `${values[index] ?? ""}`;
    this.bone.selectedIndex = sphere?.bone == null ? 0 : this.model.bones.indexOf(sphere.bone) + 1;
    this.fields.disabled = !sphere;
    this.buttons.add.disabled = this.spheres.length >= MOST_SPHERES;
    this.buttons.remove.disabled = !sphere || this.spheres.length === 1;
    this.buttons.undo.disabled = this.history.length === 0;
    this.stage.redraw();
  }
}

function rounded(point: Vector3): Triple {
  const held = point.clone().clampScalar(-FARTHEST, FARTHEST);
  return held.multiplyScalar(1e5).round().divideScalar(1e5).toArray();
}
