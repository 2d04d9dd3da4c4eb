import { RECORDS } from "./records/screens.js";

/** @type {MenuEntry[]} */
const SCREENS = [
  {
    id: "sheet",
    title: "My sheet",
    about: "Your character, notes and advances",
    gm: false,
    player: true,
    load: () => import("./screens/own_sheet.js"),
  },
  {
    id: "cast",
    title: "Cast",
    about: "Characters, NPCs and vehicles",
    gm: true,
    load: () => import("./screens/cast.js"),
  },
  {
    id: "encounters",
    title: "Encounters",
    about: "Fights prepared ahead",
    gm: true,
    load: () => import("./screens/encounters.js"),
  },
  {
    id: "seats",
    title: "Screens and seats",
    about: "TV, phones and the overlay",
    gm: true,
    load: () => import("./screens/seats.js"),
  },
  {
    id: "campaign",
    title: "Campaign",
    about: "Sessions, games and what to undo",
    gm: true,
    load: () => import("./screens/campaign.js"),
  },
  {
    id: "session",
    title: "End of the session",
    about: "Awards, the recap and advances",
    gm: true,
    load: () => import("./screens/session.js"),
  },
  {
    id: "rules",
    title: "House rules",
    about: "Where your table differs",
    gm: true,
    load: () => import("./screens/rules.js"),
  },
  {
    id: "setup",
    title: "Set-up",
    about: "Teach the tray your dice",
    gm: true,
    load: () => import("./screens/setup.js"),
  },
  {
    id: "health",
    title: "Health",
    about: "Camera, lights and storage",
    gm: false,
    load: () => import("./screens/health.js"),
  },
  ...RECORDS,
];

/**
 * The screens that a seat may open, in the menu's order.
 * @param {View["seat"]["role"]} role
 */
export const screensFor = (role) =>
  SCREENS.filter((screen) => (role === "gm" || !screen.gm) && (role === "player" || !screen.player));
