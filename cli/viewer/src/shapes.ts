// Drawings of lines, spheres, ellipsoids and hulls.

import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Points,
  PointsMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { type Ellipsoid, floats, type Hull } from "./data";

export const BALL = new SphereGeometry(1, 28, 18);

/** Three floats for each point. */
export function geometry(points: number[] | Float32Array): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3));
}

/** Six floats for each line. */
export function lines(ends: number[] | Float32Array, color: ColorRepresentation, opacity = 1) {
  const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
  return new LineSegments(geometry(ends), material);
}

/** A square of that many pixels with a dark rim, seen through everything and over those of a lower rank. */
export function marker(colour: string, size: number, rank: number): Object3D {
  const onTop = { sizeAttenuation: false, depthTest: false, transparent: true };
  const square = (color: string, size: number, renderOrder: number) => {
    const material = new PointsMaterial({ color, size, ...onTop });
    return Object.assign(new Points(geometry([0, 0, 0]), material), { renderOrder });
  };
  return new Object3D().add(
    square("#000000", size + 4, 2 * rank + 1),
    square(colour, size, 2 * rank + 2),
  );
}

/** A material that shows what is behind it. */
export function glass(color: ColorRepresentation, opacity: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, opacity, transparent: true, depthWrite: false });
}

/** Three rings for each sphere, which is four floats. Many spheres get coarser rings. */
export function rings(spheres: Float32Array, colour: ColorRepresentation) {
  const count = spheres.length / 4;
  const sides = count < 300 ? 48 : count < 20_000 ? 16 : 8;
  const unit = [0, 1, 2].flatMap((axis) =>
    Array.from({ length: 2 * sides }, (_, end) => {
      const angle = (2 * Math.PI * Math.ceil(end / 2)) / sides;
      const flat = [Math.cos(angle), Math.sin(angle), 0];
      return [0, 1, 2].map((part) => flat[(part + axis) % 3]);
    }).flat(),
  );
  const ends = new Float32Array(count * unit.length).map((_, index) => {
    const sphere = 4 * Math.floor(index / unit.length);
    return spheres[sphere + (index % 3)] + spheres[sphere + 3] * unit[index % unit.length];
  });
  return lines(ends, colour, count < 300 ? 0.8 : 0.4);
}

export function ellipsoid(
  { centre, axes }: Ellipsoid,
  colour: string,
  isWithin: boolean,
): Object3D {
  const skin = new Mesh(BALL, glass(colour, isWithin ? 0.45 : 0.14));
  const outline = rings(Float32Array.of(0, 0, 0, 1), colour);
  // One that is inside the model is drawn through it.
  for (const { material } of [skin, outline]) material.depthTest = !isWithin;
  const [x, y, z] = axes.map((axis) => new Vector3(...axis));
  const group = new Group().add(skin, outline);
  group.applyMatrix4(new Matrix4().makeBasis(x, y, z).setPosition(...centre));
  return group;
}

/** The edges of a hull, and its faces too if they have any opacity. */
export function hull(faces: Hull, colour: Color, opacity: number): Object3D {
  const [edges, fans]: number[][] = [[], []];
  for (const face of faces.map(floats)) {
    const count = face.length / 3;
    const corner = (index: number) => face.subarray(3 * (index % count), 3 * (index % count) + 3);
    for (let i = 0; i < count; i++) {
      edges.push(...corner(i), ...corner(i + 1));
      if (i >= 2) fans.push(...corner(0), ...corner(i - 1), ...corner(i));
    }
  }
  const skin = new Mesh(
    geometry(fans),
    Object.assign(glass(colour, opacity), { flatShading: true }),
  );
  skin.visible = opacity > 0;
  return new Group().add(lines(edges, colour, 1 - opacity), skin);
}
