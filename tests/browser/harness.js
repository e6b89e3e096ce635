// Writes pages with the `lux` command that LUX names, and opens them from disk in Chromium.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SHOWCASE = fileURLToPath(new URL("../../examples/showcase.toml", import.meta.url));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = paths.find(existsSync);
  if (!found) throw new Error(`none of ${names.join(", ")} is on the PATH`);
  return found;
}

export async function startHarness() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
  const folder = mkdtempSync(join(tmpdir(), "lux-page-"));
  let pages = 0;

  /** Runs the command, and returns its JSON lines. */
  function lux(...args) {
    const run = spawnSync(process.env.LUX, [...args, "--json"], { encoding: "utf8", maxBuffer: 1 << 30 });
    if (run.status !== 0 && run.status !== 1)
      throw new Error(`lux ${args.join(" ")}: ${run.error ?? run.stderr}`);
    return run.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  return {
    lux,

    scenario(name, text) {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    },

    /** `problems` gathers console messages, uncaught errors, and every request but the page's own. */
    async open(args, options = {}) {
      const file = join(folder, `${pages++}.html`);
      const events = lux(...args, "--html", file);
      const page = await browser.newPage({
        viewport: { width: 1400, height: 900 },
        offline: true,
        ...options,
      });
      const [url, problems] = [pathToFileURL(file).href, []];
      page.on("console", (message) => problems.push(message.text()));
      page.on("pageerror", (error) => problems.push(error.stack));
      page.on("request", (request) => request.url() !== url && problems.push(request.url()));
      await page.goto(url);
      return { page, events, file, problems };
    },

    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
