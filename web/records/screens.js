/** @type {MenuEntry[]} */
export const RECORDS = [
  {
    id: "history",
    title: "History",
    about: "Every roll, with its photo",
    gm: false,
    load: () => import("./history.js"),
  },
  {
    id: "recap",
    title: "Recap",
    about: "Who was lucky tonight",
    gm: false,
    load: () => import("./recap.js"),
  },
  {
    id: "fairness",
    title: "Fairness",
    about: "Do the dice fall evenly?",
    gm: false,
    load: () => import("./fairness.js"),
  },
  {
    id: "bridges",
    title: "Discord and MQTT",
    about: "Rolls for friends and room lights",
    gm: true,
    load: () => import("./bridges.js"),
  },
  {
    id: "backup",
    title: "Backup",
    about: "Save or restore everything",
    gm: true,
    load: () => import("./backup.js"),
  },
];
