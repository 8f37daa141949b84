import { AS_OF, bits, byName, known, nonZero, table, words } from "./tables.mjs";

const BOOT_DISKS = ["pd-balanced", "pd-ssd", "pd-standard", "hyperdisk-balanced"];

/**
 * Whether a zone's list of families covers a machine type.
 * @param {string[]} families
 * @param {Record<string, string>} machine
 * @returns {boolean}
 */
function covers(families, { name, family }) {
  if (name.startsWith("a4x-maxgpu-")) return families.includes("a4x-max");
  if (family === "z3" && name.endsWith("-metal") && families.includes("z3-metal")) return true;
  if (family === "n1" && families.includes("n1-gpu-only")) return true;
  return families.includes(family === "f1" || family === "g1" ? "n1" : family);
}

/**
 * @param {string} source
 * @returns {import("./tables.mjs").Catalogue}
 */
export function gcp(source) {
  const machines = table(source, "gcp-machines.csv");
  const offerings = table(source, "gcp-offerings.csv");
  const diskPrices = table(source, "gcp-disk-prices.csv");
  const prices = new Map(table(source, "gcp-prices.csv").map((row) => [`${row.region}/${row.name}`, row]));

  const offers = table(source, "gcp-region-machines.csv").map(({ region, machines: listed }) => {
    const zones = offerings.filter((row) => row.region === region);
    const sold = new Set(words(listed));
    const rows = machines
      .filter(({ name }) => sold.has(name) || sold.has(`${name.split("-")[0]}-*`))
      .map((machine) => {
        const price = prices.get(`${region}/${machine.name}`);
        const offer = {
          zones: bits(zones, (zone) => covers(words(zone.families), machine)),
          hour: known(price?.on_demand_usd_hour),
          spot_hour: known(price?.spot_usd_hour),
          month: known(price?.on_demand_usd_month),
        };
        return [machine.name, offer];
      });
    const gpus = [...new Set(zones.flatMap((zone) => words(zone.n1_gpus)))].sort();
    const rates = diskPrices
      .filter((row) => row.region === region)
      .flatMap((row) => [
        [`disk/${row.type}/gb_month`, known(row.usd_gib_month)],
        [`disk/${row.type}/spot_gb_month`, known(row.spot_usd_gib_month)],
        [`disk/${row.type}/iops_month`, known(row.usd_iops_month)],
        [`disk/${row.type}/mibps_month`, known(row.usd_mibps_month)],
      ]);
    const file = {
      prices_as_of: "2026-07-30",
      zones: zones.map((zone) => zone.zone),
      machines: Object.fromEntries(rows),
      gpus: Object.fromEntries(gpus.map((gpu) => [gpu, bits(zones, (zone) => words(zone.n1_gpus).includes(gpu))])),
      rates: { ...Object.fromEntries(rates), cluster_hour: 0.1, extended_cluster_hour: 0.6 },
    };
    return [region, file];
  });

  const index = {
    as_of: AS_OF,
    sources: [
      "Machine types (2026-07-01), regions' machines (2026-08-17) and prices (2026-07-30): Cyclenerd/google-cloud-pricing-cost-calculator, Apache-2.0",
      "Zones, GPUs by zone, disk support and release schedule (October 2026): Google Cloud documentation, CC BY 4.0; the zone table is model-transcribed",
      "Five A3 and A4 GPU counts: SpareCores/sc-data-dumps, CC BY-SA 4.0",
    ],
    currency: "USD",
    hours_per_month: 730,
    regions: table(source, "gcp-regions.csv").map((row) => ({
      id: row.region,
      place: row.location,
      zones: words(row.zones),
    })),
    versions: [
      { minor: 37, supported_until: "2027", extended_until: "2028" },
      { minor: 36, supported_until: "2027-08-09", extended_until: "2028-06-09" },
      { minor: 35, supported_until: "2027-04-11", extended_until: "2028-02-11" },
      { minor: 34, supported_until: "2027-01-25", extended_until: "2027-11-25" },
      { minor: 33, supported_until: "2026-08-12", extended_until: "2027-06-12" },
      { minor: 32, supported_until: "2026-04-27", extended_until: "2027-02-11" },
    ],
    machines: machines
      .map((row) => ({
        name: row.name,
        vcpu: Number(row.vcpu),
        memory_mib: Math.round(Number(row.memory_gib) * 1024),
        arm: row.arch === "arm64" || undefined,
        gpus: nonZero(row.gpus),
        gpu_type: row.gpu_type || undefined,
        local_ssd_gb: nonZero(row.bundled_local_ssd_gib),
        shared_core: row.shared_core === "1" || undefined,
        deprecated: row.deprecated === "1" || undefined,
      }))
      .sort(byName),
    disks: BOOT_DISKS.map((id) => ({
      id,
      max_gb: 65536,
      ...(id === "hyperdisk-balanced" && { iops: [3000, 160000], throughput_mibps: [140, 2400] }),
    })),
    boot_disks: Object.fromEntries(
      table(source, "gcp-disk-support.csv").map((row) => [row.name_prefix, BOOT_DISKS.filter((id) => row[id] === "1")]),
    ),
  };
  return { index, offers: Object.fromEntries(offers) };
}
