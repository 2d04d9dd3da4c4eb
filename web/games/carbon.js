import { Tracks } from "./carbon/tracks.js";

/** @type {Partial<Game>} */
export default {
  words: { dn: "floor", plainDie: "Success die", wildDie: "degree die", wildCaption: "degree" },
  pools: [2],
  controls: { points: Tracks },
  points: () => ({ field: "life", name: "Life points", icon: "heart" }),
  traits: ({ talents, statuses }) => Object.entries({ ...talents, ...statuses }),
  gear: ({ catalysts }) => catalysts.map((each) => each.name),
  forms: async () => (await import("./carbon/sheet.js")).forms,
};
