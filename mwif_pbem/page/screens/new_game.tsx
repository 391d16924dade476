import type { Profile } from "api";
import { holding, member, useFields } from "../core/kept";
import type { Bound, Fields } from "../core/kept";
import { call, Failure, read, uploadText } from "../core/link";
import type { Result } from "../core/link";
import { orItsResult, tell, useLoad } from "../core/task";
import { counted } from "../core/words";
import { Button, Check, Field, Form, List, More, Panel, Row, Select } from "../parts/controls";
import { Chooser, FileField } from "../parts/files";
import { Problems } from "../parts/prose";
import { blankPlan, blankSeat, gameIni, holderOf } from "./game_ini";
import type { Plan, Seat } from "./game_ini";
import { enter } from "./my_games";
import { knownServers, ServerFields } from "./server_fields";

type Rules = Result<"show_rules">;
interface PartProps {
  form: Fields<Plan>;
  rules: Rules | undefined;
}

const mostPlayers = 8;
/** The form itself says these. */
const saidAlready = ["neutral-host", "key-pinned", "upgrade-needed"];

function setting(form: Fields<Plan>, key: string): Bound<string> {
  return member(form.bind("game"), key, "");
}

function switched(form: Fields<Plan>, key: string, on: string): Bound<boolean> {
  const text = setting(form, key);
  return { value: text.value === on, set: (value) => text.set(value ? on : "") };
}

function RulesPart({ form, rules }: PartProps) {
  const { game, rulesFile } = form.values;
  const choose = (name: string) =>
    form.change({
      rules: name,
      options: [],
      otherOptions: "",
      holders: {},
      files: {},
      game: { name: game.name ?? "", delivery: "server" },
    });
  const findings = useLoad(async () => {
    if (form.values.rules !== "own" || !rulesFile[0]) return [];
    return (await orItsResult(read("check_rules", { file: rulesFile[0] }))).findings;
  }, [form.values.rules, rulesFile]);
  return (
    <>
      <Row>
        <Field label="Name of the game" required bind={setting(form, "name")} />
        <Select
          label="Rules"
          bind={{ value: form.values.rules, set: choose }}
          options={[
            ["wif", "World in Flames"],
            ["skirmish", "Skirmish"],
            ["own", "A ruleset of my own"],
          ]}
        />
      </Row>
      {form.values.rules === "own" && (
        <FileField label="Choose the rules file" bind={form.bind("rulesFile")} />
      )}
      <List class="flag" items={(findings.value ?? []).map((finding) => finding.message)} />
      {rules && rules.scenarios.length > 1 && (
        <Select
          label="Scenario"
          bind={member(form.bind("game"), "scenario", rules.scenarios[0]?.name ?? "")}
          options={rules.scenarios.map(({ name, start, turns }) => [
            name,
            `${name} (${start}, ${counted(turns, "turn")})`,
          ])}
        />
      )}
      {rules?.refereed && (
        <Field
          label="Map"
          hint="lakes or passes. Left empty, the dice pick one."
          bind={setting(form, "map")}
        />
      )}
      {rules && rules.highest_option > 0 && (
        <More title="Optional rules">
          <p class="dim">These add steps to the sequence of play.</p>
          {Object.entries(rules.options).map(([number, steps]) => (
            <Check
              key={number}
              label={`Option ${number}: ${steps}`}
              bind={holding(form.bind("options"), number)}
            />
          ))}
          <Field
            label="Other options"
            hint="Their numbers, such as 7, 47"
            bind={form.bind("otherOptions")}
          />
        </More>
      )}
    </>
  );
}

function SeatRow(props: { index: number; bind: Bound<Seat>; remove?: () => void }) {
  const seat = props.bind.value;
  const part = <K extends keyof Seat>(name: K): Bound<Seat[K]> => ({
    value: seat[name],
    set: (value) => props.bind.set({ ...seat, [name]: value }),
  });
  return (
    <fieldset>
      <legend>{props.index === 0 ? "You" : `Player ${props.index + 1}`}</legend>
      {!seat.open && (
        <Row>
          <Field label="Name" required bind={part("name")} />
          <Field label="Email address" type="email" required bind={part("email")} />
        </Row>
      )}
      <Row>
        {props.index > 0 && <Check label="Leave this seat open for anyone" bind={part("open")} />}
        {props.remove && (
          <Button look="quiet" onClick={props.remove}>
            Remove
          </Button>
        )}
      </Row>
    </fieldset>
  );
}

function PlayersPart({ form, rules }: PartProps) {
  const { seats } = form.values;
  const sides = rules?.sides ?? [];
  const names = seats.map(
    (seat, index) =>
      [
        String(index),
        seat.open ? `Open seat ${index + 1}` : seat.name || `Player ${index + 1}`,
      ] as const,
  );
  return (
    <Panel title="Players">
      {seats.map((seat, index) => (
        <SeatRow
          key={index}
          index={index}
          bind={{
            value: seat,
            set: (value) =>
              form.change({ seats: seats.map((each, place) => (place === index ? value : each)) }),
          }}
          remove={
            index > 1 && index === seats.length - 1
              ? () => form.change({ seats: seats.slice(0, -1) })
              : undefined
          }
        />
      ))}
      {seats.length < mostPlayers && (
        <Button onClick={() => form.change({ seats: [...seats, blankSeat()] })}>
          Add a player
        </Button>
      )}
      {sides.map((side) => (
        <fieldset key={side.name}>
          <legend>Who plays the {side.name}?</legend>
          <Row>
            {side.powers.map((power) => (
              <Select
                key={power}
                label={power}
                options={[...names, ["none", "Nobody"]]}
                bind={{
                  value: holderOf(form.values, sides, power),
                  set: member(form.bind("holders"), power, "").set,
                }}
              />
            ))}
          </Row>
        </fieldset>
      ))}
      {sides.length > 0 && (
        <Check
          label="Bid for these holdings"
          hint="Sealed bids then decide who gets which"
          bind={switched(form, "bidding", "yes")}
        />
      )}
    </Panel>
  );
}

function RareSettings({ form, rules }: PartProps) {
  const file = (key: string, label: string) => (
    <FileField label={label} bind={member(form.bind("files"), key, [])} />
  );
  const sides = rules?.sides.map((side) => side.name) ?? [];
  return (
    <More title="More settings">
      <Row>
        <Field label="Turns to play" type="number" min={1} bind={setting(form, "turns")} />
        {sides.length > 0 && (
          <>
            <Field label="First turn" hint="Such as May/Jun 1941" bind={setting(form, "start")} />
            <Select
              label="First side"
              options={[["", "As the scenario says"], ...sides]}
              bind={setting(form, "first_side")}
            />
            <Field
              label="Order of set-up"
              hint="Such as Italy > Allies > Japan, Germany. Or none."
              bind={setting(form, "setup")}
            />
          </>
        )}
        {form.values.rules === "wif" && (
          <>
            <Field
              label="First weather roll"
              hint="Where the scenario fixes it"
              type="number"
              min={1}
              max={12}
              bind={setting(form, "first_weather")}
            />
            <Select
              label="Land combat is rolled with"
              options={[["", "1d10, or 2d10 with option 43"], "1d10", "2d10"]}
              bind={setting(form, "land_dice")}
            />
          </>
        )}
        <Field
          label="Room for spectators"
          type="number"
          min={0}
          bind={setting(form, "spectators")}
        />
      </Row>
      <Check
        label="List the game on the server's public pages"
        bind={switched(form, "public", "yes")}
      />
      <Check
        label="Allow no rolls outside the sequence of play"
        bind={switched(form, "free_rolls", "no")}
      />
      <Check
        label="The side with the initiative wins a tie for it"
        bind={switched(form, "initiative_ties", "holder-wins")}
      />
      <Check
        label="The dice server carries the emails"
        hint="Otherwise each player sends their own"
        bind={switched(form, "delivery", "server")}
      />
      <Field
        label="The dice server's key"
        hint="Left empty, the key that it shows now is trusted"
        size="wide"
        bind={form.bind("key")}
      />
      {rules?.refereed ? (
        <>
          {file("map", "A map of your own")}
          {file("armies", "Starting armies of your own")}
          {file("pieces", "Pieces of your own")}
        </>
      ) : (
        <>
          {file("units", "A file of starting units")}
          {file("codes", "A file of entry codes of your own")}
        </>
      )}
    </More>
  );
}

export function NewGame({ player }: { player: Profile }) {
  const me = { ...blankSeat(), name: player.name, email: player.email };
  const form = useFields<Plan>("new-game", {
    ...blankPlan,
    seats: [me, blankSeat()],
    url: knownServers()[0] ?? "",
  });
  const plan = form.values;
  const file = plan.rules === "own" ? plan.rulesFile[0] : plan.rules;
  const loaded = useLoad(async () => (file ? read("show_rules", { file }) : undefined), [file]);
  const rules = loaded.value;
  const found = async (name: string, ini: string) => {
    const into = plan.into || (await read("place_for", { name })).folder;
    form.change({ into });
    const seated = await call("act", "new_game", { file: ini, into }, (news) => {
      tell(
        ...news.notices
          .filter(({ code }) => !saidAlready.includes(code))
          .map(({ message }) => message),
      );
    }).catch((error: unknown) => {
      if (error instanceof Failure && error.problems[0]?.code === "exists") return { folder: into };
      if (error instanceof Failure && error.problems[0]?.fault === 1) form.change({ into: "" });
      throw error;
    });
    form.clear();
    form.change({ into: "" });
    await enter(seated.folder);
  };
  const start = async () => {
    if (!rules) throw Failure.of("no-rules", "Choose the rules first");
    const powers = rules.sides.flatMap((side) => side.powers);
    const idle = plan.seats.findIndex(
      (_, index) => !powers.some((power) => holderOf(plan, rules.sides, power) === String(index)),
    );
    if (powers.length > 0 && idle >= 0) {
      throw Failure.of(
        "no-powers",
        `${plan.seats[idle]?.name || "An open seat"} plays nothing yet`,
        "Give each player something under “Who plays”.",
      );
    }
    const scenario: Record<string, string> =
      rules.scenarios.length > 1 ? { scenario: rules.scenarios[0]?.name ?? "" } : {};
    const ini = gameIni({ ...plan, game: { ...scenario, ...plan.game } }, rules.sides);
    await found(plan.game.name ?? "", await uploadText("game.ini", ini));
  };
  return (
    <div class="narrow">
      <h1>Start a game</h1>
      <Form task={start} final reword={(text) => text.replace(/^game\.ini(:\d+)?: /, "")}>
        <Panel title="The game">
          <RulesPart form={form} rules={rules} />
          <Problems problems={loaded.problems ?? []} />
        </Panel>
        <PlayersPart form={form} rules={rules} />
        <Panel title="Pace">
          <Row>
            <Field
              label="Remind after"
              hint="Days without a move. Empty is never."
              type="number"
              min={1}
              bind={setting(form, "remind_days")}
            />
            <Field
              label="Silence is consent after"
              hint="Days after a proposal. Empty is 30."
              type="number"
              min={1}
              max={365}
              bind={setting(form, "notice_days")}
            />
          </Row>
          {plan.rules === "wif" && (
            <Check
              label="Play the published sequence"
              hint="Naval combat and the end of a turn then take many more emails"
              bind={switched(form, "pace", "published")}
            />
          )}
          {!rules?.refereed && (
            <Check
              label="Play simultaneous phases one after another"
              hint="One VASSAL save then goes round, but later players see what earlier ones did"
              bind={switched(form, "simultaneous", "in-turn")}
            />
          )}
        </Panel>
        <Panel title="Dice">
          <ServerFields url={form.bind("url")} allowHttp={form.bind("allowHttp")} />
          <p class="dim">
            Ask your club or your opponents which one they use. Its host must be neutral: one who
            plays in this game could choose their own dice.
          </p>
        </Panel>
        <RareSettings form={form} rules={rules} />
        <div class="final">
          <p>
            These settings cannot be changed once the game is made. You then get an invitation for
            each player.
          </p>
          <Button look="main">Make the game</Button>
        </div>
      </Form>
      <More title="I have a game.ini">
        <p>Choose it together with any files that it names.</p>
        <Chooser
          label="Choose the files"
          several
          task={(paths) =>
            found("game", paths.find((path) => /\.ini$/i.test(path)) ?? paths.join())
          }
        />
      </More>
    </div>
  );
}
