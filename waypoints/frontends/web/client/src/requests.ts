// Does what the presenter asks of the browser itself, and tells the page that embeds the game what it may know.
import type { Game } from "./game";
import type { Changes } from "./messages";

/** A little over what a save may be, so that the presenter gets enough to refuse. */
const LARGEST_IMPORT = 65 * 2 ** 20;

export function obey(changes: Changes, game: Game): void {
  for (const link of changes.links ?? []) open(link, "_blank", "noopener,noreferrer");
  if (changes.export) download(...changes.export);
  if (changes.requests?.includes("import")) pickASave(game);
  if (changes.settings && changes.settings.full_screen !== isFullScreen() && document.fullscreenEnabled) {
    const changing = isFullScreen()
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    changing.catch(() => followFullScreen(game));
  }
  // The author has listed all that is in it, and cannot know which pages will embed the game.
  if (changes.report && parent !== window)
    parent.postMessage({ type: "waypoints", game: game.assets.manifest.id, ...changes.report }, "*");
}

/** The browser has its own ways out of the full screen, and the setting must follow. */
export function followFullScreen(game: Game): void {
  if (game.state.settings.full_screen !== isFullScreen()) game.send(["shortcut", "full screen"]);
}

function isFullScreen(): boolean {
  return Boolean(document.fullscreenElement);
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Some browsers lose the choice if nothing refers to the element meanwhile.
const picker = Object.assign(document.createElement("input"), {
  type: "file",
  accept: ".json,application/json",
});

function pickASave(game: Game): void {
  picker.value = "";
  picker.onchange = () =>
    void picker.files?.[0]
      ?.slice(0, LARGEST_IMPORT)
      .text()
      .then((text) => game.send(["import", text]));
  picker.click();
}
