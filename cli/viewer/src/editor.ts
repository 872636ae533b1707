// Editing a model's small spheres, and saving them for `jostle bake`.

import { type Raycaster, Vector3 } from "three";
import { Balls } from "./balls";
import { button, element, labelled, menu, row, section, swatch, toggle } from "./controls";
import type { Model, Sphere, Triple } from "./data";
import { type Change, Draft } from "./draft";
import { Fields } from "./fields";
import { SMALL } from "./layers";
import { FARTHEST, fileName, fromFile, MOST_SPHERES, toFile } from "./spheres";
import type { Stage } from "./stage";

export class Editor {
  /** The switch that shows the spheres. */
  readonly layer: HTMLElement;
  readonly panel: HTMLElement;
  readonly balls: Balls;
  private readonly draft: Draft;
  private readonly fields: Fields;
  /** The model's name, in letters that no shell or file system minds. */
  private readonly stem: string;
  private chosen = -1;
  /** Where the next sphere is added. */
  private spot: Vector3;
  /** The text of the file that was last saved. */
  private saved = "";

  private readonly list = menu([], (index) => this.choose(index - 1));
  private readonly status = element("p", { role: "status" });
  private readonly hint = element("p");
  private readonly opener = element("input", { type: "file", accept: ".json", hidden: true });
  private readonly buttons = {
    add: button("Add", () => this.add()),
    remove: button("Delete", () => this.remove()),
    undo: button("Undo", () => this.travel("Undid", this.draft.undo())),
    redo: button("Redo", () => this.travel("Redid", this.draft.redo())),
  };

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
    name: string,
  ) {
    this.stem = name.replace(/\.[^.]*$/, "").replace(/^[-.]|[^\p{L}\p{N}._-]/gu, "_");
    this.draft = new Draft(model);
    this.spot = stage.bounds.getCenter(new Vector3());
    this.fields = new Fields(model.bones, (...edit) => this.edit(...edit));
    this.balls = new Balls(stage, (centre, gesture) => {
      this.edit("moving", { centre: rounded(centre) }, gesture);
      this.choose(this.chosen);
    });
    this.layer = toggle("Small spheres", this.draft.done.length > 0, (on) => {
      this.balls.group.visible = on;
      this.choose(on ? this.chosen : -1);
    });
    this.layer.append(swatch(SMALL));
    this.panel = this.makePanel();
    this.opener.onchange = () => this.open();
    addEventListener("keydown", (event) => this.press(event));
    if (this.draft.done.length > 0)
      this.say("Your edits from before are restored. Undo drops them.");
  }

  /** Takes a click, which met the model's triangles at `point` if at all. */
  click(ray: Raycaster, point: Vector3 | undefined): void {
    const under = this.balls.under(ray);
    // Clicking again goes on to the sphere behind.
    const next = under[(under.findIndex(({ index }) => index === this.chosen) + 1) % under.length];
    const isOnMesh = point && (!next || gap(this.draft.spheres[next.index], point) < 0);
    this.spot = isOnMesh ? point : (next?.point ?? this.spot);
    this.choose(next?.index ?? -1);
  }

  private makePanel(): HTMLElement {
    return section(
      "Edit spheres",
      labelled("Sphere", this.list),
      this.fields.panel,
      row(...Object.values(this.buttons)),
      row(
        button("Open", () => this.opener.click()),
        button("Save", () => this.save()),
      ),
      this.opener,
      this.status,
      element(
        "p",
        {},
        "Click a sphere, then drag its arrows. Add puts one where you last clicked.",
      ),
      this.hint,
    );
  }

  private choose(index: number): void {
    this.chosen = this.draft.spheres[index] ? index : -1;
    if (this.chosen >= 0 && !this.balls.group.visible) this.layer.click();
    this.fields.show(this.draft.spheres[this.chosen]);
    this.show();
  }

  /** Changes the chosen sphere. */
  private edit(verb: string, parts: Partial<Sphere>, gesture?: object): void {
    const { chosen, draft } = this;
    const after = draft.spheres.map((old, index) =>
      index === chosen ? { ...old, ...parts } : old,
    );
    draft.change(`${verb} sphere ${chosen}`, after, chosen, gesture);
    this.say("");
    this.show();
  }

  /** A new sphere takes the size and the bone of the nearest. */
  private add(): void {
    const { spheres } = this.draft;
    const nearest = spheres.reduce((a, b) => (gap(a, this.spot) <= gap(b, this.spot) ? a : b));
    const added = { ...nearest, centre: rounded(this.spot) };
    this.draft.change(`adding sphere ${spheres.length}`, [...spheres, added], spheres.length);
    this.say("");
    this.choose(spheres.length);
  }

  /** It leaves none chosen, so that a double click deletes only one. */
  private remove(): void {
    const after = this.draft.spheres.filter((_, index) => index !== this.chosen);
    this.draft.change(`deleting sphere ${this.chosen}`, after, this.chosen);
    this.say(`Deleted sphere ${this.chosen}.`);
    this.choose(-1);
  }

  /** Shows what an undo or a redo changed. */
  private travel(verb: string, change: Change | undefined): void {
    if (!change) return;
    const isGone = this.draft.spheres.length < Math.max(change.before.length, change.after.length);
    this.say(`${verb} ${change.what}.`);
    if (!this.balls.group.visible) this.layer.click();
    this.choose(isGone ? -1 : change.subject);
  }

  private press(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["y", "z"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.buttons.redo.click();
    // Bad text has changed no sphere, so the text is what is undone.
    else if (this.fields.fault) this.choose(this.chosen);
    else this.buttons.undo.click();
  }

  private async open(): Promise<void> {
    const file = this.opener.files?.[0];
    if (!file) return;
    try {
      this.draft.change(`opening ${file.name}`, fromFile(await file.text(), this.model.bones), -1);
      if (!this.balls.group.visible) this.layer.click();
      this.choose(-1);
      this.say(`Opened ${file.name}.`);
    } catch (error) {
      this.say(`${file.name} can't be opened: ${error instanceof Error ? error.message : error}.`);
    }
    this.opener.value = "";
  }

  private save(): void {
    if (this.fields.fault) {
      this.say(`Not saved. ${this.fields.fault}`);
      return;
    }
    this.saved = toFile(this.draft.spheres);
    const href = URL.createObjectURL(new Blob([this.saved], { type: "application/json" }));
    element("a", { href, download: fileName(this.stem, this.saved) }).click();
    this.say("");
    this.show();
    this.hint.scrollIntoView({ block: "nearest" });
  }

  private say(text: string): void {
    this.status.textContent = text;
  }

  /** Makes the scene and the panel, but for its fields, agree with the spheres. */
  private show(): void {
    const { spheres, done, undone } = this.draft;
    this.balls.show(spheres, this.chosen);
    const names = spheres.map(({ bone }, index) => (bone ? `${index}: ${bone}` : `${index}`));
    this.list.replaceChildren(...["none", ...names].map((name) => element("option", {}, name)));
    this.list.selectedIndex = this.chosen + 1;
    this.buttons.add.disabled = spheres.length >= MOST_SPHERES;
    this.buttons.remove.disabled = this.chosen < 0 || spheres.length === 1;
    this.buttons.undo.disabled = done.length === 0;
    this.buttons.redo.disabled = undone.length === 0;
    const isSaved = toFile(spheres) === this.saved;
    this.hint.replaceChildren(
      ...(isSaved ? this.howToBake() : ["Save, for the command that bakes these."]),
    );
    this.stage.redraw();
  }

  private howToBake(): (Node | string)[] {
    const { command } = this.model;
    const flags = `--spheres ${fileName(this.stem, this.saved)}`;
    return command
      ? [
          "Move the saved file to where you ran jostle view, and run ",
          element("code", {}, `${command} ${flags} -o ${this.stem}.blob`),
        ]
      : ["Bake this blob's source as you did before, and add ", element("code", {}, flags)];
  }
}

/** How far outside a sphere a point is. */
function gap({ centre, radius }: Sphere, point: Vector3): number {
  return point.distanceTo(new Vector3(...centre)) - radius;
}

function rounded(point: Vector3): Triple {
  const { x, y, z } = point.clone().clampScalar(-FARTHEST, FARTHEST);
  return [x, y, z].map((part) => Number(part.toFixed(5))) as Triple;
}
