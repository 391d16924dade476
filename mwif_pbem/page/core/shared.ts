// Values that live outside any one component.

import { useLayoutEffect, useState } from "preact/hooks";

export class Shared<T> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, show] = useState(shared.value);
  useLayoutEffect(() => {
    show(() => shared.value);
    return shared.listen(() => show(() => shared.value));
  }, [shared]);
  return shared.value;
}
