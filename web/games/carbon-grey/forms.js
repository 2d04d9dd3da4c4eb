import { Abilities } from "./abilities.js";
import { Condition } from "./condition.js";
import { Gear, Weapons } from "./gear.js";
import { Skills } from "./skills.js";
import { Vehicle } from "./vehicle.js";

/** @type {Forms} */
export const forms = ({ kind }, gm) =>
  kind === "vehicle" ? { Vehicle, Weapons } : { Skills, Abilities, Gear, ...(gm ? { Condition } : {}) };
