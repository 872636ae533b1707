// A model's small spheres in the scene, and the arrows that drag the chosen one.

import { Group, Mesh, Object3D, type Raycaster, type Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Sphere } from "./data";
import { SMALL } from "./layers";
import { BALL, glass } from "./shapes";
import type { Stage } from "./stage";

export class Balls {
  readonly group = new Group();
  /** Whether the last press was on an arrow, which makes its click no choice of a sphere. */
  wasArrowPressed = false;
  private readonly materials = [glass(SMALL, 0.3), glass(0xffe14f, 0.6)];
  private readonly handle = new Object3D();
  private readonly arrows: TransformControls;

  /** `drag` is given each new centre, and something that stands for the whole drag. */
  constructor(stage: Stage, drag: (centre: Vector3, gesture: object) => void) {
    let gesture = {};
    this.arrows = new TransformControls(stage.camera, stage.canvas);
    this.arrows.size = 0.7;
    this.arrows.addEventListener("change", () => stage.redraw());
    this.arrows.addEventListener("dragging-changed", ({ value }) => {
      stage.orbit.enabled = !value;
      gesture = {};
    });
    this.arrows.addEventListener("objectChange", () => drag(this.handle.position, gesture));
    // After the arrows' own listener.
    stage.canvas.addEventListener("pointerdown", () => {
      this.wasArrowPressed = this.arrows.dragging;
    });
    stage.scene.add(this.group, this.handle, this.arrows.getHelper());
  }

  show(spheres: Sphere[], chosen: number): void {
    this.group.clear();
    for (const [index, { centre, radius }] of spheres.entries()) {
      const ball = new Mesh(BALL, this.materials[Number(index === chosen)]);
      ball.position.set(...centre);
      ball.scale.setScalar(radius);
      this.group.add(ball);
    }
    if (spheres[chosen]) {
      this.handle.position.set(...spheres[chosen].centre);
      this.arrows.attach(this.handle);
    } else {
      this.arrows.detach();
    }
  }

  /** The spheres that can be seen on a ray, nearest first, and where it enters each. */
  under(ray: Raycaster): { index: number; point: Vector3 }[] {
    this.group.updateMatrixWorld();
    const hits = this.group.visible ? ray.intersectObjects(this.group.children) : [];
    return hits
      .filter((hit, at) => hits.findIndex(({ object }) => object === hit.object) === at)
      .map(({ object, point }) => ({ index: this.group.children.indexOf(object), point }));
  }
}
