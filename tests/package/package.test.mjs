// Uses what `make package` built, and the repository itself, as somebody without this checkout would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "@playwright/test";

import config from "../../playwright.config.mjs";
import { targetsOfCli, targetsOfSite } from "../../scripts/targets.mjs";

const [, version] = readFileSync("Cargo.toml", "utf8").match(/^version = "(.*)"$/m);

// A Git hook that runs the tests sets variables that would point Git back at this repository.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function newFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "zonewright-package-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function unpack(t, name) {
  const folder = newFolder(t);
  run(folder, "tar", "-xzf", resolve("target/package", name));
  return folder;
}

/** Installs the CLI, deletes its source, and then checks and exports a design of each target. */
function installAndUse(t, source, ...from) {
  const home = newFolder(t);
  // A debug build in the checkout's target folder finds its dependencies compiled already.
  run(home, "cargo", "install", "--debug", "--locked", "--root", home, "--target-dir", resolve("target"), ...from);
  rmSync(source, { recursive: true });
  const zonewright = (...args) => run(home, join(home, "bin/zonewright"), ...args);
  assert.equal(zonewright("--version"), `zonewright ${version}\n`);
  for (const target of targetsOfCli(join(home, "bin/zonewright"))) {
    writeFileSync(join(home, "shop.yaml"), zonewright("new", target));
    assert.deepEqual(
      JSON.parse(zonewright("check", "shop.yaml", "--format", "json")).findings.filter((f) => f.severity !== "note"),
      [],
    );
    zonewright("export", "shop.yaml", "--out", target);
    assert.match(readFileSync(join(home, target, "groups.tf"), "utf8"), /^resource ".*" "web/m);
  }
}

test("the unpacked crate installs", (t) => {
  const folder = unpack(t, `zonewright-${version}.crate`);
  installAndUse(t, folder, "--path", join(folder, `zonewright-${version}`));
});

test("a Git URL installs", (t) => {
  // A repository of its own, so that edits count before they are committed and a shallow checkout will do.
  const folder = newFolder(t);
  const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  files.filter(existsSync).forEach((file) => cpSync(file, join(folder, file)));
  run(folder, "git", "init");
  run(folder, "git", "add", ".");
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  run(folder, "git", ...identity, "commit", "--no-verify", "--message", "Release");
  installAndUse(t, folder, "--git", pathToFileURL(folder).href, "zonewright");
});

test("the site's archive works from a plain static server", { timeout: 300_000 }, async (t) => {
  const name = `zonewright-site-${version}`;
  const cwd = unpack(t, `${name}.tar.gz`);
  const serving = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  const server = spawn("python3", serving, { cwd, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [, port] = String(await once(server.stdout, "data")).match(/port (\d+)/);
  const browser = await chromium.launch(config.use.launchOptions);
  t.after(() => browser.close());

  for (const target of targetsOfSite(join(cwd, name))) {
    const page = await browser.newPage({ viewport: config.use.viewport });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("response", (response) => response.status() >= 400 && problems.push(response.url()));
    const { hash } = new URL(readFileSync(`tests/released/format-1-release-0.3/${target}/link.txt`, "utf8"));
    await page.goto(`http://127.0.0.1:${port}/${name}/${hash}`);
    const canvas = page.getByRole("region", { name: "Canvas", exact: true });
    const { groups } = JSON.parse(readFileSync(`tests/released/format-1-release-0.3/${target}/design.json`, "utf8"));
    await canvas.getByRole("group", { name: groups[0].name, exact: true }).waitFor();
    assert.deepEqual(problems, [], target);
    await page.close();
  }
});
