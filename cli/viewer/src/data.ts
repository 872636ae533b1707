// What `jostle view` puts in the page. Lengths are metres, and points are measured from `origin`
// unless they say otherwise.

/** Little-endian 32-bit numbers, in Base64. */
export type Packed = string;
export type Triple = [number, number, number];

export interface Data {
  name: string;
  origin: Triple;
  info: { kept: number; bytes: number };
  /** Nine floats for each triangle's corners, and one integer in each of the others. */
  triangles: { corners: Packed; sources: Packed; surfaces: Packed; costs: Packed };
  /** Each with the index of its first source triangle. */
  objects: { name: string; first: number }[];
  surfaces: { name: string; id: number; layers: number; oneWay: boolean }[];
  /** Four floats each: the centre and the radius. */
  largeSpheres: Packed;
  /** A level's movable objects, each with the index of its first triangle. Theirs come last. */
  movables?: { name: string; id: number; first: number }[];
  level?: Level;
  model?: Model;
  trace?: Trace;
  check?: Check;
}

export interface Level {
  smallSpheres: Packed;
  /** Where the grid's lines cross X, and Z. */
  lines: [number[], number[]];
  /** The least and greatest corner of each. */
  rooms: [Triple, Triple][];
}

export interface Model {
  /** The blob's id. */
  id: number;
  /** The start of the command that bakes it, unless the page was made from a blob. */
  command?: string;
  smallSpheres: Sphere[];
  /** No two are alike. */
  bones: string[];
  outer: Ellipsoid;
  inner: Ellipsoid;
  /** For each part, its layers from the outermost to its own faces. */
  parts: Hull[][];
}

/** The corners of each face. */
export type Hull = Packed[];

/** A small sphere, as `jostle bake --spheres` reads it. */
export interface Sphere {
  centre: Triple;
  radius: number;
  bone: string | null;
}

export interface Ellipsoid {
  centre: Triple;
  /** From the centre to the surface. */
  axes: [Triple, Triple, Triple];
}

/** A row for each mover in each step. */
export interface Trace {
  movers: number;
  firstStep: number;
  positions: Packed;
  /** 1 if it is grounded, and 2 if it was just placed. */
  flags: Packed;
}

/** What `jostle check --json` prints, in the level's own coordinates, and the places reached. */
export interface Check {
  sound: boolean;
  complete: boolean;
  start: Triple;
  falls: { at: Triple; span: number }[];
  traps: { at: Triple; square_metres: number }[];
  costliest: { at: Triple; triangles: number }[];
  reached: Packed;
}

export function floats(packed: Packed): Float32Array {
  return new Float32Array(bytes(packed));
}

export function integers(packed: Packed): Uint32Array {
  return new Uint32Array(bytes(packed));
}

function bytes(packed: Packed): ArrayBuffer {
  const text = atob(packed);
  const all = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) all[i] = text.charCodeAt(i);
  return all.buffer;
}
