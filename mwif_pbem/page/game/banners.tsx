// What a player must know on every screen of a game.

import type { Alert, Card, Dispute, Proposal, Status } from "api";
import { useGame } from "../core/game";
import { read } from "../core/link";
import { act } from "../core/task";
import { dateOf, inWords } from "../core/words";
import { Button, List, Row } from "../parts/controls";
import { GameFile } from "../parts/files";
import { Entries } from "../parts/lines";
import { Banner, ProblemText, Prose } from "../parts/prose";

/** The news of a dispute or proposal is left out while that has a banner of its own. */
function alertsToShow({ alerts }: Card, { proposals, disputes }: Status): Alert[] {
  const openings = [
    ...proposals.map(({ from, text }) => `${from} proposes to ${text}`),
    ...disputes.map(({ from }) => `${from} disputes`),
  ];
  const repeated =
    openings.length > 0 ? [...openings, "The reason given", "The game is paused"] : [];
  return alerts.filter(
    ({ grave, message }) => grave || !repeated.some((text) => message.text.startsWith(text)),
  );
}

function DisputeBanner({ dispute }: { dispute: Dispute }) {
  const game = useGame();
  return (
    <Banner tone="bad">
      <p>
        <b>{dispute.from} has paused the game:</b> {dispute.reason}
      </p>
      {dispute.evidence && <GameFile path={dispute.evidence} />}
      <Row>
        <a class="button" href={game.address("trouble")}>
          Find a way on
        </a>
        {dispute.from === game.me?.name && (
          <Button task={() => game.act("withdraw_dispute", {})}>Take it back, and play on</Button>
        )}
      </Row>
    </Banner>
  );
}

function ProposalBanner({ card, proposal }: { card: Card; proposal: Proposal }) {
  const game = useGame();
  const { stance } = proposal;
  const answer = (decline: boolean) => async () => {
    await game.act("consent", { number: proposal.number ?? undefined, decline });
    if (alertsToShow(card, game.status).length === 0)
      await act("dismiss_alerts", { game: card.id, count: card.alerts.length });
  };
  return (
    <Banner>
      <p>
        <b>
          {proposal.from} proposes to {proposal.text}.
        </b>{" "}
        {proposal.reason}
      </p>
      <Entries lines={proposal.amendment} />
      {proposal.files.map((path) => (
        <GameFile key={path} path={path} />
      ))}
      <List
        items={proposal.consequences.map((text, index) => (
          <Prose key={index} text={text} />
        ))}
      />
      {proposal.awaited.length > 0 && (
        <p class="dim">
          It waits for {inWords(proposal.awaited)}. From {dateOf(proposal.notice_ends)} silence
          counts as consent.
        </p>
      )}
      <Row>
        {(stance === "unanswered" || stance === "may-enact") && (
          <Button look="main" task={answer(false)}>
            {stance === "may-enact" ? "Carry it out" : "Agree"}
          </Button>
        )}
        {(stance === "unanswered" || stance === "consented") && (
          <Button task={answer(true)}>Decline</Button>
        )}
        {proposal.from === game.me?.name && (
          <Button task={() => game.act("withdraw_proposal", {})}>Take it back</Button>
        )}
      </Row>
    </Banner>
  );
}

export function Banners({ card }: { card: Card }) {
  const { status } = useGame();
  const { trouble } = card;
  const alerts = alertsToShow(card, status);
  return (
    <>
      {trouble && (
        <Banner tone="bad">
          <ProblemText problem={trouble} />
          <p>
            The app keeps trying by itself.{" "}
            <Button task={() => read("hurry", { game: card.id })}>Try now</Button>
          </p>
        </Banner>
      )}
      {alerts.length > 0 && (
        <Banner tone={alerts.some(({ grave }) => grave) ? "bad" : undefined}>
          {[...alerts]
            .sort((a, b) => Number(b.grave) - Number(a.grave))
            .map(({ grave, message, hint }, index) =>
              grave || hint.text ? (
                <ProblemText key={index} problem={{ code: "", fault: 0, message, hint }} />
              ) : (
                <p key={index}>
                  <Prose text={message} />
                </p>
              ),
            )}
          <Button task={() => act("dismiss_alerts", { game: card.id, count: card.alerts.length })}>
            I have read this
          </Button>
        </Banner>
      )}
      {status.disputes.map((dispute) => (
        <DisputeBanner key={dispute.number} dispute={dispute} />
      ))}
      {status.proposals.map((proposal) => (
        <ProposalBanner key={proposal.number} card={card} proposal={proposal} />
      ))}
    </>
  );
}
