// What can be switched on over the triangles. Each is built when it is first shown.

import {
  Box3,
  Box3Helper,
  BoxGeometry,
  Group,
  type Material,
  Mesh,
  type Object3D,
  Vector3,
} from "three";
import { distinct } from "./colours";
import { labelled, menu, swatch, toggle } from "./controls";
import { type Data, floats, type Level, type Model } from "./data";
import { ellipsoid, glass, hull, lines, rings } from "./shapes";
import type { Stage } from "./stage";
import type { Triangles } from "./triangles";

const CELL = "#ffffff";
const LARGE = "#ffb347";
export const SMALL = "#4fe0c0";
const OUTER = "#6cb6ff";
const INNER = "#ff7ab8";
const MOVABLE = "#4fc3ff";

/** A switch for something in the scene, which the cut applies to. */
export function layer(stage: Stage, name: string, build: () => Object3D, colour?: string) {
  let built: Object3D | undefined;
  const control = toggle(name, false, (on) => {
    if (on && !built) {
      built = build();
      built.traverse((part) => {
        if ("material" in part) (part.material as Material).clippingPlanes = [stage.cut];
      });
      stage.scene.add(built);
    }
    if (built) built.visible = on;
  });
  if (colour) control.append(swatch(colour));
  return control;
}

export function levelLayers(stage: Stage, data: Data, level: Level): HTMLElement[] {
  return [
    layer(stage, "Cells", () => cells(level, stage.bounds.min.y), CELL),
    layer(stage, "Rooms", () => new Group().add(...level.rooms.map(room))),
    layer(stage, "Large spheres", () => rings(floats(data.largeSpheres), LARGE), LARGE),
    layer(stage, "Small spheres", () => rings(floats(level.smallSpheres), SMALL), SMALL),
  ];
}

/** The switch for a level's movable objects, each of which has a box around it that shows through walls. */
export function movableLayer(stage: Stage, triangles: Triangles): HTMLElement | string {
  const boxes = triangles.movableBounds().map((box) => new Box3Helper(box, MOVABLE));
  if (boxes.length === 0) return "";
  for (const { material } of boxes)
    Object.assign(material, { depthTest: false, transparent: true });
  const group = new Group().add(...boxes);
  stage.scene.add(group);
  const control = toggle("Movable objects", true, (on) => {
    group.visible = on;
    triangles.showMovables(on);
  });
  control.append(swatch(MOVABLE));
  return control;
}

/** All but the small spheres, which the editor draws. */
export function modelLayers(stage: Stage, data: Data, model: Model): HTMLElement[] {
  const hulls = (depth: number, opacity: number) =>
    new Group().add(
      ...model.parts.map((layers, part) =>
        hull(layers[Math.min(depth, layers.length - 1)], distinct(part, 0.85), opacity),
      ),
    );
  const deepest = Math.max(...model.parts.map((layers) => layers.length));
  const depths = Array.from({ length: deepest }, (_, depth) => hulls(depth, 0));
  const choose = (chosen: number) => {
    for (const [depth, group] of depths.entries()) group.visible = depth === chosen;
  };
  choose(0);
  const names = depths.map(
    (_, i) => `${i + 1}${i === 0 ? ": boxes" : i + 1 < deepest ? "" : ": faces"}`,
  );
  const both = () => [ellipsoid(model.outer, OUTER, false), ellipsoid(model.inner, INNER, true)];
  return [
    layer(stage, "Parts", () => hulls(deepest, 0.5)),
    layer(stage, "Hull layers", () => new Group().add(...depths)),
    labelled("Layer", menu(names, choose)),
    layer(stage, "Ellipsoids", () => new Group().add(...both()), OUTER),
    layer(stage, "Large spheres", () => rings(floats(data.largeSpheres), LARGE), LARGE),
  ];
}

/** The grid has no height, so it is drawn under the level and seen through it. */
function cells({ lines: [xs, zs] }: Level, y: number): Object3D {
  const across = xs.flatMap((x) => [x, y, zs[0], x, y, zs[zs.length - 1]]);
  const along = zs.flatMap((z) => [xs[0], y, z, xs[xs.length - 1], y, z]);
  const grid = lines([...across, ...along], CELL, 0.45);
  grid.material.depthTest = false;
  return grid;
}

function room([min, max]: Level["rooms"][number], index: number): Object3D {
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  const [size, colour] = [box.getSize(new Vector3()), distinct(index, 0.85)];
  const fill = new Mesh(new BoxGeometry(size.x, size.y, size.z), glass(colour, 0.07));
  box.getCenter(fill.position);
  return new Group().add(fill, new Box3Helper(box, colour));
}
