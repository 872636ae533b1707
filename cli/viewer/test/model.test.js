// Drives the pages of models that `jostle view` writes, and bakes the spheres that are edited in them.
// POSED_RAY names the program that `cli/examples/posed_ray.rs` builds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { drag, field, pick, picture, pixel, press, switchEach } from "./driving.js";
import { Workshop } from "./workshop.js";

/** @typedef {import("playwright-core").Page} Page */

const shop = await Workshop.open();
after(() => shop.close());

shop.write(
  "gem.obj",
  `v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1
f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n`,
);
shop.write("one.json", '{"spheres": [{"centre": [0, 0, 0], "radius": 0.9}]}');
const ROW = [-0.7, 0, 0.7].map((x) => ({ centre: [x, 0, 0], radius: 0.3 }));
shop.write("row.json", JSON.stringify({ spheres: ROW }));

/** Saves the spheres, and runs the command that the page then shows. @param {Page} page */
async function saveAndBake(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  const name = download.suggestedFilename();
  await download.saveAs(shop.path(name));
  shop.shell(await page.locator("code").innerText());
  return { name, spheres: JSON.parse(shop.read(name)).spheres };
}

/** @param {Page} page */
const count = async (page) => (await field(page, "Sphere").locator("option").count()) - 1;
/** @param {Page} page @param {string} name */
const value = (page, name) => field(page, name).inputValue();
/** @param {Page} page @param {string} sphere */
const choose = (page, sphere) => field(page, "Sphere").selectOption(sphere);

/** Where a ray that starts 9 m out along X first meets the baked spheres, to 1 mm. */
function firstX(y = 0, z = 0) {
  const hit = shop.jostle(
    `ray gem.blob --form spheres --from 9,${y},${z} --dir -1,0,0 --length 20`,
  );
  return hit.hit ? Number(hit.point[0].toFixed(3)) : undefined;
}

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
    assert.equal((await saveAndBake(page)).spheres.length, 2);
    assert.deepEqual([firstX(3, -1), firstX(-4, 0), firstX(0, 0)], [2.25, 1, undefined]);
  }));

test("a sphere that is clicked and dragged by its arrow comes back through bake", () =>
  shop.view("gem.obj --model --spheres one.json", async (page) => {
    await press(page, "From above");
    await field(page, "Small spheres").check();
    await pick(page, 30, 70);
    await picture(page);
    await drag(page, [45, 0], [145, 30]);
    assert.match(await field(page, "X").inputValue(), /^\d\.\d{1,5}$/);
    const [{ centre }] = (await saveAndBake(page)).spheres;
    assert.ok(centre[0] > 0.3 && centre[1] === 0 && centre[2] === 0, `${centre}`);
    assert.ok(Math.abs(Number(firstX()) - centre[0] - 0.9) < 0.002);
  }));

test("edits outlast a reload, saved or not, and a saved file can be opened", async () => {
  let saved = "";
  await shop.view("gem.obj --model --spheres one.json", async (page) => {
    await press(page, "Add");
    saved = (await saveAndBake(page)).name;
    await page.reload();
    await page.getByText("Your edits from before are restored.").waitFor();
    await choose(page, "1");
    await field(page, "Radius").pressSequentially("5");
    const typed = await value(page, "Radius");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Save", { exact: true }).dispatchEvent("click"),
    ]);
    await download.cancel();
    await page.reload();
    await choose(page, "1");
    assert.deepEqual([await count(page), await value(page, "Radius")], [2, typed]);
    assert.notEqual(typed, "0.9");
  });
  await shop.view("gem.obj --model --spheres row.json", async (page) => {
    const open = async (/** @type {string} */ name) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
      await chooser.setFiles(shop.path(name));
    };
    await open("gem.obj");
    await page.getByText("gem.obj can't be opened").waitFor();
    assert.equal(await count(page), 3);
    await open(saved);
    await page.getByText(`Opened ${saved}.`).waitFor();
    assert.equal(await count(page), 2);
  });
});

test("a browser that keeps nothing warns before edits are lost", () =>
  shop.view("gem.obj --model --spheres one.json", async (page) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("full");
      };
    });
    await press(page, "Add");
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    const dialog = await asked;
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
    assert.equal(await count(page), 2);
  }));

test("an undo shows what it changed, and can be redone, by buttons or keys", () =>
  shop.view("gem.obj --model --spheres row.json", async (page) => {
    await choose(page, "2");
    await field(page, "Y").fill("");
    await field(page, "Y").pressSequentially("0.25");
    await choose(page, "0");
    await press(page, "Undo");
    await page.getByText("Undid moving sphere 2.").waitFor();
    assert.deepEqual([await value(page, "Sphere"), await value(page, "Y")], ["2", "0"]);
    await press(page, "Redo");
    assert.equal(await value(page, "Y"), "0.25");
    for (const redo of ["Control+y", "Control+Shift+Z", "Meta+Shift+Z"]) {
      await page.keyboard.press("Control+z");
      assert.equal(await value(page, "Y"), "0");
      await page.keyboard.press(redo);
      assert.equal(await value(page, "Y"), "0.25");
    }
  }));

test("the command after each Save bakes what is shown, with the page's flags", () =>
  shop.view(
    "gem.obj --model --scale 2 --exclude it's* --parts 1 --small-spheres 1",
    async (page) => {
      await choose(page, "0");
      const names = new Set();
      for (const radius of [2.5, 3]) {
        await field(page, "Radius").fill(`${radius}`);
        assert.equal(await page.locator("code").count(), 0);
        const { name, spheres } = await saveAndBake(page);
        names.add(name);
        const [x, y, z] = spheres[0].centre;
        assert.ok(Math.abs(Number(firstX(y, z)) - x - radius) < 0.002);
        assert.deepEqual(shop.jostle("info gem.blob").max, [2, 2, 2]);
      }
      assert.equal(names.size, 2);
    },
  ));

test("a sphere follows the bone that was chosen, among two of one name, into a pose", async () => {
  const arm = JSON.parse(readFileSync("../../ffi-tests/harness/arm.gltf", "utf8"));
  for (const joint of arm.skins[0].joints) arm.nodes[joint].name = "arm";
  shop.write("arm.gltf", JSON.stringify(arm));
  shop.write("arm.json", '{"spheres": [{"centre": [0, 1, 0], "radius": 0.5, "bone": "arm"}]}');
  await shop.view("arm.gltf --model --spheres arm.json", async (page) => {
    await choose(page, "0: arm");
    await field(page, "Bone").selectOption({ index: 2 });
    await saveAndBake(page);
    assert.equal(await value(page, "Bone"), "arm#2");
  });
  // The ray goes along -X at Y = 1 and Z = 5, from X = 9, and the pose takes one bone 5 m along Z.
  const distance = (/** @type {number} */ bone) =>
    execFileSync(process.env.POSED_RAY ?? "", [shop.path("arm.blob"), `${bone}`], {
      encoding: "utf8",
    }).trim();
  assert.deepEqual([distance(0), distance(1)], ["miss", "8.500"]);
});

test("clicks do what they seem to", () =>
  shop.view("gem.obj --model --spheres row.json", async (page) => {
    await choose(page, "0");
    await page.getByRole("button", { name: "Delete" }).dblclick();
    assert.equal(await count(page), 2);
    await press(page, "Undo");

    // A click that went through the arrow would choose what lies behind it.
    await press(page, "From above");
    await choose(page, "1");
    await picture(page);
    for (const nudge of [0, 2]) {
      await drag(page, [45, 0], [45 + nudge, 0]);
      assert.equal(await value(page, "Sphere"), "1");
    }
    assert.ok(Number(await value(page, "X")) > 0);

    // A metre is about 170 pixels. The second click meets a sphere, and misses the mesh.
    await page.mouse.click(...(await pixel(page, 0, -150)));
    await page.mouse.click(...(await pixel(page, -145, 36)));
    assert.equal(await value(page, "Sphere"), "0");
    await press(page, "Add");
    const [x, y, z] = await Promise.all(
      ["X", "Y", "Z"].map(async (axis) => Number(await value(page, axis))),
    );
    assert.ok(Math.hypot(x + 0.7, y, z) < 0.31 && z > 0.1, `${x}, ${y}, ${z}`);
  }));

test("a bad number gets a message, changes nothing and is not saved", () =>
  shop.view("gem.obj --model --spheres one.json", async (page) => {
    let downloads = 0;
    page.on("download", () => downloads++);
    await choose(page, "0");
    await field(page, "Radius").fill("");
    await field(page, "Radius").pressSequentially("0,2");
    await page.getByRole("alert").getByText("Radius needs a decimal point").waitFor();
    await press(page, "Save");
    await page.getByText("Not saved.").waitFor();
    await choose(page, "none");
    const { spheres } = await saveAndBake(page);
    assert.deepEqual([downloads, spheres[0].radius.toFixed(4)], [1, "0.9000"]);
  }));
