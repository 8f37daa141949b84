import { AS_OF, byName, table } from "./tables.mjs";

const HUAWEI_REGIONS = [
  "cn-north-4",
  "af-south-1",
  "ap-southeast-1",
  "ap-southeast-2",
  "ap-southeast-3",
  "ap-southeast-4",
  "cn-east-3",
  "cn-south-1",
  "la-north-2",
  "la-south-2",
  "me-east-1",
  "sa-brazil-1",
  "tr-west-1",
];

/** What follows the region's name in each known zone. @type {Record<string, string[]>} */
const ZONES = {
  "eu-de": ["-01", "-02", "-03"],
  "eu-nl": ["-01", "-02", "-03"],
  "cn-north-4": ["a", "b", "c", "g"],
  "eu-west-0": ["a", "b", "c"],
};

/**
 * @param {string} cloud
 * @param {string} place
 * @param {string[]} ids
 * @returns {import("./tables.mjs").Region[]}
 */
function regions(cloud, place, ids) {
  return ids.map((id) => ({
    id,
    place,
    zones: (ZONES[id] ?? []).map((suffix) => id + suffix),
    options: { cloud },
    more_zones: cloud === "huaweicloud" || !(id in ZONES) || undefined,
    more_machines: cloud !== "opentelekomcloud" || undefined,
  }));
}

/**
 * @param {Record<string, string>} row
 * @returns {{name: string} & Record<string, unknown>}
 */
function flavor(row) {
  const [count, type] = row.gpus.split(" x ");
  return {
    name: row.flavor,
    vcpu: Number(row.vcpu),
    memory_mib: Number(row.ram_gib) * 1024,
    gpus: Number(count) || undefined,
    gpu_type: type?.replace(/^NVIDIA[ -]/, ""),
  };
}

/**
 * No prices are known, nor which zone sells which flavor, so there are no offers.
 * @param {string} source
 * @returns {import("./tables.mjs").Catalogue}
 */
export function cce(source) {
  const index = {
    as_of: AS_OF,
    sources: [
      "Flavors (2026-07-02), versions and disk types (2026-04-16) and zones: Open Telekom Cloud's documentation, opentelekomcloud-docs",
      "Regions and zones of Huawei Cloud and Flexible Engine: examples in their Terraform providers, so not whole",
      "No prices are known, nor those two clouds' own flavors and versions",
    ],
    currency: "EUR",
    hours_per_month: 730,
    regions: [
      ...regions("opentelekomcloud", "Open Telekom Cloud", ["eu-de", "eu-nl", "eu-ch2"]),
      ...regions("huaweicloud", "Huawei Cloud", HUAWEI_REGIONS),
      ...regions("flexibleengine", "Flexible Engine (retired)", ["eu-west-0", "eu-west-1"]),
    ],
    versions: [
      { minor: 33, supported_until: "2028-03" },
      { minor: 32, supported_until: "2027-10" },
      { minor: 31, supported_until: "2027-06" },
      { minor: 30, supported_until: "2026-11" },
      { minor: 29, supported_until: "2026-06" },
    ],
    machines: table(source, "otc-ecs-flavors.csv").map(flavor).sort(byName),
    disks: ["SSD", "GPSSD", "SAS", "ESSD", "SATA"].map((id) => ({ id })),
  };
  return { index, offers: {} };
}
