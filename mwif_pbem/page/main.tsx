import { render } from "preact";
import { keep, kept } from "./core/kept";
import { followDesk, linkState, openSession, refreshDesk } from "./core/link";
import { route } from "./core/route";
import { run } from "./core/task";
import { openEmail } from "./screens/check";
import { notify, Shell } from "./screens/shell";
import "./style.css";

/** The link that the app prints has its secret, and perhaps a file to open. */
async function takeLink(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1));
  const secret = link.get("secret");
  if (secret === null) return;
  history.replaceState(null, "", "#/");
  route.set({ parts: [], query: new URLSearchParams() });
  if (!kept("secret", "")) keep("secret", secret);
  const trusted = await openSession(secret).catch(() => false);
  await refreshDesk();
  const bytes = link
    .get("open")
    ?.match(/../g)
    ?.map((pair) => parseInt(pair, 16));
  if (trusted && bytes) run(() => openEmail(new TextDecoder().decode(new Uint8Array(bytes))));
}

// The first click of a double one can bring up the next step's button, under the second.
addEventListener(
  "click",
  (event) => {
    if (
      event.detail > 1 &&
      event.target instanceof Element &&
      event.target.closest("button:not([data-harmless])")
    ) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
// So can a key that is held down.
addEventListener(
  "keydown",
  (event) =>
    event.repeat &&
    event.key === "Enter" &&
    !(event.target instanceof HTMLTextAreaElement) &&
    event.preventDefault(),
  true,
);
// By itself the browser would leave the page, and show the file.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
addEventListener("hashchange", () => void takeLink());
addEventListener("focus", () => linkState.value !== "open" && void refreshDesk());

void (async () => {
  await (location.hash.startsWith("#secret=") ? takeLink() : refreshDesk());
  render(<Shell />, document.body);
  followDesk(notify);
})();
