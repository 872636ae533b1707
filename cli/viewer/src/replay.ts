// Replaying a trace. A trace has no shapes, so each mover is drawn as the default character.

import { CapsuleGeometry, Mesh, MeshLambertMaterial, Vector3 } from "three";
import { button, element, labelled, menu, position, row, section, slider } from "./controls";
import type { Cutaway } from "./cutaway";
import { floats, integers, type Trace, type Triple } from "./data";
import { layer } from "./layers";
import { lines, marker } from "./shapes";
import type { Stage } from "./stage";

const STEPS_A_SECOND = 60;
const [GROUNDED, PLACED] = [1, 2];
const PATH = "#ffe14f";
const FOLLOWED = "#ffffff";

export function replay(stage: Stage, trace: Trace, origin: Triple, cutaway: Cutaway): HTMLElement {
  const [positions, flags] = [floats(trace.positions), integers(trace.flags)];
  const last = flags.length / trace.movers - 1;
  const body = new CapsuleGeometry(0.4, 1, 6, 14).translate(0, 0.9, 0);
  const [inAir, onGround] = [0xff6b6b, 0xffe14f].map((color) => new MeshLambertMaterial({ color }));
  const movers = Array.from({ length: trace.movers }, () => new Mesh(body, onGround));
  stage.scene.add(...movers);

  let followed: Mesh | undefined;
  // At its middle, and over every finding's.
  const mark = marker(FOLLOWED, 10, 9).translateY(0.9);
  const status = element("p");
  const show = (step: number) => {
    for (const [index, mover] of movers.entries()) {
      const at = step * trace.movers + index;
      mover.position.fromArray(positions, 3 * at);
      mover.material = flags[at] & GROUNDED ? onGround : inAir;
    }
    const place = followed && position(new Vector3(...origin).add(followed.position).toArray());
    const steps = `Step ${trace.firstStep + step} of ${trace.firstStep + last}`;
    status.textContent = place ? `${steps}, at ${place}` : steps;
    if (followed) {
      stage.look(followed.position, stage.orbit.getDistance());
      cutaway.keepInSight(followed.position);
    }
    stage.redraw();
  };
  const time = slider(last, 0, (step) => {
    pause();
    show(step);
  });

  let frame: number | undefined;
  const pause = () => {
    if (frame !== undefined) cancelAnimationFrame(frame);
    frame = undefined;
    playButton.textContent = "Play";
  };
  const play = () => {
    const [from, started] = [time.valueAsNumber < last ? time.valueAsNumber : 0, performance.now()];
    const advance = () => {
      const played = Math.floor(((performance.now() - started) / 1000) * STEPS_A_SECOND);
      time.valueAsNumber = Math.min(from + played, last);
      show(time.valueAsNumber);
      if (time.valueAsNumber < last) frame = requestAnimationFrame(advance);
      else pause();
    };
    playButton.textContent = "Pause";
    advance();
  };
  const playButton = button("Play", () => (frame === undefined ? play() : pause()));
  const follow = menu(["nobody", ...movers.map((_, index) => `mover ${index}`)], (index) => {
    followed = movers[index - 1];
    mark.removeFromParent();
    followed?.add(mark);
    if (followed) cutaway.visit(followed.position);
    else cutaway.showWhole();
    show(time.valueAsNumber);
  });

  show(0);
  return section(
    "Trace",
    labelled("Step", time),
    row(playButton),
    labelled("Follow", follow),
    status,
    layer(stage, "Paths", () => lines(paths(positions, flags, trace.movers), PATH, 0.7), PATH),
  );
}

/** A line for each step of each mover, but for the jump back to its start. */
function paths(positions: Float32Array, flags: Uint32Array, movers: number): Float32Array {
  const ends = new Float32Array(6 * flags.length);
  for (let at = movers; at < flags.length; at++) {
    const from = flags[at] & PLACED ? at : at - movers;
    ends.set(positions.subarray(3 * from, 3 * from + 3), 6 * at);
    ends.set(positions.subarray(3 * at, 3 * at + 3), 6 * at + 3);
  }
  return ends;
}
