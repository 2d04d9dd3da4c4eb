import { ask, attempt } from "../link/api.js";
import { AskFirst } from "../ui/confirm.js";
import { Button, Note, Panel } from "../ui/controls.js";
import { Switch } from "../ui/fields.js";
import { html, useState } from "../ui/preact.js";

const STATES = {
  off: ["", "Off"],
  ready: ["info", "On"],
  working: ["good", "Working"],
  failing: ["warn", "Not getting through"],
  stopped: ["bad", "Stopped"],
};
const TESTS = { sending: "Sending a test…", arrived: "The test arrived.", failed: "The test failed." };

/** @param {{view: View}} props */
export default function Bridges({ view: { bridges } }) {
  return (
    bridges &&
    html`${bridges.problem && html`<${Note} tone="bad">${bridges.problem}<//>`}
    <div class="pair"><${Discord} ...${bridges.discord} /><${Mqtt} ...${bridges.mqtt} /></div>`
  );
}

/** @param {Schema<"DiscordState">} props */
function Discord({ progress, on, webhook, photos }) {
  const set = (/** @type {object} */ change) => attempt("PUT", "/bridges/discord", { on, photos, ...change });
  return html`<${Panel} title="Discord" about="Posts each public roll to a channel, and edits it when it changes.">
    <${Standing} progress=${progress} />
    ${
      webhook &&
      html`<${Switch} label="Post rolls" on=${on} onCommit=${(/** @type {boolean} */ on) => set({ on })} />
        <${Switch} label="With photos" on=${photos} onCommit=${(/** @type {boolean} */ photos) => set({ photos })} />`
    }
    <${Form} name="discord" known=${!!webhook} on=${on} body=${(/** @type {Typed} */ { url }) => ({ url, photos })}>
      <${Input} name="url" label="Webhook URL" required=${!webhook}
        placeholder=${webhook ? `Saved: the one numbered …${webhook.slice(-4)}` : ""}
        hint="In the channel’s settings: Integrations, Webhooks, Copy Webhook URL. It is never shown again." />
    <//>
  <//>`;
}

/** @param {Schema<"MqttState">} props */
function Mqtt({ progress, settings, has_password, topic }) {
  const set = (/** @type {object} */ change) => attempt("PUT", "/bridges/mqtt", { ...settings, ...change });
  const { host, port, tls, user, name, on, discovery } = settings;
  const address = host && `${tls ? "mqtts" : "mqtt"}://${host.includes(":") ? `[${host}]` : host}:${port}`;
  const body = (/** @type {Typed} */ typed) => ({ ...typed, password: typed.password || null, discovery });
  return html`<${Panel} title="MQTT" about="Publishes each public roll, so that room lights can follow an Advantage.">
    <${Standing} progress=${progress} />
    ${
      host &&
      html`<${Switch} label="Publish rolls" hint="To ${topic}/roll" on=${on} onCommit=${(/** @type {boolean} */ on) => set({ on })} />
        <${Switch} label="Appear in Home Assistant" on=${discovery}
          onCommit=${(/** @type {boolean} */ discovery) => set({ discovery })} />`
    }
    <${Form} key="${address} ${user} ${name}" name="mqtt" known=${!!host} on=${on} body=${body}>
      <${Input} name="host" label="Broker" required defaultValue=${address}
        hint="Such as homeassistant.local, or mqtts://192.168.1.20:8883 for TLS." />
      <div class="halves">
        <${Input} name="user" label="User" defaultValue=${user} />
        <${Input} name="password" label="Password" type="password" autocomplete="new-password"
          placeholder=${has_password ? "Saved" : ""} />
      </div>
      <${Input} name="name" label="This tray’s name" defaultValue=${name} maxlength="60"
        hint="Each tray on a broker needs its own. Left empty, one is made up." />
    <//>
  <//>`;
}

/** @param {{progress: Schema<"Progress">}} props */
function Standing({ progress: { state, problem, test, sent, waiting, lost } }) {
  const [tone, word] = STATES[state];
  const counts = [sent && `${sent} sent`, waiting && `${waiting} waiting`, lost && `${lost} lost`];
  return html`<div class="stack" role="status">
    <p class="row">
      <span class="tag ${tone}">${word}</span>
      <span>${test && TESTS[test]}</span>
      <span class="muted">${counts.filter(Boolean).join(", ")}</span>
    </p>
    ${problem && html`<${Note} tone=${tone}>${problem}<//>`}
  </div>`;
}

/** @typedef {Record<string, string>} Typed */

/**
 * The fields are saved together, since half an address would send a password to the wrong place.
 * @param {{name: string, known: boolean, on: boolean, body: (typed: Typed) => object, children: Children}} props
 */
function Form({ name, known, on, body, children }) {
  const [error, setError] = useState("");
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  function save(event) {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = /** @type {Typed} */ (Object.fromEntries(new FormData(form)));
    setError("");
    ask("PUT", `/bridges/${name}`, body(typed)).then(
      () => form.reset(),
      (error) => setError(error.message),
    );
  }
  return html`<form class="stack" onSubmit=${save}>
    ${children}
    ${error && html`<div role="alert"><${Note} tone="bad">${error}<//></div>`}
    <div class="row">
      <button class="button primary">${on ? "Save" : "Save and switch on"}</button>
      ${on && html`<${Button} onClick=${() => attempt("POST", `/bridges/${name}/test`)}>Send a test<//>`}
      ${
        known &&
        html`<${AskFirst} question="Forget these settings?" verb="Forget them" onConfirm=${() => attempt("DELETE", `/bridges/${name}`)}
        about="The tray erases the address and any password, and drops whatever is waiting to be sent.">Forget<//>`
      }
    </div>
  </form>`;
}

/** @param {{label: string, hint?: string}} props */
const Input = ({ label, hint, ...rest }) =>
  html`<label class="field"><span>${label}</span>
    <input autocomplete="off" autocapitalize="off" spellcheck=${false} ...${rest} />
    ${hint && html`<small>${hint}</small>`}
  </label>`;
