import { AS_OF, bits, byName, known, nonZero, table, words } from "./tables.mjs";

/** The dialect's `no_zone`. */
const NONZONAL = "nonzonal";

/**
 * The largest ephemeral OS disk: the cache, the temporary disk or the NVMe disks hold it. Sizes from v5 on have no
 * cache to speak of, so a missing one counts as none for those only.
 * @param {Record<string, string>} row
 * @returns {{local_ssd_gb?: number, local_ssd_in_doubt?: boolean}}
 */
function ephemeralRoom(row) {
  if (row.ephemeral_os !== "1") return {};
  const sizes = [row.cache_gib, row.temp_disk_gib, row.nvme_gib].map(known);
  const isOld = Number(/_v(\d+)/.exec(row.name)?.[1] ?? 1) < 5;
  const largest = Math.floor(Math.max(...sizes.map((size) => size ?? 0)));
  const inDoubt = largest === 0 || sizes[1] === undefined || (isOld && sizes[0] === undefined);
  return { local_ssd_gb: largest || undefined, local_ssd_in_doubt: inDoubt || undefined };
}

/**
 * @param {string} source
 * @returns {import("./tables.mjs").Catalogue}
 */
export function azure(source) {
  const machines = table(source, "azure-machines.csv");
  const offerings = table(source, "azure-offerings.csv");
  const diskPrices = table(source, "azure-disk-prices.csv");
  const prices = new Map(table(source, "azure-prices.csv").map((row) => [`${row.region}/${row.name}`, row]));
  const listed = table(source, "azure-regions.csv");
  /** @type {(cell: string) => string[]} */
  const zonesIn = (cell) => (cell === "none" ? [NONZONAL] : words(cell));

  const offers = listed
    .filter((row) => row.has_offerings === "1")
    .map(({ region, zones: cell }) => {
      const zones = zonesIn(cell);
      const sets = offerings
        .filter((row) => row.region === region)
        .map((row) => ({ zones: zonesIn(row.zones), sold: new Set(words(row.machines)) }));
      const rows = machines.flatMap(({ name, family }) => {
        const set = sets.find(({ sold }) => sold.has(name)) ?? sets.find(({ sold }) => sold.has(`${family}.*`));
        const price = prices.get(`${region}/${name}`);
        if (!set) return [];
        const offer = {
          zones: bits(zones, (zone) => set.zones.includes(zone)),
          hour: known(price?.on_demand_usd_hour),
          spot_hour: known(price?.spot_usd_hour),
        };
        return [[name, offer]];
      });
      const disks = diskPrices
        .filter((row) => row.region === region && row.type !== "Standard_LRS")
        .map((row) => [`disk/${row.type}/${row.max_gib}_month`, known(row.usd_month)]);
      const file = {
        prices_as_of: "2026-08",
        zones,
        zones_are_ids: true,
        machines: Object.fromEntries(rows),
        rates: { ...Object.fromEntries(disks), free_tier_hour: 0, standard_tier_hour: 0.1, premium_tier_hour: 0.6 },
      };
      return [region, file];
    });

  const index = {
    as_of: AS_OF,
    sources: [
      "VM sizes, their zones and prices (2026-08-01): DarrenJohns/djtools-azure-vm-sku-locator, MIT",
      "Disk prices, and VM prices in five European regions (2026-08-22): andy-diericks/azure-pricing-radar, MIT",
      "Corrected prices (2026-06-18) and cache sizes: Azure/karpenter-provider-azure, Apache-2.0, and Azure/skewer, MIT",
      "GPU counts and local disk sizes (2026-01-31): Spare Cores, https://github.com/SpareCores/sc-data-dumps, CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/. Converted to GiB and merged with cache sizes; the result is under the same licence",
      "Regions: Azure/terraform-azurerm-avm-utl-regions, MIT",
      "Versions: the AKS documentation, August 2026. The tiers' prices are second-hand, from February 2026",
    ],
    currency: "USD",
    hours_per_month: 730,
    regions: listed.map((row) => ({ id: row.region, place: row.location, zones: zonesIn(row.zones) })),
    versions: [
      { minor: 37, supported_until: "2027-10", extended_until: "2028-10" },
      { minor: 36, supported_until: "2027-06", extended_until: "2028-06" },
      { minor: 35, supported_until: "2027-03", extended_until: "2028-03" },
      { minor: 34, supported_until: "2026-11", extended_until: "2027-11" },
      { minor: 33, supported_until: "2026-07", extended_until: "2027-07" },
      { minor: 32, supported_until: "2026-03", extended_until: "2027-03" },
    ],
    machines: machines
      // Without its GPU count, such a size would pass for one that has none.
      .filter((row) => row.gpus !== "")
      .map((row) => ({
        name: row.name,
        vcpu: Number(row.vcpu),
        memory_mib: Math.round(Number(row.memory_gib) * 1024),
        arm: row.arch === "arm64" || undefined,
        gpus: nonZero(row.gpus),
        gpu_type: row.gpu_model || undefined,
        ...ephemeralRoom(row),
        shared_core: row.burstable === "1" || undefined,
        no_premium_disks: row.premium_io !== "1" || undefined,
      }))
      .sort(byName),
    disks: ["Managed", "Ephemeral"].map((id) => ({ id, min_gb: 30, max_gb: 2048 })),
  };
  return { index, offers: Object.fromEntries(offers) };
}
