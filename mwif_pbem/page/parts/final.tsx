import type { ComponentChildren } from "preact";
import { useGame } from "../core/game";
import { Shared, useShared } from "../core/shared";
import { counted, inWords } from "../core/words";
import { List } from "./controls";
import { wordsOf } from "./lines";

const mostNamed = 3;

/** The names of the saves that are on offer, and not yet attached. */
export const unattached = new Shared<string[]>([]);

/** Stands before each button that cannot be taken back, and says what that makes final. */
export function BecomesFinal(props: { what: string; children?: ComponentChildren }) {
  const { loose } = useGame();
  const waiting = useShared(unattached);
  const files = loose.filter((line) => line.code === "File");
  const moves = loose.filter((line) => line.code !== "File");
  const named =
    moves.length > mostNamed ? [`your ${counted(moves.length, "new move")}`] : moves.map(wordsOf);
  return (
    <div class="final">
      <p>
        {props.what} cannot be taken back. {loose.length > 0 && "With it, this becomes final:"}
      </p>
      <List items={[...files.map((line) => `the file ${wordsOf(line)}`), ...named]} />
      {waiting.length > 0 && <p class="flag">You have not attached {inWords(waiting)}.</p>}
      {props.children}
    </div>
  );
}
