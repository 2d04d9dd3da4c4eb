// The game in play. Its module is games/NAME.js, and gives only what differs from a plain game.

/** @type {Game} */
const PLAIN = {
  words: { dn: "DN", plainDie: "", wildDie: "Wild Die", wildCaption: "wild" },
  events: { advantage: "Advantage", complication: "Complication" },
  firstRule: "",
  pools: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
  sheetKinds: ["character", "npc"],
  statBlocks: false,
  counters: [],
  controls: {},
  points: () => null,
  traits: () => [],
  gear: () => [],
  forms: async () => () => ({}),
};

let loaded = { name: "", game: PLAIN };

/** The view is never shown before its game is loaded. */
export const game = () => loaded.game;

/** @param {string} name */
export const isLoaded = (name) => loaded.name === name;

/** @param {string} name A game with no module is a plain one. */
export async function loadGame(name) {
  const module = await import(`./${name}.js`).catch(() => ({ default: {} }));
  loaded = { name, game: { ...PLAIN, ...module.default } };
}
