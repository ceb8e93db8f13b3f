// Gives the page the game's colours, fonts and language.
import type { Downloads } from "../downloads";
import { entry, type Manifest } from "../manifest";
import type { Point } from "../messages";
import { cssColor, linear } from "../scene/geometry";

const RIGHT_TO_LEFT = new Set(["Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm"]);

function contrast(one: Point, other: Point): number {
  const [first = 0, second = 0] = [one, other].map(
    (color) => linear(color).dot({ x: 0.2126, y: 0.7152, z: 0.0722 }) + 0.05,
  );
  return Math.max(first / second, second / first);
}

export function applyColors({ colors }: Manifest["theme"]): void {
  const inks: Point[] = [colors.panel, colors.text, [0, 0, 0]];
  const onAccent = inks.reduce((best, it) =>
    Math.min(contrast(it, colors.accent), 7) > Math.min(contrast(best, colors.accent), 7) ? it : best,
  );
  const [black, white]: [Point, Point] = [
    [0, 0, 0],
    [1, 1, 1],
  ];
  const farFromText = contrast(black, colors.text) >= contrast(white, colors.text) ? black : white;
  for (const [name, color] of Object.entries({
    ...colors,
    "on-accent": onAccent,
    "far-from-text": farFromText,
  })) {
    document.documentElement.style.setProperty(`--${name}`, cssColor(color));
  }
}

/** Signs are drawn only once, so the scenes wait for this. */
export async function loadFonts(theme: Manifest["theme"], downloads: Downloads): Promise<void> {
  const nameOf = (url: string) => `font-${url.replace(/\W/g, "")}`;
  const list = (urls: string[]) => [...urls.map(nameOf), "system-ui", "sans-serif"].join();
  document.documentElement.style.setProperty("--font", list(theme.fonts));
  document.documentElement.style.setProperty(
    "--heading-font",
    list([...theme.heading_fonts, ...theme.fonts]),
  );
  const loading = [...theme.fonts, ...theme.heading_fonts].map(async (url) => {
    const face = new FontFace(nameOf(url), await downloads.bytes(url));
    // A browser refuses some fonts that the desktop takes. The system's own then have the letters.
    await face.load().then(() => document.fonts.add(face), console.warn);
  });
  await Promise.all(loading);
}

/** The first of the game's languages that the browser wants. Once Python is ready, it makes the real choice. */
export function guessLanguage({ languages }: Manifest, wanted: readonly string[]): string {
  const codes = wanted.map((tag) => tag.toLowerCase().replaceAll("-", "_"));
  const known = Object.keys(languages);
  const found = codes.flatMap((code) =>
    entry(languages, code) ? code : known.filter((it) => it.split("_")[0] === code.split("_")[0]),
  );
  return found[0] ?? known[0] ?? "";
}

export function applyLanguage(code: string): void {
  const tag = code.replaceAll("_", "-");
  document.documentElement.lang = tag;
  try {
    document.documentElement.dir = RIGHT_TO_LEFT.has(new Intl.Locale(tag).maximize().script ?? "")
      ? "rtl"
      : "ltr";
  } catch {
    // A translation's file may be named for no real language.
  }
}
