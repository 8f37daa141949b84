// Exports designs with the CLI and runs them through OpenTofu.
//
// REFERENCE names a folder with tools/dry-apply, designs/ and sources/. With it, modules are also applied to
// stand-in providers and their resources inspected. Without it they are only validated, and the test is skipped.
import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { parse } from "yaml";
import { targetsOfCli, templatesOf } from "../../scripts/targets.mjs";

export const reference = process.env.REFERENCE;
export const needsReference = { skip: !reference && "needs REFERENCE" };
/** An apply on the AWS provider takes half a minute of CPU, so SAMPLE=1 leaves out those that nearly repeat another. */
export const isSample = Boolean(process.env.SAMPLE);
export const works = (command, ...args) => spawnSync(command, args).status === 0;
export const binary = resolve(process.env.ZONEWRIGHT ?? "target/release/zonewright");

const scratch = mkdtempSync(join(tmpdir(), "zonewright-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
export const newFolder = () => mkdtempSync(join(scratch, "case-"));

export async function run(command, args, options = {}) {
  return (await promisify(execFile)(command, args, { maxBuffer: 1 << 28, ...options })).stdout;
}

export const zonewright = (...args) => run(binary, args);
export const readDesign = (path) => parse(readFileSync(path, "utf8"));

export const targets = targetsOfCli(binary);
const chosen = process.env.TARGETS?.split(",") ?? targets;
for (const target of chosen) if (!targets.includes(target)) throw new Error(`TARGETS names no target: ${target}`);

/** The options for a test of one target, which is skipped where TARGETS leaves that out or `needs` are not met. */
export const forTarget = (target, needs = {}) => ({ skip: chosen.includes(target) ? needs.skip : "not in TARGETS" });

export async function template(target, name) {
  return parse(await zonewright("new", target, ...(name ? ["--template", name] : [])));
}

const REFERENCE_DESIGN = "reference design";

/** A folder's designs for one target, by file name. */
export function designsIn(folder, target) {
  const files = readdirSync(folder).filter((name) => name.startsWith(`${target}-`));
  const all = files.map((file) => [file, readDesign(join(folder, file))]);
  return Object.fromEntries(all.filter(([, design]) => design.target === target));
}

/** Every template, fixture and reference design of a target, by name. */
export async function designsOf(target) {
  const designs = {};
  for (const file of readdirSync(templatesOf(target))) {
    designs[`template ${file}`] = await template(target, file.replace(".json", ""));
  }
  Object.assign(designs, designsIn("tests/designs", target));
  if (reference) designs[REFERENCE_DESIGN] = readDesign(join(reference, "designs", `${target}.yaml`));
  return designs;
}

/** Registers `check(design, t, name)` as a test for each design of a target whose name is `wanted`. */
export async function testDesigns(target, title, { wanted = () => true, ...needs }, check) {
  for (const [name, design] of Object.entries({ [REFERENCE_DESIGN]: undefined, ...(await designsOf(target)) })) {
    const options = forTarget(target, design ? needs : needsReference);
    if (wanted(name)) test(`${target} ${name}: ${title}`, options, (t) => check(design, t, name));
  }
}

/** The last step of a test that takes all of `designsOf` at once. */
export function skipIfReferenceDesignIsMissing(t) {
  if (!reference) t.skip("passed without the reference design, which needs REFERENCE");
}

function saved(design) {
  const file = join(newFolder(), "design.json");
  writeFileSync(file, JSON.stringify(design));
  return file;
}

export async function changesBetween(before, after) {
  return JSON.parse(await zonewright("diff", saved(before), saved(after), "--format", "json")).changes;
}

export async function exportTo(design, format = "hcl", ...flags) {
  const folder = newFolder();
  await zonewright("export", saved(design), "--format", format, "--out", folder, ...flags);
  cpSync("tests/designs/files", folder, { recursive: true });
  return folder;
}

/** The module's resources as applied. Needs REFERENCE, and throws where OpenTofu refuses the module. */
export async function evaluate(folder) {
  // The stand-ins cannot import, so an adopted pool is created like any other.
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true, filter: (path) => !/\/imports\.tf(\.json)?$/.test(path) });
  return JSON.parse(await run(join(reference, "tools/dry-apply"), [copy]));
}

/** What is left of the test `t` without REFERENCE. It fails on an invalid module, and is otherwise skipped. */
export async function validateAndSkip(t, ...folders) {
  for (const cwd of folders) {
    for (const args of [["fmt", "-check", "-diff"], ["init", "-backend=false"], ["validate"]]) {
      await run("tofu", args, { cwd });
    }
  }
  t.skip("valid, but applying it needs REFERENCE");
}

/** What an export has to hold for each group, by id. */
export function designed(design) {
  const row = (group) => ({
    nodes: group.nodes,
    min: group.autoscaling?.min ?? group.nodes,
    max: group.autoscaling?.max ?? group.nodes,
    zones: group.zones.toSorted(),
    machine: group.machine,
    spot: group.spot ?? false,
    disks: [group.boot_disk, ...(group.data_disks ?? [])].map((disk) => `${disk.size_gb} GB ${disk.type}`),
  });
  // A Karpenter pool is no resource.
  const counted = design.groups.filter((group) => !group.karpenter);
  return Object.fromEntries(counted.map((group) => [group.id ?? group.name, row(group)]));
}

/**
 * A target's file in targets/, which each target must have. `readable` prepares applied resources, and `groups` reads
 * the designed rows from them. `rke2Addresses` is for tls-san.mjs, and `takesEffectWhenOmitted` for switching-off.
 */
export async function readerOf(target) {
  return { readable: (resources) => resources, ...(await import(`./targets/${target}.mjs`)) };
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const ofType = (resources, type) => resources.filter((resource) => resource.type === type);
export const valuesAt = (resources, address) => resources.find((resource) => resource.address === address).values;
export const nameOf = (resource) => resource.address.split(".")[1].replace(/\[.*/, "");

export function* strings(value) {
  if (typeof value === "string") yield value;
  else if (value && typeof value === "object") for (const inner of Object.values(value)) yield* strings(inner);
}
