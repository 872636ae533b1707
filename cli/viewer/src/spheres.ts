// The file of spheres that `jostle bake --spheres` reads.

import type { Sphere, Triple } from "./data";

/** What a model's blob can hold. */
export const MOST_SPHERES = 255;
export const FARTHEST = 256;
export const LEAST_RADIUS = 0.0001;

export function toFile(spheres: Sphere[]): string {
  const lines = spheres.map(
    ({ centre, radius, bone }) =>
      `  ${JSON.stringify({ centre, radius, bone: bone ?? undefined })}`,
  );
  return `{"spheres": [\n${lines.join(",\n")}\n]}\n`;
}

/** It throws the cause if the text is no file of spheres for a model with those bones. */
export function fromFile(text: string, bones: string[]): Sphere[] {
  const all: unknown = JSON.parse(text)?.spheres;
  if (!Array.isArray(all) || all.length < 1 || all.length > MOST_SPHERES) {
    throw new Error(`it needs a list of 1 to ${MOST_SPHERES} spheres`);
  }
  return all.map((sphere, index) => {
    const { radius, bone = null, center, centre = center } = sphere ?? {};
    const isPlace = Array.isArray(centre) && centre.length === 3;
    if (!isPlace || !centre.every((part) => isWithin(part, -FARTHEST))) {
      throw new Error(`sphere ${index} needs a centre of three numbers within ${FARTHEST} m`);
    }
    if (!isWithin(radius, LEAST_RADIUS)) {
      throw new Error(`sphere ${index} needs a radius from ${LEAST_RADIUS} to ${FARTHEST} m`);
    }
    if (bone !== null && !bones.includes(bone)) {
      throw new Error(`sphere ${index} follows the bone ${bone}, which this model lacks`);
    }
    return { centre: centre as Triple, radius, bone };
  });
}

export function isWithin(value: unknown, least: number): boolean {
  return typeof value === "number" && value >= least && value <= FARTHEST;
}

/**
 * A name that only files with this text get. A browser keeps an older download of the same name and
 * renames the new one, so a fixed name would go on meaning the first.
 */
export function fileName(stem: string, text: string): string {
  // FNV-1a
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${stem}.${(hash >>> 0).toString(16).padStart(8, "0")}.spheres.json`;
}
