import { spaced } from "../ui/words.js";

/** @type {Partial<Game>} */
export default {
  sheetKinds: ["character", "npc", "vehicle"],
  counters: [
    { field: "surge", name: "Surge", label: "Surge Count" },
    { field: "gap", name: "Gap", label: "Gap in a chase, metres", unit: "m", ending: "End the chase" },
  ],
  points: ({ kind }) =>
    kind === "character" ? { field: "hero_points", name: "Hero Points", icon: "star" } : null,
  traits: ({ codes }) => Object.entries(codes ?? {}).map(([name, code]) => [spaced(name), code]),
  gear: ({ weapons, modifiers }) => [...weapons, ...modifiers].map((each) => each.name),
  forms: async () => (await import("./carbon-grey/forms.js")).forms,
};
