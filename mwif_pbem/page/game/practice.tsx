import { needsMe, useGame } from "../core/game";
import type { Game } from "../core/game";
import { desk } from "../core/link";
import { gameAddress } from "../core/route";
import { useShared } from "../core/shared";

const hintsByTab: Record<string, string> = {
  combat:
    "Type any hex, fill in what else you like, and add the attack. The other side's standing orders answer for it, so nobody waits. Then roll.",
  messages: "Write something, and then look at it from the other side.",
  emails:
    "The dice server carries your turns, sealed so that it cannot read them. Here you see who has collected yours.",
  orders:
    "These answer for you while the other side moves. Add a rule, test it, and then attack from the other side.",
  secrets:
    "Make a pool of chits on your move, and draw one. The other side sees only that you drew.",
  history: "All that has happened is here. The audit checks every signature and every die again.",
  trouble: "Propose something here, and then agree to it from the other side.",
};

function hintFor({ status, phase, draft }: Game, other: string): string {
  if (status.status === "finished")
    return "That was a whole game. Under History, the audit now uncovers every secret.";
  if (status.questions.some((question) => question.for_me))
    return `${other} has asked you something. Your answer goes into the log.`;
  if (!status.my_move || status.questions.length > 0)
    return `In a real game you would now wait for ${other}, and the app would tell you when it is your move.`;
  if (status.moves[0]?.method === "roll")
    return "The game needs a roll here. The dice server makes each roll once, and signs it, so nobody can roll again.";
  if (status.refereed) {
    return draft.length === 0
      ? "Click one of your pieces, and then a marked square to move it. Regions earn resources, which buy more pieces. The last player with a piece wins."
      : "An enemy that a piece can hit gets a red ring. Undo takes back a move, but not an attack. End the turn when you are ready.";
  }
  if (phase.choosing !== "optional") return "Pick one. The choice decides which phases come next.";
  if (phase.steps.some((step) => step.holds_combat))
    return "Here you would move in VASSAL, and attach its log. For now, try an attack under Combat, and then finish the phase.";
  if (status.kind === "simultaneous")
    return "Both sides play this phase at once. Each one's moves stay sealed until the other has finished.";
  return draft.length === 0 && phase.doubts.length > 0
    ? "Here you would set up or move in VASSAL, and attach its log. For now, type a note as your move, and finish the phase."
    : "Do any of the steps that apply, or none. Then finish the phase.";
}

export function PracticeHint(props: { twin: string; tab: string }) {
  const game = useGame();
  const twin = useShared(desk)?.cards.find(({ id }) => id === props.twin);
  const other = game.others[0]?.name ?? "the other side";
  const theirs = twin && needsMe(twin) && !needsMe(game.card);
  return (
    <div class="banner hint">
      <p>
        <b>Practice, as {game.me?.name}.</b> {hintsByTab[props.tab] ?? hintFor(game, other)}
      </p>
      <a class={theirs ? "button main" : "button"} href={gameAddress(props.twin)}>
        Switch to {other}
      </a>
    </div>
  );
}
