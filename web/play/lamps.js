import { Icon } from "../ui/icons.js";
import { html, useEffect, useRef } from "../ui/preact.js";
import { capital, classes } from "../ui/words.js";

const BEAT_MS = 200;

/**
 * One LED, as read back from its pin, blinking in the LED's own rhythm.
 * @param {{led: Schema<"LedState">}} props
 */
export function Lamp({ led }) {
  const glow = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!led.on || !led.pattern.includes(".") || matchMedia("(prefers-reduced-motion: reduce)").matches)
      return;
    const beats = [...led.pattern, "#"].map((beat) => ({
      opacity: beat === "#" ? 1 : 0.45,
      easing: "step-end",
    }));
    const blinking = glow.current?.animate(beats, {
      duration: led.pattern.length * BEAT_MS,
      iterations: Infinity,
    });
    return () => blinking?.cancel();
  }, [led.on, led.pattern]);
  const name = `${capital(led.name)} light ${led.on ? "on" : "off"}`;
  return html`<span class=${classes("lamp", led.name, led.on && "on")} role="img" aria-label=${name} title=${name} ref=${glow}>
    <${Icon} name=${led.name} />
  </span>`;
}
