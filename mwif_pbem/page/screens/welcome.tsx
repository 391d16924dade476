import { useFields } from "../core/kept";
import { Failure } from "../core/link";
import { act } from "../core/task";
import { Button, Field, Form, More, Panel, Row, useBound } from "../parts/controls";
import { FileField } from "../parts/files";

function Restore() {
  const file = useBound<string[]>([]);
  const passphrase = useBound("");
  const restore = async () => {
    if (!file.value[0]) throw Failure.of("no-file", "Choose your backup first");
    await act("restore", { file: file.value[0], passphrase: passphrase.value });
    await act("set_preferences", { backed_up: true });
  };
  return (
    <Form task={restore}>
      <FileField label="Choose the backup" bind={file} />
      <Field label="Its passphrase" type="password" required bind={passphrase} />
      <Button>Restore</Button>
    </Form>
  );
}

export function Welcome() {
  const form = useFields("welcome", { name: "", email: "" });
  return (
    <div class="narrow">
      <h1>Welcome</h1>
      <p class="lead">
        Play World in Flames by email, with dice that nobody has to take on trust. You move in
        VASSAL as always. This app rolls, and sends your turn.
      </p>
      <Panel title="Who are you?">
        <Form task={() => act("init", form.values).then(() => form.clear())}>
          <Row>
            <Field
              label="Your name"
              hint="As the other players know you"
              required
              bind={form.bind("name")}
            />
            <Field
              label="Your email address"
              hint="No password is needed"
              type="email"
              required
              bind={form.bind("email")}
            />
          </Row>
          <Button look="main">Begin</Button>
        </Form>
      </Panel>
      <More title="I have played before, and have a backup">
        <Restore />
      </More>
    </div>
  );
}
