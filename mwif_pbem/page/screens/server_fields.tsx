import { desk } from "../core/link";
import type { Bound } from "../core/kept";
import { Check, Field } from "../parts/controls";

/** The dice servers that this player already uses. */
export function knownServers(): string[] {
  const used =
    desk.value?.cards.flatMap((card) => (card.twin ? [] : (card.status?.server ?? []))) ?? [];
  return [...new Set([...used.reverse(), ...(desk.value?.player?.servers ?? [])])];
}

export function ServerFields(props: {
  label?: string;
  url: Bound<string>;
  allowHttp: Bound<boolean>;
}) {
  const exposed = /^http:\/\/(?!127\.|localhost|\[::1\])/i.test(props.url.value.trim());
  return (
    <>
      <Field
        label={props.label ?? "Dice server"}
        hint="Its web address, such as https://dice.example.org"
        size="wide"
        required
        suggestions={knownServers()}
        bind={props.url}
        onSettle={(text) =>
          text.includes(".") && !text.includes("://") && props.url.set(`https://${text.trim()}`)
        }
      />
      {exposed && (
        <Check
          label="Accept this address without https"
          hint="Only on a network that you trust"
          bind={props.allowHttp}
        />
      )}
    </>
  );
}
