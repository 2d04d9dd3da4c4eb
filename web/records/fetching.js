// Fetching the campaign's record, and keeping it current.
import { useFetched } from "../link/api.js";
import { day } from "../ui/words.js";

/**
 * A query string from these fields.
 * @param {Record<string, unknown>} fields Those that are null are left out.
 */
export const query = (fields) =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([key, value]) => (value === null ? [] : [[key, `${value}`]])),
  );

/**
 * Fetched again whenever the game changes. The log also tells the GM of changes to old rolls.
 * @param {string} path
 * @param {View} view
 * @param {...unknown} causes
 */
export const useRecord = (path, view, ...causes) =>
  useFetched(path, view.rolls, view.log, view.sheets, view.campaign.id, ...causes);

/**
 * The sessions that have a roll, as options for a Select.
 * @param {View} view
 */
export function useSessions(view) {
  /** @type {Schema<"Session">[]} */
  const sessions = useRecord("/history/sessions", view).data?.sessions ?? [];
  return sessions.map(({ number, began }) => ({
    value: number,
    label: `${number}: ${day(began)}`,
    day: day(began),
  }));
}
