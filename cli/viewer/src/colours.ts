// The ways to colour triangles, each with its legend.

import { Color } from "three";
import { element, labelled, menu, swatch } from "./controls";
import type { Data } from "./data";
import type { Triangles } from "./triangles";

/** The names of some classes with their colours, and the class of each triangle. */
interface Scheme {
  legend: [string, Color][];
  classOf: (triangle: number) => number;
}

/** The default character's slope limit in degrees, with room for the rounding of vertices. */
const WALKABLE = 45.05;
/** The longest legend that is listed. */
const LEGEND_ROWS = 200;

/** One of an endless series of colours, each far from those just before it. */
export function distinct(index: number, saturation = 0.3): Color {
  return new Color().setHSL((0.58 + index * 0.382) % 1, saturation, 0.62, "srgb");
}

/** The menu of schemes, and the legend of the chosen one. */
export function colourControls(data: Data, triangles: Triangles): HTMLElement[] {
  const schemes: [string, () => Scheme][] = [
    ["Surface", () => byName(data.surfaces, (triangle) => triangles.surfaces[triangle])],
    ["Slope", () => bySlope(triangles)],
    ["Cost", () => byCost(triangles, data.model ? "in its sphere" : "in reach")],
  ];
  if (data.objects.length > 0) {
    schemes.push(["Object", () => byName(data.objects, (triangle) => triangles.object(triangle))]);
  }
  const list = element("ul", { ariaLabel: "Legend" });
  const choose = (index: number) => {
    const { legend, classOf } = schemes[index][1]();
    triangles.paint((triangle) => legend[Math.max(classOf(triangle), 0)][1]);
    const rows = legend.slice(0, LEGEND_ROWS);
    list.replaceChildren(...rows.map(([name, c]) => element("li", {}, swatch(c.getStyle()), name)));
    if (rows.length < legend.length) {
      list.append(element("li", {}, `and ${legend.length - rows.length} more`));
    }
  };
  choose(0);
  const names = schemes.map(([name]) => name);
  return [labelled("Colour by", menu(names, choose)), list];
}

function byName(things: { name: string }[], classOf: Scheme["classOf"]): Scheme {
  return { legend: things.map(({ name }, index) => [name || "unnamed", distinct(index)]), classOf };
}

function bySlope(triangles: Triangles): Scheme {
  const classes: [number, string, number][] = [
    [5, "Level", 0x7fb8d8],
    [WALKABLE, "Walkable, up to 45°", 0x3f86c4],
    [85, "Too steep to stand on", 0xe8933a],
    [95, "Wall", 0xa9adb3],
    [Number.POSITIVE_INFINITY, "Faces down", 0x7c6a9c],
  ];
  return {
    legend: classes.map(([, name, colour]) => [name, new Color(colour)]),
    classOf: (triangle) => {
      const slope = triangles.slope(triangle);
      return classes.findIndex(([most]) => slope <= most);
    },
  };
}

function byCost(triangles: Triangles, where: string): Scheme {
  const limits = [8, 16, 32, 64, 128];
  const colours = [0x46557f, 0x3f86a6, 0x58b591, 0xd9d45a, 0xf0913a, 0xf03e3e];
  const names = [...limits.map((most) => `Up to ${most}`), `Over ${limits.at(-1)}`];
  return {
    legend: names.map((name, i) => [`${name} triangles ${where}`, new Color(colours[i])]),
    classOf: (triangle) => limits.filter((most) => triangles.costs[triangle] > most).length,
  };
}
