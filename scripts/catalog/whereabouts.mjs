// Where a region is, in words that are the same in every catalogue, so that a design can move to the nearest one.

/** @type {Record<string, RegExp>} By how a region's id starts. */
const PARTS = {
  africa: /^(af|africa)-/,
  "asia-pacific": /^(ap|asia|australia|cn)-/,
  europe: /^(eu|europe|ru|tr)-/,
  "middle-east": /^(il|me)-/,
  "north-america": /^(ca|la-north|mx|northamerica)-/,
  "south-america": /^(la-south|sa|southamerica)-/,
  // Apart from its neighbours, so that a design stays in the country.
  "united-states": /^us-/,
};

/** @type {Record<string, string>} Regions whose place another cloud calls by another name. */
const PLACES = {
  "ap-east-2": "taiwan",
  "ap-southeast-7": "bangkok",
  "ca-central-1": "montreal",
  "eu-south-2": "madrid",
  "me-west-1": "dammam",
  "mx-central-1": "mexico",
  "sa-west-1": "santiago",
  "us-east-1": "northern virginia",
  "us-east-2": "columbus",
};

/** @type {Record<string, string>} Azure's ids start with no part of the world. Each entry is an id, then its place. */
const AZURE = {
  africa: "southafricanorth=johannesburg, southafricawest=cape town",
  "asia-pacific":
    "australiacentral, australiacentral2, australiaeast=sydney, australiasoutheast=melbourne, centralindia, " +
    "eastasia=hong kong, indonesiacentral=jakarta, japaneast=tokyo, japanwest=osaka, jioindiacentral, jioindiawest, " +
    "koreacentral=seoul, koreasouth, malaysiawest=malaysia, newzealandnorth=new zealand, southeastasia=singapore, " +
    "southindia, westindia=mumbai",
  europe:
    "austriaeast, belgiumcentral=belgium, denmarkeast, francecentral=paris, francesouth, germanynorth=berlin, " +
    "germanywestcentral=frankfurt, italynorth=milan, northeurope=ireland, norwayeast, norwaywest, " +
    "polandcentral=warsaw, spaincentral=madrid, swedencentral=stockholm, switzerlandnorth=zurich, switzerlandwest, " +
    "uksouth=london, ukwest, westeurope=netherlands",
  "middle-east": "israelcentral=tel aviv, qatarcentral=doha, uaecentral, uaenorth=uae",
  "north-america": "canadacentral=toronto, canadaeast, mexicocentral=mexico",
  "south-america": "brazilsouth=sao paulo, brazilsoutheast, chilecentral=santiago",
  "united-states":
    "centralus=iowa, eastus=northern virginia, eastus2, northcentralus, southcentralus, westcentralus, " +
    "westus=n. california, westus2, westus3",
};

const OF_AZURE = new Map(
  Object.entries(AZURE).flatMap(([part, entries]) =>
    entries.split(", ").map((entry) => {
      const [id, place = id] = entry.split("=");
      return [id, [part, place]];
    }),
  ),
);

/**
 * @param {{id: string, place: string}} region
 * @returns {string[]} its part of the world, then its place; nothing where the part is unknown
 */
export function whereabouts({ id, place }) {
  const part = Object.keys(PARTS).find((name) => PARTS[name].test(id));
  const plain = place.normalize("NFD").replace(/\p{Mark}/gu, "");
  return part ? [part, PLACES[id] ?? plain.toLowerCase()] : (OF_AZURE.get(id) ?? []);
}
