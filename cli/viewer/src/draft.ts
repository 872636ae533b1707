// The spheres that are being edited: their history, and the copy that the browser keeps.

import type { Model, Sphere } from "./data";
import { fromFile, toFile } from "./spheres";

export interface Change {
  /** Such as "moving sphere 3". */
  what: string;
  before: Sphere[];
  after: Sphere[];
  /** The index of the sphere that it is about, or -1. */
  subject: number;
  /** Changes that follow each other in one drag or one bout of typing share this, and count as one. */
  gesture?: object;
}

export class Draft {
  /** Never changed in place. */
  spheres: Sphere[];
  readonly done: Change[] = [];
  readonly undone: Change[] = [];
  private readonly key: string;
  private isKept = true;

  /** It starts with any edits that were made to this blob before, as a change that can be undone. */
  constructor(private readonly model: Model) {
    this.key = `jostle-spheres-${model.id}`;
    this.spheres = model.smallSpheres;
    try {
      const kept = localStorage.getItem(this.key);
      if (kept) this.change("restoring your edits", fromFile(kept, model.bones), -1);
    } catch {
      // The browser keeps nothing for this page, which `keep` finds out too.
    }
    addEventListener("beforeunload", (event) => {
      if (!this.isKept) event.preventDefault();
    });
  }

  change(what: string, after: Sphere[], subject: number, gesture?: object): void {
    if (toFile(after) === toFile(this.spheres)) return;
    const begun = gesture && this.done.at(-1)?.gesture === gesture ? this.done.pop() : undefined;
    const before = begun?.before ?? this.spheres;
    if (toFile(after) !== toFile(before)) this.done.push({ what, before, after, subject, gesture });
    this.undone.length = 0;
    this.keep(after);
  }

  undo(): Change | undefined {
    return this.travel(this.done, this.undone, "before");
  }

  redo(): Change | undefined {
    return this.travel(this.undone, this.done, "after");
  }

  private travel(from: Change[], to: Change[], side: "before" | "after"): Change | undefined {
    const change = from.pop();
    if (!change) return undefined;
    to.push({ ...change, gesture: undefined });
    this.keep(change[side]);
    return change;
  }

  private keep(spheres: Sphere[]): void {
    this.spheres = spheres;
    const isAsBaked = toFile(spheres) === toFile(this.model.smallSpheres);
    try {
      if (isAsBaked) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, toFile(spheres));
      this.isKept = true;
    } catch {
      this.isKept = isAsBaked;
    }
  }
}
