// The triangles of the blob: drawing them, finding the one under a click, and saying what it is.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type Color,
  DoubleSide,
  FrontSide,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Plane,
  type Raycaster,
  Triangle,
  Vector3,
} from "three";
import { position } from "./controls";
import { type Data, floats, integers } from "./data";

interface Hit {
  triangle: number;
  point: Vector3;
}

export class Triangles {
  readonly mesh: Mesh<BufferGeometry, MeshLambertMaterial>;
  readonly edges: Mesh<BufferGeometry, MeshBasicMaterial>;
  readonly bounds: Box3;
  readonly surfaces: Uint32Array;
  readonly costs: Uint32Array;
  private readonly sources: Uint32Array;
  private readonly corners: BufferAttribute;
  private readonly colours: BufferAttribute;
  private readonly marker = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ color: 0xff3df0, side: DoubleSide }),
  );

  constructor(private readonly data: Data) {
    this.corners = new BufferAttribute(floats(data.triangles.corners), 3);
    this.colours = new BufferAttribute(new Uint8Array(3 * this.corners.count), 3, true);
    this.sources = integers(data.triangles.sources);
    this.surfaces = integers(data.triangles.surfaces);
    this.costs = integers(data.triangles.costs);
    this.bounds = new Box3().setFromBufferAttribute(this.corners);
    const geometry = new BufferGeometry().setAttribute("position", this.corners);
    geometry.setAttribute("color", this.colours);
    // Pushed back a little, so that edges and the marker win over their own triangles.
    const behind = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const solid = new MeshLambertMaterial({ vertexColors: true, flatShading: true, ...behind });
    const wire = { color: 0x000000, wireframe: true, transparent: true, opacity: 0.3 };
    this.mesh = new Mesh(geometry, solid).add(this.marker);
    this.edges = new Mesh(geometry, new MeshBasicMaterial(wire));
  }

  cutBy(plane: Plane): void {
    for (const { material } of [this.mesh, this.edges, this.marker])
      material.clippingPlanes = [plane];
  }

  showBacks(shown: boolean): void {
    this.mesh.material.side = shown ? DoubleSide : FrontSide;
    this.mesh.material.needsUpdate = true;
  }

  paint(colourOf: (triangle: number) => Color): void {
    for (let triangle = 0; triangle < this.sources.length; triangle++) {
      const { r, g, b } = colourOf(triangle);
      for (const corner of [0, 1, 2]) this.colours.setXYZ(3 * triangle + corner, r, g, b);
    }
    this.colours.needsUpdate = true;
  }

  /** Shows or hides the triangles of movable objects. */
  showMovables(shown: boolean): void {
    const first = shown ? undefined : this.data.movables?.[0]?.first;
    this.mesh.geometry.setDrawRange(0, 3 * (first ?? this.sources.length));
  }

  /** The box around each movable object. */
  movableBounds(): Box3[] {
    const firsts = (this.data.movables ?? []).map(({ first }) => first);
    return firsts.map((first, index) =>
      new Box3().setFromArray(
        this.corners.array.slice(9 * first, 9 * (firsts[index + 1] ?? this.sources.length)),
      ),
    );
  }

  /** The nearest triangle on a ray, of those that can be seen. */
  under(ray: Raycaster): Hit | undefined {
    const cut = this.mesh.material.clippingPlanes?.[0]?.constant ?? Number.POSITIVE_INFINITY;
    return this.first(ray, cut);
  }

  /** The same if the scene were cut at another height. */
  first(ray: Raycaster, cut: number): Hit | undefined {
    const hits = this.mesh.visible ? ray.intersectObject(this.mesh, false) : [];
    const hit = hits.find(({ point }) => point.y <= cut);
    return hit && { triangle: hit.faceIndex ?? 0, point: hit.point };
  }

  mark(triangle: number | undefined): void {
    this.marker.visible = triangle !== undefined;
    if (triangle === undefined) return;
    const { a, b, c } = this.shape(triangle);
    this.marker.geometry.dispose();
    this.marker.geometry = new BufferGeometry().setFromPoints([a, b, c]);
  }

  /** The index of a triangle's object, or -1 if the blob does not say. */
  object(triangle: number): number {
    let [low, high] = [0, this.data.objects.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.data.objects[middle].first <= this.sources[triangle]) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** In degrees: 0 for a floor, 90 for a wall and 180 for a ceiling. */
  slope(triangle: number): number {
    const up = this.shape(triangle).getNormal(new Vector3()).y;
    return (Math.acos(Math.max(-1, Math.min(up, 1))) * 180) / Math.PI;
  }

  /** Named facts about a triangle that was met at a point. */
  describe(triangle: number, point: Vector3): [string, string][] {
    const source = this.sources[triangle];
    const object = this.data.objects[this.object(triangle)];
    const surface = this.data.surfaces[this.surfaces[triangle]];
    const layers = [...Array(16).keys()].filter((bit) => (surface.layers >> bit) & 1);
    const movable = this.data.movables?.filter(({ first }) => first <= triangle).at(-1);
    const facts: [string, string | undefined][] = [
      ["Triangle", `${source}`],
      ["Object", object && (object.name || "unnamed")],
      ["In its object", object && `${source - object.first}`],
      ["Movable", movable && `${movable.name || "unnamed"}, id ${movable.id}`],
      ["Surface", `${surface.name || "unnamed"}, id ${surface.id}`],
      ["Layer bits", layers.join(", ") + (surface.oneWay ? ", one-way" : "")],
      ["Slope", `${this.slope(triangle).toFixed(1)}°`],
      ["Cost", `${this.costs[triangle]} triangles`],
      ["Point", position(new Vector3(...this.data.origin).add(point).toArray())],
    ];
    return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
  }

  private shape(triangle: number): Triangle {
    const first = 3 * triangle;
    return new Triangle().setFromAttributeAndIndices(this.corners, first, first + 1, first + 2);
  }
}
