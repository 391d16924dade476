import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Bound } from "../core/kept";
import { mention, run } from "../core/task";

/** For what must not be kept, such as a password. */
export function useBound<T>(usual: T): Bound<T> {
  const [value, set] = useState(usual);
  return { value, set };
}

interface Labelled {
  label: string;
  hint?: string;
}

function Labelling(props: Labelled & { id: string; size?: string; children: ComponentChildren }) {
  return (
    <div class={`field ${props.size ?? ""}`}>
      <label for={props.id}>{props.label}</label>
      {props.children}
      {props.hint && <small id={`${props.id}-hint`}>{props.hint}</small>}
    </div>
  );
}

interface FieldProps extends Labelled {
  bind: Bound<string>;
  type?: "text" | "email" | "password" | "number" | "url";
  required?: boolean;
  min?: number;
  max?: number;
  rows?: number;
  size?: "short" | "wide";
  suggestions?: string[];
  /** Its no-break spaces stay, as they do in a password. It is for a path. */
  verbatim?: boolean;
  /** The player has left the field, or pressed Enter, after a change. */
  onSettle?: (value: string) => void;
}

export function Field(props: FieldProps) {
  const id = useId();
  type Typing = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  const typed = ({ currentTarget: { value } }: Typing) =>
    props.verbatim || props.type === "password"
      ? value
      : value.replace(/[\u00a0\u2007\u202f]/g, " ");
  const common = {
    id,
    value: props.bind.value,
    required: props.required,
    "aria-describedby": props.hint ? `${id}-hint` : undefined,
    onInput: (event: Typing) => props.bind.set(typed(event)),
    onChange: (event: Typing) => props.onSettle?.(typed(event)),
  };
  const list = props.suggestions?.length ? `${id}-list` : undefined;
  return (
    <Labelling {...props} id={id} size={props.size ?? (props.rows ? "wide" : undefined)}>
      {props.rows ? (
        <textarea {...common} rows={props.rows} />
      ) : (
        <input
          {...common}
          {...{ type: (props.type ?? "text") as "text", list }}
          min={props.min}
          max={props.max}
        />
      )}
      {list && (
        <datalist id={list}>
          {props.suggestions?.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </Labelling>
  );
}

/** An option is its own label, or a value and its label. */
export type Options<T extends string = string> = readonly (T | readonly [T, string])[];

export function Select<T extends string>(
  props: Labelled & { bind: Bound<T>; options: Options<T> },
) {
  const id = useId();
  return (
    <Labelling {...props} id={id}>
      <select
        id={id}
        value={props.bind.value}
        aria-describedby={props.hint ? `${id}-hint` : undefined}
        onChange={(event) => props.bind.set(event.currentTarget.value as T)}
      >
        {props.options.map((option) => {
          const [value, label] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {label}
            </option>
          );
        })}
      </select>
    </Labelling>
  );
}

export function Check(props: Labelled & { bind: Bound<boolean> }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.bind.value}
        onChange={(event) => props.bind.set(event.currentTarget.checked)}
      />
      <span>
        {props.label} {props.hint && <small>{props.hint}</small>}
      </span>
    </label>
  );
}

type Look = "main" | "quiet";

/** Runs a task, or with `onClick` only changes the page. With neither it submits its form. */
export function Button(props: {
  children: ComponentChildren;
  task?: () => Promise<unknown>;
  onClick?: () => void;
  look?: Look;
  disabled?: boolean;
  label?: string;
  value?: string;
}) {
  const { task, onClick } = props;
  return (
    <button
      type={(task ?? onClick) ? "button" : "submit"}
      class={props.look}
      disabled={props.disabled}
      aria-label={props.label}
      value={props.value}
      data-harmless={onClick && ""}
      onClick={task ? () => run(task) : onClick}
    >
      {props.children}
    </button>
  );
}

/** `task` is given the value of the button that was pressed. */
export function Form(props: {
  task: (pressed: string) => Promise<unknown>;
  reword?: (text: string) => string;
  children: ComponentChildren;
  /** Enter in a field does nothing, since that would be too easy a way to something final. */
  final?: boolean;
}) {
  return (
    <form
      onKeyDown={(event) => {
        if (props.final && event.key === "Enter" && event.target instanceof HTMLInputElement) {
          event.preventDefault();
        }
      }}
      onSubmit={(event) => {
        event.preventDefault();
        const pressed = event.submitter instanceof HTMLButtonElement ? event.submitter.value : "";
        run(() => props.task(pressed), props.reword);
      }}
    >
      {props.children}
    </form>
  );
}

export function Row(props: { children: ComponentChildren }) {
  return <div class="row">{props.children}</div>;
}

export function Panel(props: { title: string; class?: string; children: ComponentChildren }) {
  return (
    <section class={`panel ${props.class ?? ""}`}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** What is inside is made only once it has been opened. */
export function More(props: {
  title: ComponentChildren;
  open?: boolean;
  children: ComponentChildren;
}) {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {open && props.children}
    </details>
  );
}

/** A button that asks once more, for what cannot be taken back. */
export function Sure(props: { label: string; question: string; task: () => Promise<unknown> }) {
  const [asking, setAsking] = useState(false);
  if (!asking) return <Button onClick={() => setAsking(true)}>{props.label}…</Button>;
  return (
    <div class="final">
      <p>{props.question}</p>
      <Row>
        <Button look="main" task={() => props.task().then(() => setAsking(false))}>
          {props.label}
        </Button>
        <Button onClick={() => setAsking(false)}>Cancel</Button>
      </Row>
    </div>
  );
}

export function Copy(props: { text: string; label: string }) {
  const copy = async () => {
    await navigator.clipboard.writeText(props.text);
    mention("Copied. Paste it into an email or a chat.");
  };
  return <Button task={copy}>{props.label}</Button>;
}

export function Tabs(props: {
  label: string;
  tabs: [address: string, title: ComponentChildren][];
  current: string;
}) {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.tabs.map(([address, title]) => (
        <a
          key={address}
          href={address}
          aria-current={address === props.current ? "page" : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

export function Count(props: { count: number; what: string }) {
  return props.count > 0 ? (
    <span class="count">
      {props.count} {props.what}
    </span>
  ) : null;
}

export function Table(props: { label: string; heads: string[]; rows: ComponentChildren[][] }) {
  return (
    <div class="table" role="group" aria-label={props.label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {props.heads.map((head) => (
              <th key={head} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function List(props: { items: ComponentChildren[]; class?: string }) {
  return props.items.length === 0 ? null : (
    <ul class={props.class}>
      {props.items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}
