// Real dice that a player throws away from the tray, where the GM allows it.
import { attempt, tap } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { DiceEntry } from "../play/dice_entry.js";
import { showRoll } from "../play/focus.js";
import { Chip, FileButton } from "../ui/controls.js";
import { html, useState } from "../ui/preact.js";

// The reader gains nothing from more, and the tray takes at most 2 MB from a player.
const LONGEST_SIDE_PX = 1600;
const JPEG_QUALITY = 0.85;

/**
 * A file that this browser cannot decode goes as it is, and the tray says what it makes of it.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.width * scale);
    canvas.height = Math.round(image.height * scale);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((done) =>
      canvas.toBlob((jpeg) => done(jpeg ?? file), "image/jpeg", JPEG_QUALITY),
    );
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * A player's button that sends a photo of their dice, shrunk on the phone first.
 * @param {{roll?: Roll, then?: () => void}} props With no `roll`, the tray finds one of the player's.
 */
export function OwnPhoto({ roll, then }) {
  /** @param {File} file */
  async function send(file) {
    toast("Reading the photo…");
    const joined = await attempt("POST", roll ? `/photos?roll=${roll.id}` : "/photos", await shrunk(file));
    if (!joined) return;
    toast("");
    showRoll(joined.id);
    then?.();
  }
  return html`<${FileButton} accept="image/*" icon="camera" onFile=${send}>Photo of my dice<//>`;
}

/**
 * With several rolls waiting for the player, it asks which the dice are for.
 * @param {{view: View, first?: Roll, onClose: () => void}} props
 */
export function OwnKeypad({ view: { awaited }, first, onClose }) {
  const [picked, pick] = useState(first?.id);
  const roll = awaited.find((each) => each.id === picked);
  /** @param {object} dice */
  async function send(dice) {
    // Even if that roll has stopped waiting meanwhile: the tray then says so, rather than guess.
    const done = await tap({ do: "throw", ...dice, roll: picked ?? null });
    if (!done) return;
    showRoll(done.roll.id);
    onClose();
  }
  const which =
    awaited.some((each) => each !== roll) &&
    html`<div class="row" role="group" aria-label="The dice are for">
      ${awaited.map((each) => html`<${Chip} on=${each === roll} onClick=${() => pick(each.id)}>${each.title} <small>${each.code}</small><//>`)}
    </div>`;
  return html`<${DiceEntry} title=${roll?.need?.prompt ?? "Type your dice"} wanted=${roll?.need?.dice}
    above=${which} onDice=${send} onClose=${onClose}>
    <${OwnPhoto} roll=${roll} then=${onClose} />
  <//>`;
}
