// The findings of `jostle check`: a marker for each, and a list that takes the camera to them.

import { Group, type Object3D, Points, PointsMaterial, Vector3 } from "three";
import { button, element, position, section, swatch, toggle } from "./controls";
import type { Cutaway } from "./cutaway";
import { type Check, floats, type Triple } from "./data";
import { layer } from "./layers";
import { geometry, marker } from "./shapes";
import type { Stage } from "./stage";

const [START, FALL, TRAP, COSTLY] = ["#5be37d", "#ff4d4d", "#d98cff", "#ffb347"];
/** Where markers meet, a later colour covers an earlier, and the finding that was gone to covers all. */
const RANKS = [COSTLY, START, TRAP, FALL];

export function findings(stage: Stage, check: Check, origin: Triple, cutaway: Cutaway) {
  const all = [
    { at: check.start, colour: START, text: "Start" },
    ...check.falls.map(({ at, span }) => ({ at, colour: FALL, text: `Fall, ${span} m wide,` })),
    ...check.traps.map((trap) => ({
      ...trap,
      colour: TRAP,
      text: `Trap of ${trap.square_metres} m²`,
    })),
    ...check.costliest.map((cost) => ({
      ...cost,
      colour: COSTLY,
      text: `${cost.triangles} triangles`,
    })),
  ];
  const list = element("ul");
  const [markers, visited] = [new Group(), new Group()];
  for (const { at, colour, text } of all) {
    const place = new Vector3(...at).sub(new Vector3(...origin));
    const mark = (size: number, rank: number) =>
      marker(colour, size, rank).translateOnAxis(place, 1);
    const visit = button(`${text} at ${position(at)}`, () => {
      cutaway.visit(place);
      visited.clear().add(mark(18, RANKS.length));
    });
    visit.prepend(swatch(colour));
    visit.className = "finding";
    list.append(element("li", {}, visit));
    markers.add(mark(10, RANKS.indexOf(colour)));
  }
  stage.scene.add(markers.add(visited));
  return section(
    "Check",
    element("p", {}, verdict(check)),
    list,
    toggle("Findings", true, (visible) => Object.assign(markers, { visible })),
    layer(stage, "Places reached", () => reached(check), START),
  );
}

function verdict({ sound, complete, falls, traps }: Check): string {
  const counts = `Falls: ${falls.length}. Traps: ${traps.length}.`;
  if (complete) return sound ? "No falls or traps." : counts;
  return `${sound ? "None found yet." : counts} The steps ran out before the level did.`;
}

function reached(check: Check): Object3D {
  const material = new PointsMaterial({ color: START, size: 0.5 });
  return new Points(geometry(floats(check.reached)), material).translateY(0.1);
}
