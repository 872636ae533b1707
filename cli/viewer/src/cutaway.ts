// Cutting the scene away above a height, and taking the camera to where it can see a place.

import { Raycaster, Vector3 } from "three";
import { labelled, slider } from "./controls";
import { FROM_ABOVE, OBLIQUE, type Stage } from "./stage";
import type { Triangles } from "./triangles";

/** The heights that the slider offers. The highest cuts nothing. */
const CUTS = 1000;
const UP = new Vector3(0, 1, 0);
/** A place is looked at this far above the ground, and a ceiling is cut this far below itself, in metres. */
const CLEAR = 0.02;
/** The lowest that the scene is cut over the feet of a mover that is followed. */
const HEAD = 1.82;
/** How far the camera stands from a place, and from the rim of a shaft that leads to it. */
const CLOSE = 30;
const OVER_RIM = 15;
/** The ways to look at a place, best first: aslant from four sides, and then more steeply. */
const WAYS = [1, 3].flatMap((steepness) =>
  [0, 1, 2, 3].map((side) =>
    OBLIQUE.clone()
      .setY(OBLIQUE.y * steepness)
      .applyAxisAngle(UP, (side * Math.PI) / 2)
      .normalize(),
  ),
);

export class Cutaway {
  readonly control: HTMLElement;
  private readonly input = slider(CUTS, CUTS, (at) => this.cutAt(this.heightOf(at)));

  constructor(
    private readonly stage: Stage,
    private readonly triangles: Triangles,
  ) {
    triangles.cutBy(stage.cut);
    this.control = labelled("Cut above", this.input);
  }

  showWhole(): void {
    this.cutAt(Number.MAX_SAFE_INTEGER);
  }

  /** Cuts away whatever stands between the camera and a mover, down to over its head. */
  keepInSight(feet: Vector3): void {
    const way = this.stage.camera.position.clone().sub(feet);
    const ray = Object.assign(rayFrom(feet, way.clone().normalize()), { far: way.length() });
    const hit = this.triangles.first(ray, Number.POSITIVE_INFINITY);
    if (hit) this.cutAt(Math.max(hit.point.y - CLEAR, feet.y + HEAD));
    else this.showWhole();
  }

  /** Cuts away any ceiling over a place on the ground, and looks at it from where nothing is in the way. */
  visit(place: Vector3): void {
    const ceiling = this.triangles.first(rayFrom(place, UP), Number.POSITIVE_INFINITY);
    if (ceiling) this.cutAt(ceiling.point.y - CLEAR);
    else this.showWhole();
    const clear = WAYS.find((way) => !this.triangles.under(rayFrom(place, way)));
    const rim = Math.min(this.stage.cut.constant, this.stage.bounds.max.y) - place.y;
    this.stage.look(place, clear ? CLOSE : Math.max(CLOSE, rim + OVER_RIM), clear ?? FROM_ABOVE);
  }

  private heightOf(at: number): number {
    const { min, max } = this.stage.bounds;
    return at < CUTS ? min.y + ((max.y - min.y) * at) / CUTS : Number.MAX_SAFE_INTEGER;
  }

  private cutAt(y: number): void {
    const { min, max } = this.stage.bounds;
    const at = Math.round((CUTS * (y - min.y)) / (max.y - min.y || 1));
    this.input.valueAsNumber = Math.min(at, y < max.y ? CUTS - 1 : CUTS);
    this.stage.cut.constant = y;
    this.stage.redraw();
  }
}

function rayFrom(place: Vector3, way: Vector3): Raycaster {
  return new Raycaster(place.clone().setY(place.y + CLEAR), way);
}
