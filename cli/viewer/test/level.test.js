// Drives the pages of levels that `jostle view` writes, in headless Chromium.
// JOSTLE names the program. CHROMIUM names the browser, which is otherwise found on the PATH.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { colourAt, drag, field, pick, picture, press, switchEach } from "./driving.js";
import { Workshop } from "./workshop.js";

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

/** A box with no lid, as an OBJ object. @param {string} name @param {number[]} min @param {number[]} max */
function openBox(name, [x, y, z], [X, Y, Z]) {
  const corners = [y, Y].flatMap((at) => [
    [x, at, z],
    [x, at, Z],
    [X, at, Z],
    [X, at, z],
  ]);
  const walls = [0, 1, 2, 3].map(
    (side) => `f ${side - 8} ${side - 4} ${((side + 1) % 4) - 4} ${((side + 1) % 4) - 8}\n`,
  );
  return `o ${name}\n${corners.map((corner) => `v ${corner.join(" ")}\n`).join("")}f -8 -7 -6 -5\n${walls.join("")}`;
}

/** A level quad. @param {string} name @param {number} y @param {number[]} outline */
function slab(name, y, [x, z, X, Z]) {
  return `o ${name}\nv ${x} ${y} ${z}\nv ${x} ${y} ${Z}\nv ${X} ${y} ${Z}\nv ${X} ${y} ${z}\nf -4 -3 -2 -1\n`;
}

shop.write("hall.obj", openBox("hall", [-4, 0, -4], [4, 6, 4]) + slab("roof", 6, [-4, -4, 4, 4]));
// A walled yard, around a pit that is 2 m wide and 40 m deep.
const rim = [
  [-6, -6, 6, -1],
  [-6, 1, 6, 6],
  [-6, -1, -1, 1],
  [1, -1, 6, 1],
];
shop.write(
  "pit.obj",
  openBox("walls", [-6, -41, -6], [6, 2, 6]) +
    openBox("pit", [-1, -40, -1], [1, 0, 1]) +
    rim.map((outline) => slab("yard", 0, outline)).join(""),
);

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

test("a finding indoors is seen from a low camera, and Show all undoes the cut", () =>
  shop.view("hall.obj --check --at 3,0.01,3", async (page) => {
    await drag(page, [0, 100], [0, 30]);
    await press(page, "Start at 3, 0.01, 3");
    const [x, y, z] = (await pick(page)).Point.split(", ").map(Number);
    assert.ok(Math.hypot(x - 3, y, z - 3) < 0.1, `${x}, ${y}, ${z}`);
    assert.equal(await colourAt(page), "#5be37d");
    await press(page, "Show all");
    assert.equal(await field(page, "Cut above").inputValue(), "1000");
    assert.equal((await pick(page, 0, -100)).Object, "roof");
  }));

test("a deep pit is seen from the yard above it, and marked over a cost's marker", () =>
  shop.view("pit.obj --check --at 3,0.01,3", async (page) => {
    await page.getByRole("button", { name: /^Trap of/ }).click();
    assert.equal(await colourAt(page), "#d98cff");
    assert.match((await pick(page)).Point, /, -40, /);
    assert.equal((await pick(page, 200, 0)).Object, "yard");
  }));

test("a check that runs out of steps claims no more than it found", () =>
  shop.view("hall.obj --check --at 0,0.01,0 --steps 50", async (page) => {
    await page.getByText("None found yet.").waitFor();
    assert.equal(await page.getByText("No falls or traps").count(), 0);
  }));

test("a mover that is followed indoors is seen, and marked", async () => {
  shop.jostle("sim hall.obj --at -3,0.01,1 --walk 6,0,30 --trace walk.csv");
  await shop.view("hall.obj --trace walk.csv", async (page) => {
    await field(page, "Follow").selectOption("mover 0");
    await field(page, "Step").fill("29");
    const [x, y, z] = (await pick(page)).Point.split(", ").map(Number);
    assert.ok(Math.hypot(x, y, z - 1) < 0.1, `${x}, ${y}, ${z}`);
    const column = [];
    for (const above of [0, 6, 12, 18, 24]) column.push(await colourAt(page, 0, -above));
    assert.ok(column.includes("#ffffff"), `${column}`);
  });
});

test("after Back, the controls agree with the scene", () =>
  shop.view("roofed.obj", async (page) => {
    await field(page, "Cut above").fill("500");
    await field(page, "Edges").check();
    await field(page, "Colour by").selectOption("Slope");
    await page.goto("about:blank");
    await page.goBack();
    await press(page, "From above");
    const isCut = (await pick(page, -100, -60)).Object !== "roof";
    assert.equal(await field(page, "Cut above").inputValue(), isCut ? "500" : "1000");
    const bySlope = (await field(page, "Legend").getByText("Wall").count()) > 0;
    assert.equal(await field(page, "Colour by").inputValue(), bySlope ? "Slope" : "Surface");
    await switchEach(page, ["Edges"]);
  }));

test("a movable object is shown, named and hidden", async () => {
  shop.write("gate.obj", tiles + slab("hatch-movable", 1, [-3, -3, -1, -1]));
  await shop.view("gate.obj", async (page) => {
    await switchEach(page, ["Movable objects"]);
    await press(page, "From above");
    const facts = await pick(page, -130, -120);
    assert.deepEqual([facts.Object, facts.Movable], ["hatch-movable", "hatch, id 1"]);
    await field(page, "Movable objects").uncheck();
    assert.equal((await pick(page, -130, -120)).Object, "north-west");
  });
});
