// A scratch folder, the jostle program, and a browser to open its pages in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** WebGL in software, and none of the browser's own traffic. */
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, "install Chromium, or give its path in CHROMIUM");
  return found;
}

export class Workshop {
  static async open() {
    assert.ok(process.env.JOSTLE, "give the path of the jostle program in JOSTLE");
    const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
    return new Workshop(resolve(process.env.JOSTLE), browser);
  }

  /** @param {string} program @param {import("playwright-core").Browser} browser */
  constructor(program, browser) {
    this.program = program;
    this.browser = browser;
    this.folder = mkdtempSync(join(tmpdir(), "jostle-viewer-"));
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Runs a command, and gives its JSON. @param {string} line */
  jostle(line) {
    const words = [...line.split(" "), "--json"];
    return JSON.parse(
      execFileSync(this.program, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" }),
    );
  }

  /** Runs a command that starts with `jostle`, as a shell reads it. @param {string} line */
  shell(line) {
    const script = `jostle() { "$0" "$@"; }; ${line}`;
    execFileSync("sh", ["-c", script, this.program], { cwd: this.folder, stdio: "pipe" });
  }

  /**
   * Opens the page that `jostle view` writes, offline. It must ask for nothing and raise no error.
   * @param {string} flags
   * @param {(page: import("playwright-core").Page) => Promise<void>} use
   */
  async view(flags, use, viewport = { width: 1000, height: 600 }) {
    this.jostle(`view -o page.html ${flags}`);
    const address = pathToFileURL(this.path("page.html")).href;
    const page = await this.browser.newPage({ viewport, offline: true });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${error}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== address && faults.push(request.url()));
    try {
      await page.goto(address);
      await use(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  }
}
