// What the player has typed stays in the browser until it has been used, whatever becomes of the tab.

import { Shared, useShared } from "./shared";

const changes = new Shared(0);
addEventListener("storage", () => changes.set(changes.value + 1));

export function kept<T>(key: string, usual: T): T {
  const text = localStorage.getItem(key);
  return text === null ? usual : (JSON.parse(text) as T);
}

export function keep(key: string, value: unknown): void {
  if (value === undefined || value === "") localStorage.removeItem(key);
  else localStorage.setItem(key, JSON.stringify(value));
  changes.set(changes.value + 1);
}

export interface Bound<T> {
  value: T;
  set: (value: T) => void;
}

export function useKept<T>(key: string, usual: T): Bound<T> {
  useShared(changes);
  return { value: kept(key, usual), set: (value) => keep(key, value) };
}

export interface Fields<T> {
  values: T;
  bind: <K extends keyof T>(name: K) => Bound<T[K]>;
  change: (values: Partial<T>) => void;
  /** Forgets those values, or else all. One that has been changed since this render stays. */
  clear: (...names: (keyof T)[]) => void;
}

/** A whole form. What the player has not touched follows `usual`. */
export function useFields<T extends object>(key: string, usual: T): Fields<T> {
  const values = { ...usual, ...useKept<Partial<T>>(key, {}).value };
  const change = (more: Partial<T>) => keep(key, { ...kept<Partial<T>>(key, {}), ...more });
  return {
    values,
    bind: (name) => ({
      value: values[name],
      set: (value) => change({ [name]: value } as unknown as Partial<T>),
    }),
    change,
    clear: (...names) => {
      const stays = ([name, value]: [string, unknown]) =>
        (names.length > 0 && !names.includes(name as keyof T)) ||
        JSON.stringify(value) !== JSON.stringify(values[name as keyof T]);
      const left = Object.entries(kept<Partial<T>>(key, {})).filter(stays);
      keep(key, left.length > 0 ? Object.fromEntries(left) : undefined);
    },
  };
}

/** One member of a bound record. */
export function member<T>(record: Bound<Record<string, T>>, name: string, usual: T): Bound<T> {
  return {
    value: Object.hasOwn(record.value, name) ? (record.value[name] ?? usual) : usual,
    set: (value) => record.set({ ...record.value, [name]: value }),
  };
}

/** Whether a bound list holds `item`. */
export function holding(list: Bound<string[]>, item: string): Bound<boolean> {
  return {
    value: list.value.includes(item),
    set: (on) => list.set([...list.value.filter((each) => each !== item), ...(on ? [item] : [])]),
  };
}
