// Drives pages that `jostle view` writes, in headless Chromium.
// JOSTLE names the program. CHROMIUM names the browser, which is otherwise found on the PATH.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Workshop } from "./workshop.js";

/** @typedef {import("playwright-core").Page} Page */

const shop = await Workshop.open();
after(() => shop.close());

const AWKWARD = '</script><b>*/"';
/** Four tiles around the origin. Each is cut in two along the line on which x and z rise together. */
const TILES = [
  { name: "north-west", x: -4, z: -4 },
  { name: "north-east", x: 0, z: -4 },
  { name: "south-west", x: -4, z: 0 },
  { name: AWKWARD, x: 0, z: 0 },
];
const tiles = TILES.map(
  ({ name, x, z }) => `o ${name}\nusemtl ${name}
v ${x} 0 ${z}\nv ${x} 0 ${z + 4}\nv ${x + 4} 0 ${z + 4}\nv ${x + 4} 0 ${z}
f -4 -3 -2\nf -4 -2 -1\n`,
).join("");
shop.write("tiles.obj", tiles);
shop.write("roofed.obj", `${tiles}o roof\nv -4 1 -4\nv 4 1 -4\nv 4 1 4\nv -4 1 4\nf -4 -3 -2 -1\n`);
shop.write(
  "gem.obj",
  `v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1
f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n`,
);
shop.write("one.json", '{"spheres": [{"centre": [0, 0, 0], "radius": 0.9}]}');

/** @param {Page} page @param {string} name */
const field = (page, name) => page.getByLabel(name, { exact: true });
/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The canvas's pixels, once it has been drawn. @param {Page} page */
function picture(page) {
  return page.locator("canvas").evaluate(
    /** @param {HTMLCanvasElement} canvas @returns {Promise<string>} */
    (canvas) =>
      new Promise((resolve) => {
        // Any event in the panel draws again, and WebGL's pixels last until that frame ends.
        document.getElementById("panel")?.click();
        requestAnimationFrame(() => resolve(canvas.toDataURL()));
      }),
  );
}

/** The page's pixel that is right of the canvas's middle and below it. @param {Page} page */
async function pixel(page, right = 0, below = 0) {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  return /** @type {const} */ ([box.x + box.width / 2 + right, box.y + box.height / 2 + below]);
}

/** Clicks, and gives the facts that are shown. @param {Page} page */
async function pick(page, right = 0, below = 0) {
  await page.mouse.click(...(await pixel(page, right, below)));
  const values = await page.locator("#picked dd").allTextContents();
  const names = await page.locator("#picked dt").allTextContents();
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

/** Each layer must draw something of its own, and leave nothing. @param {Page} page @param {string[]} names */
async function switchEach(page, names) {
  const plain = await picture(page);
  const seen = new Set([plain]);
  for (const name of names) {
    await field(page, name).click();
    const switched = await picture(page);
    assert.ok(!seen.has(switched), `${name} changes nothing of its own`);
    seen.add(switched);
    await field(page, name).click();
    assert.ok((await picture(page)) === plain, `${name} leaves something behind`);
  }
}

/** Saves the spheres, and bakes the gem with them. @param {Page} page */
async function saveAndBake(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  await download.saveAs(shop.path(download.suggestedFilename()));
  return shop.jostle("bake gem.obj --model --spheres gem.spheres.json -o gem.blob");
}

/** Where a ray that starts 9 m out along X first meets the baked spheres, to 1 mm. */
function firstX(y = 0, z = 0) {
  const hit = shop.jostle(
    `ray gem.blob --form spheres --from 9,${y},${z} --dir -1,0,0 --length 20`,
  );
  return hit.hit ? Number(hit.point[0].toFixed(3)) : undefined;
}

test("a level's layers and colours switch", async () => {
  shop.jostle("demo --steps 0 -o demo.blob");
  await shop.view("demo.blob", async (page) => {
    const layers = ["Triangles", "Edges", "Cells", "Rooms", "Large spheres", "Small spheres"];
    await switchEach(page, layers);
    const pictures = new Set();
    for (const scheme of ["Slope", "Cost", "Object", "Surface"]) {
      await field(page, "Colour by").selectOption(scheme);
      pictures.add(await picture(page));
    }
    assert.equal(pictures.size, 4);
    const legend = await field(page, "Legend").locator("li").allTextContents();
    assert.deepEqual(legend, ["ground", "stone", "wood"]);
  });
});

test("a model's layers switch", () =>
  shop.view("gem.obj --model", async (page) => {
    await switchEach(page, [
      "Parts",
      "Hull layers",
      "Ellipsoids",
      "Large spheres",
      "Small spheres",
    ]);
    await field(page, "Hull layers").check();
    const box = await picture(page);
    await field(page, "Layer").selectOption({ index: 1 });
    assert.ok((await picture(page)) !== box);
  }));

test("a click names the triangle under it, and names stay text", () =>
  shop.view("tiles.obj", async (page) => {
    await press(page, "From above");
    // The tiles fill the view, so a metre is about 65 pixels, with X to the right and Z downward.
    for (const [index, { name, x, z }] of TILES.entries()) {
      for (const [half, [across, down]] of [
        [1, 3],
        [3, 1],
      ].entries()) {
        const facts = await pick(page, 65 * (x + across), 65 * (z + down));
        const found = [facts.Triangle, facts.Object, facts["In its object"], facts.Surface];
        assert.deepEqual(found, [`${2 * index + half}`, name, `${half}`, `${name}, id ${index}`]);
        assert.equal(await page.locator("b").count(), 0);
        assert.deepEqual(await pick(page, -340, 0), {});
      }
    }
  }));

test("a click passes through what is cut away or hidden", () =>
  shop.view("roofed.obj", async (page) => {
    await press(page, "From above");
    assert.equal((await pick(page, -100, -60)).Object, "roof");
    await field(page, "Cut above").fill("500");
    assert.equal((await pick(page, -100, 60)).Object, "south-west");
    await field(page, "Cut above").fill("1000");
    await field(page, "Backs of triangles").uncheck();
    assert.equal((await pick(page, -100, -60)).Object, "north-west");
  }));

test("spheres that are added, moved, resized and deleted come back through bake", () =>
  shop.view("gem.obj --model --spheres one.json", async (page) => {
    for (const sphere of [
      { X: 2, Y: 3, Z: -1, Radius: 0.25 },
      { X: 0, Y: -4, Z: 0, Radius: 1 },
    ]) {
      await press(page, "Add");
      for (const [name, value] of Object.entries(sphere)) {
        await field(page, name).fill(`${value}`);
        await field(page, name).blur();
      }
    }
    await field(page, "Radius").fill("-1");
    await field(page, "Radius").blur();
    await field(page, "Sphere").selectOption("1");
    await press(page, "Delete");
    await press(page, "Undo");
    await field(page, "Sphere").selectOption("0");
    await press(page, "Delete");
    assert.equal((await saveAndBake(page)).small_spheres, 2);
    assert.deepEqual([firstX(3, -1), firstX(-4, 0), firstX(0, 0)], [2.25, 1, undefined]);
  }));

test("a sphere that is clicked and dragged by its arrow comes back through bake", () =>
  shop.view("gem.obj --model --spheres one.json", async (page) => {
    await press(page, "From above");
    await field(page, "Small spheres").check();
    await pick(page, 30, 70);
    await picture(page);
    await page.mouse.move(...(await pixel(page, 45, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await pixel(page, 145, 30)), { steps: 3 });
    await page.mouse.up();
    await saveAndBake(page);
    const { centre } = JSON.parse(shop.read("gem.spheres.json")).spheres[0];
    assert.ok(centre[0] > 0.3 && centre[1] === 0 && centre[2] === 0, `${centre}`);
    assert.ok(Math.abs(Number(firstX()) - centre[0] - 0.9) < 0.002);
  }));

test("a trace is replayed", async () => {
  shop.jostle("sim tiles.obj --at -3,0.01,1 --walk 6,0,30 --trace walk.csv");
  await shop.view("tiles.obj --trace walk.csv", async (page) => {
    await switchEach(page, ["Paths"]);
    const first = await picture(page);
    await field(page, "Step").fill("9");
    assert.ok((await picture(page)) !== first);
    await field(page, "Follow").selectOption("mover 0");
    await page.getByText("Step 10 of 30, at -2, 0.01, 1").waitFor();
    await press(page, "Play");
    await page.getByText("Step 30 of 30, at 0, 0.01, 1").waitFor();
  });
});

test("a finding takes the camera to its place", () =>
  shop.view("tiles.obj --check --at -1,0.01,2", async (page) => {
    await switchEach(page, ["Findings", "Places reached"]);
    await page.getByText("Falls: 1. Traps: 0.").waitFor();
    await press(page, "Start at -1, 0.01, 2");
    const [x, , z] = (await pick(page)).Point.split(", ").map(Number);
    assert.ok(Math.hypot(x + 1, z - 2) < 0.1, `${x}, ${z}`);
  }));
