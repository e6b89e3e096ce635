// Writes pages with the `lux` command that LUX names, and opens them from disk in the browser that
// LUX_BROWSER names: chromium, which is the default, or firefox.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
export const SHOWCASE = example("showcase.toml");
export const IS_FIREFOX = process.env.LUX_BROWSER === "firefox";
export const PHONE = { width: 375, height: 667, hasTouch: true };

function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = paths.find(existsSync);
  if (!found) throw new Error(`none of ${names.join(", ")} is on the PATH`);
  return found;
}

function launch() {
  if (IS_FIREFOX)
    return puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram("firefox-esr", "firefox", "firefox.exe"),
    });
  return puppeteer.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome", "chrome.exe"),
    // Chromium's sandbox refuses to start as root.
    args: [
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

export async function startHarness() {
  const browser = await launch();
  const folder = mkdtempSync(join(tmpdir(), "lux-page-"));
  const written = new Map();

  /** Runs the command, and returns its JSON lines. */
  function lux(...args) {
    const run = spawnSync(process.env.LUX, [...args, "--json"], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 1 << 30,
    });
    if (run.status !== 0 && run.status !== 1)
      throw new Error(`lux ${args.join(" ")}: ${run.error ?? run.stderr}`);
    return run.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Tests that give the same arguments share one file. */
  function write(args) {
    const [key, file] = [args.join(" "), join(folder, `${written.size}.html`)];
    if (!written.has(key)) written.set(key, { file, events: lux(...args, "--html", file) });
    return written.get(key);
  }

  return {
    lux,

    file(name, contents) {
      writeFileSync(join(folder, name), contents);
      return join(folder, name);
    },

    /** `problems` gathers console messages, uncaught errors, and every request but the page's own. */
    async open(args, { scheme, ...viewport } = {}) {
      const { file, events } = write(args);
      const page = await browser.newPage();
      await page.setViewport({ width: 1400, height: 900, ...viewport });
      if (scheme === "dark")
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      const [url, problems] = [pathToFileURL(file).href, []];
      page.on("console", (message) => problems.push(message.text()));
      page.on("pageerror", (error) => problems.push(error.stack));
      page.on("request", (request) => {
        if (request.url() !== url && !request.url().startsWith("data:")) problems.push(request.url());
      });
      await page.goto(url);
      return { page, events, file, problems };
    },

    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
