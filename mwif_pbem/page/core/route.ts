// The page's address. Any site can send a browser to one, so none may do more than show a screen.

import { Shared } from "./shared";

export interface Route {
  parts: string[];
  query: URLSearchParams;
}

function present(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  return { parts: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

export const route = new Shared(present());
addEventListener("hashchange", () => route.set(present()));

export function go(address: string): void {
  history.pushState(null, "", address);
  route.set(present());
}

export function gameAddress(id: string, place = ""): string {
  return `#/game/${id}${place && "/"}${place}`;
}
