import { go } from "../link/route.js";
import { RECORDS } from "../records/screens.js";
import { Button, Note } from "../ui/controls.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";

/** @param {string} href */
const loadStyles = (href) =>
  new Promise((onload, onerror) => {
    if (document.querySelector(`link[href="${href}"]`)) return onload(null);
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });

/**
 * Loads a screen from the menu, and puts its title and the way back around it.
 * @param {{screen: MenuEntry, view: View, rest: string}} props
 */
export function Frame({ screen, view, rest }) {
  const [loaded, setLoaded] = useState(/** @type {{default: Function} | "failed" | null} */ (null));
  const title = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const styles = ["/styles/screens.css", ...(RECORDS.includes(screen) ? ["/records/records.css"] : [])];
    Promise.all([screen.load(), ...styles.map(loadStyles)]).then(
      ([module]) => setLoaded(module),
      () => setLoaded("failed"),
    );
    title.current?.focus();
  }, []);

  return html`<main class="screen">
    <div class="screen-head">
      <${Button} icon="back" onClick=${() => go("")}>Table<//>
      <h1 tabindex="-1" ref=${title}>${screen.title}</h1>
    </div>
    ${
      loaded === "failed"
        ? html`<${Note} tone="bad"><p>This screen did not load. Check that the tray is on.</p>
            <${Button} onClick=${() => location.reload()}>Try again<//><//>`
        : loaded && html`<${loaded.default} view=${view} rest=${rest} />`
    }
  </main>`;
}
