// The findings of `jostle check`: a marker for each, and a list that takes the camera to them.

import { Group, type Object3D, Points, PointsMaterial, Vector3 } from "three";
import { button, element, position, section, swatch, toggle } from "./controls";
import { type Check, floats, type Triple } from "./data";
import { layer } from "./layers";
import { geometry } from "./shapes";
import type { Stage } from "./stage";

const [START, FALL, TRAP, COSTLY] = ["#5be37d", "#ff4d4d", "#d98cff", "#ffb347"];
/** How far the camera stands from a finding, in metres. */
const CLOSE = 30;
/** Ceilings are cut away this far above a finding. */
const HEADROOM = 2;

/** `cutAt` cuts the level away above a height. */
export function findings(stage: Stage, check: Check, origin: Triple, cutAt: (y: number) => void) {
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
  const local = (at: Triple) => new Vector3(...at).sub(new Vector3(...origin));
  const list = element("ul");
  const markers = new Group();
  for (const { at, colour, text } of all) {
    const visit = button(`${text} at ${position(at)}`, () => {
      stage.look(local(at), CLOSE);
      cutAt(local(at).y + HEADROOM);
    });
    visit.prepend(swatch(colour));
    visit.className = "finding";
    list.append(element("li", {}, visit));
    markers.add(dot(local(at), "#000000", 14, 1), dot(local(at), colour, 10, 2));
  }
  stage.scene.add(markers);
  const verdict = check.sound
    ? "No falls or traps."
    : `Falls: ${check.falls.length}. Traps: ${check.traps.length}.`;
  return section(
    "Check",
    element("p", {}, verdict, check.complete ? "" : " The steps ran out before the level did."),
    list,
    toggle("Findings", true, (visible) => Object.assign(markers, { visible })),
    layer(stage, "Places reached", () => reached(check), START),
  );
}

/** A square of that many pixels, seen through everything. */
function dot(at: Vector3, color: string, size: number, renderOrder: number): Object3D {
  const onTop = { sizeAttenuation: false, depthTest: false, transparent: true };
  const material = new PointsMaterial({ color, size, ...onTop });
  return Object.assign(new Points(geometry(at.toArray()), material), { renderOrder });
}

function reached(check: Check): Object3D {
  const material = new PointsMaterial({ color: START, size: 0.5 });
  return new Points(geometry(floats(check.reached)), material).translateY(0.1);
}
