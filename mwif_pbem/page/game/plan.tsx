import type { PlannedMove } from "api";
import { useGame } from "../core/game";
import { useLoad } from "../core/task";
import { Button, More, Panel, Row, Sure } from "../parts/controls";
import { EntryForm } from "../parts/entry_form";
import { Await, Banner } from "../parts/prose";
import { BoardView } from "./board";

function MoveWords({ move }: { move: PlannedMove }) {
  return (
    <span>
      {move.guess && <span class="dim">A guess: </span>}
      {move.words.join("; ")}{" "}
      {move.problem && <span class="flag">It no longer fits: {move.problem}</span>}
    </span>
  );
}

function Review() {
  const game = useGame();
  const next = useLoad(() => game.read("next_planned", {}), [game.card.revision]).value?.next;
  if (!next) return null;
  return (
    <Banner>
      <p>
        <b>Make this move now?</b> <MoveWords move={next} />
      </p>
      <Row>
        <Button
          look="main"
          disabled={next.problem !== null}
          task={() => game.act("make_planned", {})}
        >
          Make it
        </Button>
        <Button task={() => game.act("drop_planned", {})}>Drop it</Button>
      </Row>
    </Banner>
  );
}

function PlannedBoard() {
  const game = useGame();
  return (
    <Await loaded={useLoad(() => game.read("plan_board", {}), [game.card.revision])}>
      {(board) => <BoardView board={board} />}
    </Await>
  );
}

export function Plan() {
  const game = useGame();
  return (
    <Panel title="My plan">
      <p>
        Try moves for either side while you wait. On your move, your own are offered one at a time.
        A plan never leaves this computer.
      </p>
      {game.status.takes_moves && <Review />}
      <Await loaded={useLoad(() => game.read("plan", {}), [game.card.revision])}>
        {({ moves }) => (
          <>
            {moves.map((move) => (
              <div key={move.number} class="item row">
                <MoveWords move={move} />
                <Button look="quiet" task={() => game.act("plan_undo", { number: move.number })}>
                  Remove
                </Button>
              </div>
            ))}
            {moves.length > 0 && (
              <>
                <More title="The board as the plan leaves it">
                  <PlannedBoard />
                </More>
                <Sure
                  label="Clear the plan"
                  question="All planned moves are then gone."
                  task={() => game.act("plan_clear", {})}
                />
              </>
            )}
          </>
        )}
      </Await>
      <EntryForm
        name="plan"
        verb="Add to my plan"
        task={(entries) => game.act("plan_add", { entries })}
      />
    </Panel>
  );
}
