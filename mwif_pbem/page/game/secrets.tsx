import { useGame } from "../core/game";
import { tell, useLoad } from "../core/task";
import { Button, Panel } from "../parts/controls";
import { GameFile } from "../parts/files";
import { Await } from "../parts/prose";
import { ForcePools } from "./force_pools";
import { HiddenPools } from "./hidden_pools";
import { NextMove } from "./next_move";

export function Secrets() {
  const game = useGame();
  const { status } = game;
  const pools = useLoad(() => game.read("pools", {}), [game.card.revision]);
  const secrets = useLoad(() => game.read("secrets", {}), [game.card.revision]);
  const disclose = (id: string) => async () => {
    await game.act("disclose", { ids: [id] });
    tell("The proof is among your moves. Everyone sees it once you finish the phase.");
  };
  return (
    <div class="columns">
      {status.bids && (
        <Panel title="Your bids">
          <p>{status.reminder}</p>
          <NextMove />
        </Panel>
      )}
      <HiddenPools loaded={pools} />
      <ForcePools loaded={pools} />
      <Panel title="Secrets that you can read">
        <Await loaded={secrets}>
          {({ secrets: all }) =>
            all.length === 0 ? (
              <p>
                There are none yet. Any roll, draw, entry or file can be kept secret, and proved
                later.
              </p>
            ) : (
              all.map(({ id, kind, entry, player, secret, disclosed, file }) => (
                <div key={id} class="item">
                  <p>
                    <b>
                      {player}'s {kind} in entry {entry}:
                    </b>{" "}
                    {secret} {disclosed && <span class="dim">(disclosed)</span>}
                  </p>
                  {file && <GameFile path={file} />}
                  {!disclosed && status.takes_moves && (
                    <Button task={disclose(id)}>Disclose it</Button>
                  )}
                </div>
              ))
            )
          }
        </Await>
      </Panel>
    </div>
  );
}
