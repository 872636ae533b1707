// Using a page as a person would, and looking at it.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page @param {string} name */
export const field = (page, name) => page.getByLabel(name, { exact: true });
/** @param {Page} page @param {string} name */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The canvas's pixels, once it has been drawn. @param {Page} page */
export function picture(page) {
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
export async function pixel(page, right = 0, below = 0) {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  return /** @type {const} */ ([box.x + box.width / 2 + right, box.y + box.height / 2 + below]);
}

/** Clicks, and gives the facts that are shown. @param {Page} page */
export async function pick(page, right = 0, below = 0) {
  await page.mouse.click(...(await pixel(page, right, below)));
  const values = await page.locator("#picked dd").allTextContents();
  const names = await page.locator("#picked dt").allTextContents();
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

/** Each layer must draw something of its own, and leave nothing. @param {Page} page @param {string[]} names */
export async function switchEach(page, names) {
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

/** The colour at a pixel from the canvas's middle, such as "#ff4d4d". @param {Page} page */
export async function colourAt(page, right = 0, below = 0) {
  await picture(page);
  return page.locator("canvas").evaluate(
    /** @param {HTMLCanvasElement} canvas @param {number[]} offset @returns {Promise<string>} */
    (canvas, [x, y]) =>
      new Promise((resolve) => {
        document.getElementById("panel")?.click();
        requestAnimationFrame(() => {
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy?.drawImage(
            canvas,
            -Math.floor(canvas.width / 2 + x),
            -Math.floor(canvas.height / 2 + y),
          );
          const parts = [...(copy?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
          resolve(`#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`);
        });
      }),
    [right, below],
  );
}

/** Drags from one pixel to another, each from the canvas's middle. @param {Page} page @param {number[]} from @param {number[]} to */
export async function drag(page, from, to) {
  await page.mouse.move(...(await pixel(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, ...to)), { steps: 3 });
  await page.mouse.up();
}
