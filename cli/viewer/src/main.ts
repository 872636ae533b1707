// Builds the page from the data that `jostle view` put in it.

import { colourControls } from "./colours";
import { button, byId, element, row, section, toggle } from "./controls";
import { Cutaway } from "./cutaway";
import type { Data } from "./data";
import { Editor } from "./editor";
import { findings } from "./findings";
import { layer, levelLayers, modelLayers, movableLayer } from "./layers";
import { replay } from "./replay";
import { FROM_ABOVE, OBLIQUE, Stage } from "./stage";
import { Triangles } from "./triangles";

function main(panel: HTMLElement): void {
  const data: Data = JSON.parse(byId("data").textContent ?? "");
  panel.append(...heading(data));

  const triangles = new Triangles(data);
  const room = data.model ? 0.06 * triangles.bounds.min.distanceTo(triangles.bounds.max) : 0;
  const stage = new Stage(byId("canvas"), triangles.bounds.clone().expandByScalar(room));
  stage.scene.add(triangles.mesh);
  const cutaway = new Cutaway(stage, triangles);
  const editor = data.model && new Editor(stage, data.model, data.name);

  panel.append(
    section(
      "View",
      ...viewControls(stage, triangles, cutaway),
      cutaway.control,
      ...colourControls(data, triangles),
    ),
    section(
      "Show",
      toggle("Triangles", true, (visible) => Object.assign(triangles.mesh, { visible })),
      layer(stage, "Edges", () => triangles.edges),
      movableLayer(stage, triangles),
      ...(data.level ? levelLayers(stage, data, data.level) : []),
      ...(data.model ? modelLayers(stage, data, data.model) : []),
      editor?.layer ?? "",
    ),
    editor?.panel ?? "",
    data.check ? findings(stage, data.check, data.origin, cutaway) : "",
    data.trace ? replay(stage, data.trace, data.origin, cutaway) : "",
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

function viewControls(stage: Stage, triangles: Triangles, cutaway: Cutaway): HTMLElement[] {
  const showAll = () => {
    cutaway.showWhole();
    stage.showAll(OBLIQUE);
  };
  return [
    row(
      button("Show all", showAll),
      button("From above", () => stage.showAll(FROM_ABOVE)),
    ),
    toggle("Backs of triangles", true, (on) => triangles.showBacks(on)),
  ];
}

function takeClicks(stage: Stage, triangles: Triangles, editor: Editor | undefined): void {
  stage.on("click", (ray) => {
    if (editor?.balls.wasArrowPressed) return;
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
