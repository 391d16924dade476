export function inWords(items: string[], conjunction = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1) ?? ""}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "no-contact" gives "No contact". */
export function labelOf(name: string): string {
  return capital(name.replaceAll("-", " "));
}

export function timeSince(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 2) return "a moment";
  if (minutes < 120) return counted(minutes, "minute");
  return minutes < 48 * 60
    ? counted(Math.floor(minutes / 60), "hour")
    : counted(Math.floor(minutes / (24 * 60)), "day");
}

export function dateOf(time: string | number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function itemsOf(text: string, separator: RegExp = /[,\n]/): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function linesOf(text: string): string[] {
  return itemsOf(text, /\n/);
}

/** Without those that are empty. */
export function filled(values: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value.trim() !== ""));
}

export function statedInWords(stated: Record<string, string>): string {
  return Object.entries(stated)
    .map(([name, value]) => `${name.replaceAll("-", " ")} ${value}`)
    .join(", ");
}

export function numberOrNone(text: string): number | undefined {
  return text.trim() === "" ? undefined : Number(text);
}

/** One item a line, or on a single line with commas between. */
export function listOf(text: string): string[] {
  return text.trim().includes("\n") ? linesOf(text) : itemsOf(text);
}
