// Builds the page from the data that `jostle view` put in it.

import { colourControls } from "./colours";
import { button, byId, element, labelled, row, section, slider, toggle } from "./controls";
import type { Data } from "./data";
import { Editor } from "./editor";
import { findings } from "./findings";
import { layer, levelLayers, modelLayers } from "./layers";
import { replay } from "./replay";
import { FROM_ABOVE, OBLIQUE, Stage } from "./stage";
import { Triangles } from "./triangles";

/** The heights at which the scene can be cut. The highest cuts nothing. */
const CUTS = 1000;

function main(panel: HTMLElement): void {
  const data: Data = JSON.parse(byId("data").textContent ?? "");
  panel.append(...heading(data));

  const triangles = new Triangles(data);
  const room = data.model ? 0.06 * triangles.bounds.min.distanceTo(triangles.bounds.max) : 0;
  const stage = new Stage(byId("canvas"), triangles.bounds.clone().expandByScalar(room));
  stage.scene.add(triangles.mesh);
  triangles.cutBy(stage.cut);
  const cut = cutControl(stage);
  const stem = data.name.replace(/\.[^.]*$/, "");
  const editor = data.model && new Editor(stage, data.model, `${stem}.spheres.json`);

  panel.append(
    section(
      "View",
      ...viewControls(stage, triangles),
      cut.control,
      ...colourControls(data, triangles),
    ),
    section(
      "Show",
      toggle("Triangles", true, (visible) => Object.assign(triangles.mesh, { visible })),
      layer(stage, "Edges", () => triangles.edges),
      ...(data.level ? levelLayers(stage, data, data.level) : []),
      ...(data.model ? modelLayers(stage, data, data.model) : []),
      editor?.layer ?? "",
    ),
    editor?.panel ?? "",
    data.check ? findings(stage, data.check, data.origin, cut.moveTo) : "",
    data.trace ? replay(stage, data.trace, data.origin) : "",
  );
  for (const kind of ["input", "change", "click"])
    panel.addEventListener(kind, () => stage.redraw());
  takeClicks(stage, triangles, editor);
}

function heading({ name, info }: Data): HTMLElement[] {
  document.title = `${name} - Jostle`;
  const [kept, bytes] = [info.kept, info.bytes].map((count) => count.toLocaleString("en"));
  const summary = `${kept} triangles, ${bytes} bytes`;
  return [element("h1", {}, name), element("p", {}, summary)];
}

function viewControls(stage: Stage, triangles: Triangles): HTMLElement[] {
  return [
    row(
      button("Show all", () => stage.showAll(OBLIQUE)),
      button("From above", () => stage.showAll(FROM_ABOVE)),
    ),
    toggle("Backs of triangles", true, (on) => triangles.showBacks(on)),
  ];
}

function cutControl(stage: Stage): { control: HTMLElement; moveTo: (y: number) => void } {
  const [bottom, height] = [stage.bounds.min.y, stage.bounds.max.y - stage.bounds.min.y];
  const cut = (at: number) => {
    stage.cut.constant = at < CUTS ? bottom + (height * at) / CUTS : Number.MAX_SAFE_INTEGER;
  };
  const input = slider(CUTS, CUTS, cut);
  const moveTo = (y: number) => {
    input.valueAsNumber = Math.min(Math.ceil((CUTS * (y - bottom)) / height), CUTS);
    cut(input.valueAsNumber);
  };
  return { control: labelled("Cut above", input), moveTo };
}

function takeClicks(stage: Stage, triangles: Triangles, editor: Editor | undefined): void {
  stage.on("click", (ray) => {
    const hit = triangles.under(ray);
    const facts = hit ? triangles.describe(hit.triangle, hit.point) : [];
    const rows = facts.flatMap(([name, value]) => [
      element("dt", {}, name),
      element("dd", {}, value),
    ]);
    byId("picked").replaceChildren(hit ? element("dl", {}, ...rows) : "");
    triangles.mark(hit?.triangle);
    editor?.click(ray, hit?.point);
  });
  stage.on("dblclick", (ray) => {
    const hit = triangles.under(ray);
    if (hit) stage.look(hit.point, hit.point.distanceTo(stage.camera.position) / 3);
  });
}

try {
  main(byId("panel"));
} catch (error) {
  const message = `This page can't be drawn. It needs WebGL 2. ${error}`;
  byId("panel").append(element("p", { role: "alert" }, message));
  throw error;
}
