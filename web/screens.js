import { RECORDS } from "./records/screens.js";

/** @type {MenuEntry[]} */
export const SCREENS = [
  {
    id: "cast",
    title: "Cast",
    about: "Characters, NPCs and vehicles",
    gm: true,
    load: () => import("./screens/cast.js"),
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
